"""Products with a weight that never changes, which take most of a CPU's time."""

import os
import platform
from collections.abc import Callable

import torch
from torch import Tensor

# From rows to their products with a weight's rows.
Product = Callable[[Tensor], Tensor]


def has_fast_bfloat16() -> bool:
    """Such a CPU doubles its speed in 16 bits. Others emulate them, many times more slowly."""
    if os.environ.get("TT_FLOAT32"):
        return False
    return can_pack() and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def can_pack() -> bool:
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return is_x86 and torch.backends.mkldnn.is_available()


def plain_product(weight: Tensor, bias: Tensor | None = None) -> Product:
    return lambda rows: torch.nn.functional.linear(rows, weight, bias)


def packed_product(weight: Tensor, bias: Tensor | None = None) -> Product:
    """Lays a copy of the weight out for oneDNN once. Otherwise every product pays for doing so."""
    onednn = torch.ops.mkldnn
    packed = onednn._reorder_linear_weight(weight.contiguous(), 128)
    return lambda rows: onednn._linear_pointwise(rows, packed, bias, "none", [], "")
