"""Trains a batch as one row of tokens, in which a prefix that examples share appears once.

Nearly all of a CPU's time goes to the linear layers, which then process no padding and no
repeated prefix. Attention is still computed for each example, so the result is unchanged.
"""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from transformers import AttentionInterface

from train.examples import IGNORED

# Explicit matmuls are quicker than PyTorch's fused attention, but keep every score in memory.
# For one head, this is a path of 768 tokens in 16 bits, or 543 in 32.
MAX_SCORE_BYTES = 2 * 768**2
UNSUPPORTED = ("sliding_window", "softcap", "s_aux")


@dataclass
class Branch:
    """One example's path in the tree. It shares all but the last `size` nodes with earlier ones."""

    path: Tensor
    size: int
    # Made once, for all layers.
    known_mask: Tensor | None = None

    def mask(self, dtype: torch.dtype, repeats: int) -> Tensor:
        if self.known_mask is None:
            hidden = torch.full((self.size, len(self.path)), -torch.inf, dtype=dtype)
            self.known_mask = hidden.triu(len(self.path) - self.size + 1).repeat(repeats, 1)
        return self.known_mask


@dataclass
class Tree:
    """A trie of the batch's examples, with a token at each node."""

    tokens: Tensor
    depths: Tensor
    # For each example and position, the node there.
    paths: Tensor
    branches: list[Branch]


def tree_of(input_ids: Tensor, labels: Tensor) -> Tree:
    nodes: dict[tuple[int, int], int] = {}
    places: list[tuple[int, int]] = []
    paths, branches = [], []
    for tokens, trained in zip(input_ids.tolist(), labels, strict=True):
        # Nothing is predicted from the last trained token, or from the padding after it.
        length = int((trained != IGNORED).nonzero()[-1])
        known, node, path = len(nodes), -1, []
        for depth, token in enumerate(tokens[:length]):
            node = nodes.setdefault((node, token), len(nodes))
            if node == len(places):
                places.append((token, depth))
            path.append(node)
        if len(nodes) > known:
            branches.append(Branch(torch.tensor(path), len(nodes) - known))
        paths.append(path + [0] * (len(tokens) - 1 - length))
    node_tokens, depths = torch.tensor(places).T
    return Tree(node_tokens, depths, torch.tensor(paths), branches)


def attend(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    _mask: None,
    *,
    tree: Tree,
    scaling: float | None = None,
    dropout: float = 0,
    **options: Any,
) -> tuple[Tensor, None]:
    if dropout or any(options.get(name) is not None for name in UNSUPPORTED):
        raise NotImplementedError("attention with dropout, a window, capped scores or sinks")
    # Each becomes (head, node, width).
    query, key, value = (state.squeeze(0) for state in (query, key, value))
    queries = query.split([branch.size for branch in tree.branches], dim=1)
    outputs = []
    for branch, branch_query in zip(tree.branches, queries, strict=True):
        keys, values = (state.index_select(1, branch.path) for state in (key, value))
        outputs.append(attend_along(branch, branch_query, keys, values, scaling).transpose(0, 1))
    return torch.cat(outputs)[None], None


def attend_along(
    branch: Branch, queries: Tensor, keys: Tensor, values: Tensor, scaling: float | None
) -> Tensor:
    heads, size, width = queries.shape
    if len(branch.path) ** 2 * queries.itemsize > MAX_SCORE_BYTES:
        return torch.nn.functional.scaled_dot_product_attention(
            *(state[None] for state in (queries, keys, values)),
            branch.mask(queries.dtype, 1),
            scale=scaling,
            enable_gqa=True,
        )[0]
    # Query heads that share a key head become rows of one product.
    mask = branch.mask(queries.dtype, heads // len(keys))
    rows = queries.reshape(len(keys), -1, width)
    scores = torch.baddbmm(mask, rows, keys.transpose(1, 2), alpha=scaling or width**-0.5)
    return (scores.softmax(dim=-1) @ values).view(heads, size, -1)


def shared_logits(model: Any, input_ids: Tensor, labels: Tensor) -> Tensor:
    """The logits that predict each trained token, example by example."""
    tree = tree_of(input_ids, labels)
    return model(
        input_ids=tree.tokens[None],
        position_ids=tree.depths[None],
        logits_to_keep=tree.paths[labels[:, 1:] != IGNORED],
        tree=tree,
        use_cache=False,
    ).logits.squeeze(0)


@torch.no_grad()
def share_prefixes(model: Any) -> bool:
    """Turns on prefix sharing if it reproduces the model's logits. Recurrent layers don't."""
    probe = torch.tensor([[10, 11, 12, 13, 14, 15], [10, 11, 16, 17, 18, 19]])
    expected = model(input_ids=probe).logits[:, :-1].flatten(0, 1)
    own_attention = model.config._attn_implementation
    try:
        AttentionInterface.register("tree", attend)
        model.set_attn_implementation("tree")
        agrees = (shared_logits(model, probe, probe) - expected).norm() <= 1e-3 * expected.norm()
        shared_logits(model.train(), probe, probe)  # Raises if attention has dropout.
    except Exception:  # An unknown architecture can fail in any way.
        agrees = False
    model.eval()
    if not agrees:
        model.set_attn_implementation(own_attention)
    return bool(agrees)
