"""A LoRA layer that adds its update inside the matrix product.

PEFT makes the update, scales it and adds it in separate passes over memory, which a CPU feels.
The weights stay PEFT's own, so saving, loading and merging are unchanged.
"""

from typing import Any

import torch
from peft.tuners.lora import Linear
from torch import Tensor


class FusedLora(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any, rows: Tensor, down: Tensor, up: Tensor, base: Any, scale: float
    ) -> Tensor:
        narrow = rows @ down.T
        context.save_for_backward(rows, down, up, narrow)
        context.base, context.scale = base, scale
        output = torch.nn.functional.linear(rows, base.weight, base.bias)
        return output.addmm_(narrow, up.T, alpha=scale)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        rows, down, up, narrow = context.saved_tensors
        narrow_gradient = (gradient @ up).mul_(context.scale)
        rows_gradient = None
        if context.needs_input_grad[0]:
            rows_gradient = (gradient @ context.base.weight).addmm_(narrow_gradient, down)
        up_gradient = gradient.T @ (narrow * context.scale)
        return rows_gradient, narrow_gradient.T @ rows, up_gradient, None, None


def fuse_lora_layers(model: Any) -> None:
    """After this the adapter cannot be switched off, so it is not for DPO."""

    def fuse(layer: Any) -> None:
        down, up = layer.lora_A["default"].weight, layer.lora_B["default"].weight
        base, scale = layer.base_layer, layer.scaling["default"]

        def forward(inputs: Tensor) -> Tensor:
            output = FusedLora.apply(inputs.reshape(-1, inputs.shape[-1]), down, up, base, scale)
            return output.view(*inputs.shape[:-1], output.shape[-1])

        layer.forward = forward

    for layer in model.modules():
        if type(layer) is Linear and type(layer.base_layer) is torch.nn.Linear:
            fuse(layer)
