"""Matrix multiplication by a frozen weight, which takes most of the time on a CPU."""

import os
import platform
from collections.abc import Callable

import torch
from torch import Tensor

# Computes rows @ weight.T + bias.
Matmul = Callable[[Tensor], Tensor]


def has_fast_bfloat16() -> bool:
    """Native bfloat16 doubles a CPU's speed. Emulated bfloat16 is many times slower."""
    if os.environ.get("TT_FLOAT32"):
        return False
    return can_pack() and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def can_pack() -> bool:
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return is_x86 and torch.backends.mkldnn.is_available()


def plain_matmul(weight: Tensor, bias: Tensor | None = None) -> Matmul:
    return lambda rows: torch.nn.functional.linear(rows, weight, bias)


def packed_matmul(weight: Tensor, bias: Tensor | None = None) -> Matmul:
    """Reorders a copy of the weight into oneDNN's layout once, instead of on every call."""
    onednn = torch.ops.mkldnn
    packed = onednn._reorder_linear_weight(weight.contiguous(), 128)
    return lambda rows: onednn._linear_pointwise(rows, packed, bias, "none", [], "")
