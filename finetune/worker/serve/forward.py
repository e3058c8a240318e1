"""One pass of a model over the next tokens of many sequences, each with a cache of its own.

The tokens are concatenated, so the linear layers see one batch with no padding. Only attention
is computed sequence by sequence. Sequences can therefore join, leave or roll back at any
pass without a cache being moved.
"""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from transformers import AttentionInterface

from common.matmul import can_pack, has_fast_bfloat16, packed_matmul

# Caches grow by this many tokens at a time.
GROWTH = 256


def capacity_for(length: int) -> int:
    """Rounds up, so that a new cache can reuse the memory that an old one freed."""
    return (length // GROWTH + 1) * GROWTH


class KVCache:
    """The keys and values of the first `length` tokens of a sequence."""

    def __init__(self) -> None:
        self.length = 0
        self.state: Any = None


@dataclass
class Chunk:
    cache: KVCache
    tokens: list[int]
    # How many of the last tokens need logits.
    logit_count: int


class PlainForward:
    """Works for any architecture, at one model call for each sequence."""

    can_rewind = False
    bytes_per_token = 0

    def __init__(self, model: Any) -> None:
        self.model = model

    def __call__(self, chunks: list[Chunk]) -> list[Tensor]:
        logits = []
        for chunk in chunks:
            tokens = torch.tensor([chunk.tokens], device=self.model.device)
            output = self.model(input_ids=tokens, cache=chunk.cache.state, use_cache=True)
            chunk.cache.state = output.cache
            chunk.cache.length += len(chunk.tokens)
            logits.append(output.logits[0, len(chunk.tokens) - chunk.logit_count :])
        return logits


class Span:
    """A chunk's place in its KV cache. Its views and masks are made once, for all layers."""

    def __init__(self, chunk: Chunk, group: int) -> None:
        state, start = chunk.cache.state, chunk.cache.length
        self.size, self.start, self.group = len(chunk.tokens), start, group
        end = start + self.size
        self.slots = state[:, :, :, start:end].unbind()
        self.keys = state[:, :1, :, :end].unbind()
        self.values = state[:, 1:, :, :end].unbind()
        self.masks: dict[int | None, Tensor | None] = {None: None} if self.size == 1 else {}

    def mask(self, window: int | None) -> Tensor | None:
        if window not in self.masks:
            positions = torch.arange(self.start + self.size, device=self.keys[0].device)
            distance = positions[self.start :].repeat_interleave(self.group)[:, None] - positions
            hidden = (distance < 0) | (distance >= (window or len(positions)))
            mask = self.keys[0].new_zeros(hidden.shape)
            self.masks[window] = mask.masked_fill_(hidden, -torch.inf)
        return self.masks[window]


def attend(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    _mask: None,
    *,
    spans: list[Span],
    scaling: float | None = None,
    sliding_window: int | None = None,
    **options: Any,
) -> tuple[Tensor, None]:
    if options.get("softcap") or options.get("s_aux") is not None:
        raise NotImplementedError("attention with capped scores or sinks")
    layer, group = module.layer_idx, spans[0].group
    # Query heads that share a key head become rows of one product, which reads the cache once.
    rows = query.unflatten(1, (-1, group)).transpose(2, 3).flatten(2, 3)
    queries = rows.split([span.size * group for span in spans], dim=2)
    new_states = torch.cat([key, value]).split([span.size for span in spans], dim=2)
    outputs = []
    for span, span_query, new_state in zip(spans, queries, new_states, strict=True):
        span.slots[layer].copy_(new_state)
        outputs.append(
            torch.nn.functional.scaled_dot_product_attention(
                span_query,
                span.keys[layer],
                span.values[layer],
                span.mask(sliding_window),
                scale=scaling,
            )
        )
    output = torch.cat(outputs, dim=2).unflatten(2, (-1, group))
    return output.transpose(1, 2).flatten(2, 3), None


class BatchedForward:
    can_rewind = True

    def __init__(self, model: Any) -> None:
        AttentionInterface.register("spans", attend)
        model.set_attn_implementation("spans")
        self.model = model
        config = model.config.get_text_config()
        heads = config.num_attention_heads
        self.layers = config.num_hidden_layers
        self.key_heads = getattr(config, "num_key_value_heads", None) or heads
        self.width = getattr(config, "head_dim", None) or config.hidden_size // heads
        self.group = heads // self.key_heads
        self.bytes_per_token = self.layers * 2 * self.key_heads * self.width * model.dtype.itemsize

    def copy(self, source: KVCache, length: int, capacity: int) -> KVCache:
        """The first `length` tokens of `source`, in a new cache with room for over `capacity`."""
        cache = KVCache()
        shape = (self.layers, 2, self.key_heads, capacity_for(capacity), self.width)
        cache.state = torch.empty(shape, dtype=self.model.dtype, device=self.model.device)
        cache.length = length
        if length:
            cache.state[:, :, :, :length] = source.state[:, :, :, :length]
        return cache

    def __call__(self, chunks: list[Chunk]) -> list[Tensor]:
        tokens: list[int] = []
        positions: list[int] = []
        wanted: list[int] = []
        for chunk in chunks:
            cache, end = chunk.cache, chunk.cache.length + len(chunk.tokens)
            if cache.state is None or end > cache.state.shape[3]:
                cache.state = self.copy(cache, cache.length, end).state
            tokens += chunk.tokens
            positions += range(cache.length, end)
            wanted += range(len(tokens) - chunk.logit_count, len(tokens))
        device = self.model.device
        logits = self.model(
            input_ids=torch.tensor([tokens], device=device),
            position_ids=torch.tensor([positions], device=device),
            logits_to_keep=torch.tensor(wanted or [0], device=device),
            spans=[Span(chunk, self.group) for chunk in chunks],
            use_cache=False,
        ).logits
        for chunk in chunks:
            chunk.cache.length += len(chunk.tokens)
        return list(logits[0, : len(wanted)].split([chunk.logit_count for chunk in chunks]))


Forward = PlainForward | BatchedForward


def pack_linear_layers(model: Any) -> None:
    """Packs the weights for oneDNN. Where bfloat16 is fast, only these layers compute in it."""
    dtype = torch.bfloat16 if has_fast_bfloat16() else torch.float32

    def pack(layer: Any) -> None:
        bias = None if layer.bias is None else layer.bias.to(dtype)
        matmul = packed_matmul(layer.weight.to(dtype), bias)
        layer.forward = lambda rows: matmul(rows.to(dtype)).float()
        # Frees the original, leaving its type and device for the model to look up.
        layer.weight = torch.nn.Parameter(layer.weight.new_empty(0), requires_grad=False)

    for layer in model.modules():
        if type(layer) is torch.nn.Linear:
            pack(layer)


@torch.inference_mode()
def fastest_forward(model: Any) -> Forward:
    """Chooses batching if it reproduces the model's logits. Recurrent layers don't, for one."""
    probe = list(range(10, 22))
    expected = model(input_ids=torch.tensor([probe], device=model.device)).logits[0, -4:].float()
    own_attention = model.config._attn_implementation
    try:
        forward = BatchedForward(model)
        cache = KVCache()
        forward([Chunk(cache, probe[:-4], 1)])
        _, logits = forward([Chunk(KVCache(), probe[::-1], 1), Chunk(cache, probe[-4:], 4)])
        tolerance = 1e-3 if model.dtype == torch.float32 else 5e-2
        agrees = (logits - expected).norm() <= tolerance * expected.norm()
    except Exception:  # An unknown architecture can fail in any way.
        agrees = False
    if not agrees:
        model.set_attn_implementation(own_attention)
        return PlainForward(model)
    if model.device.type == "cpu" and can_pack():
        pack_linear_layers(model)
    return forward
