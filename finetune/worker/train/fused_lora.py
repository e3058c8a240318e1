"""Linear layers for training on a CPU, which add a LoRA update inside the matrix product.

PEFT computes, scales and adds the update in separate passes over memory, which is slow on a CPU.
The weights stay PEFT's own, so saving, loading and merging are unchanged.
"""

from dataclasses import dataclass
from typing import Any

import torch
from peft.tuners.lora import Linear
from torch import Tensor

from common.matmul import Matmul, can_pack, packed_matmul, plain_matmul

# Packing takes two more copies of the weights, so only a small model's are packed.
MAX_PACKED_BYTES = 2**30


@dataclass
class Frozen:
    """A frozen layer's multiplications for the forward and the backward pass."""

    forward: Matmul
    backward: Matmul


class FrozenLinear(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, base: Frozen) -> Tensor:
        context.base = base
        return base.forward(rows)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return context.base.backward(gradient), None


class FusedLora(torch.autograd.Function):
    """The adapter and its gradients are kept in 32 bits, whatever type the frozen weights have."""

    @staticmethod
    def forward(
        context: Any, rows: Tensor, down: Tensor, up: Tensor, base: Frozen, scale: float
    ) -> Tensor:
        down, up = down.to(rows.dtype), up.to(rows.dtype)
        narrow = (rows @ down.T).mul_(scale)
        context.save_for_backward(rows, down, up, narrow)
        context.base, context.scale = base, scale
        return base.forward(rows).addmm_(narrow, up.T)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        rows, down, up, narrow = context.saved_tensors
        narrow_gradient = (gradient @ up).mul_(context.scale)
        rows_gradient = None
        if context.needs_input_grad[0]:
            rows_gradient = context.base.backward(gradient).addmm_(narrow_gradient, down)
        return rows_gradient, narrow_gradient.T @ rows, (narrow.T @ gradient).T, None, None


def fuse_lora_layers(model: Any) -> None:
    """After this the adapter cannot be switched off, so it is not for DPO."""
    is_small = sum(weight.nbytes for weight in model.parameters()) <= MAX_PACKED_BYTES
    matmul = packed_matmul if is_small and can_pack() else plain_matmul

    def freeze(layer: torch.nn.Linear) -> Frozen:
        return Frozen(matmul(layer.weight, layer.bias), matmul(layer.weight.T))

    def fuse(layer: Any) -> None:
        down, up = layer.lora_A["default"].weight, layer.lora_B["default"].weight
        base, scale = freeze(layer.base_layer), layer.scaling["default"]

        def forward(inputs: Tensor) -> Tensor:
            output = FusedLora.apply(inputs.reshape(-1, inputs.shape[-1]), down, up, base, scale)
            return output.view(*inputs.shape[:-1], output.shape[-1])

        layer.forward = forward

    for layer in model.modules():
        if type(layer) is Linear and type(layer.base_layer) is torch.nn.Linear:
            fuse(layer)
    head = model.get_output_embeddings()
    if type(head) is torch.nn.Linear:
        frozen_head = freeze(head)
        head.forward = lambda rows: FrozenLinear.apply(rows, frozen_head)
