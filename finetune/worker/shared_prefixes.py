"""Trains a batch as one row of tokens, in which a prefix that examples share appears once.

Nearly all of a CPU's time goes to the linear layers, and they then see neither padding nor a
repeated instruction. Attention alone is done example by example, so the result is unchanged.
"""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from transformers import AttentionInterface

from examples import IGNORED


@dataclass
class Tree:
    """A batch's distinct prefixes. Each is a node, known by its last token."""

    tokens: Tensor
    # For each example and position, the node there.
    paths: Tensor
    # For each node, an example that passes through it, and the position at which it does.
    owners: Tensor
    depths: Tensor


def tree_of(input_ids: Tensor, labels: Tensor) -> Tree:
    nodes: dict[tuple[int, int], int] = {}
    places: list[tuple[int, int, int]] = []
    paths = []
    for example, (tokens, trained) in enumerate(zip(input_ids.tolist(), labels, strict=True)):
        # Nothing is predicted from the last trained token, or from the padding after it.
        length = int((trained != IGNORED).nonzero()[-1])
        node, path = -1, []
        for depth, token in enumerate(tokens[:length]):
            node = nodes.setdefault((node, token), len(nodes))
            if node == len(places):
                places.append((token, example, depth))
            path.append(node)
        paths.append(path + [0] * (len(tokens) - 1 - length))
    node_tokens, owners, depths = torch.tensor(places).T
    return Tree(node_tokens, torch.tensor(paths), owners, depths)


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
    if any(options.get(name) is not None for name in ("sliding_window", "softcap", "s_aux")):
        raise NotImplementedError("attention with a window, capped scores or sinks")
    # Each becomes (node, head, width).
    states = [state[0].transpose(0, 1) for state in (query, key, value)]
    outputs = []
    for example, path in enumerate(tree.paths):
        depths = tree.depths[tree.owners == example]
        if len(depths) == 0:
            continue
        whole = [state.index_select(0, path[: depths[-1] + 1]) for state in states]
        output = torch.nn.functional.scaled_dot_product_attention(
            *(state.transpose(0, 1)[None] for state in whole),
            dropout_p=dropout,
            is_causal=True,
            scale=scaling,
            enable_gqa=True,
        )
        outputs.append(output.transpose(1, 2)[:, depths[0] :])
    return torch.cat(outputs, dim=1), None


def shared_logits(model: Any, input_ids: Tensor, labels: Tensor) -> Tensor:
    """The logits that predict each trained token, example by example."""
    tree = tree_of(input_ids, labels)
    return model(
        input_ids=tree.tokens[None],
        position_ids=tree.depths[None],
        logits_to_keep=tree.paths[labels[:, 1:] != IGNORED],
        tree=tree,
        use_cache=False,
    ).logits[0]


@torch.no_grad()
def share_prefixes(model: Any) -> bool:
    """Switches to `shared_logits` if that gives the model's own. With recurrent layers it won't."""
    probe = torch.tensor([[10, 11, 12, 13, 14, 15], [10, 11, 16, 17, 18, 19]])
    expected = model(input_ids=probe).logits[:, :-1].flatten(0, 1)
    own_attention = model.config._attn_implementation
    try:
        AttentionInterface.register("tree", attend)
        model.set_attn_implementation("tree")
        agrees = (shared_logits(model, probe, probe) - expected).norm() <= 1e-3 * expected.norm()
    except Exception:  # An unknown architecture can fail in any way.
        agrees = False
    if not agrees:
        model.set_attn_implementation(own_attention)
    return bool(agrees)
