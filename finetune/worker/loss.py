"""The loss on a batch's answers. Logits are costly, so none are made for the prompts."""

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from examples import IGNORED

HALVING_TOKENS = 4

# From a model, tokens and labels to the logits that predict each trained token, in their order.
Logits = Callable[[Any, Tensor, Tensor], Tensor]


def padded_logits(model: Any, input_ids: Tensor, labels: Tensor) -> Tensor:
    """Padding is on the right, where causal attention hides it without a mask."""
    trained = labels[:, 1:] != IGNORED
    positions = trained.any(dim=0).nonzero().flatten()
    logits = model(input_ids=input_ids, logits_to_keep=positions, use_cache=False).logits
    if logits.shape[1] != len(positions):  # A few architectures ignore logits_to_keep.
        logits = logits[:, positions]
    return logits[trained[:, positions]]


def token_losses(
    model: Any, input_ids: Tensor, labels: Tensor, logits: Logits = padded_logits
) -> Tensor:
    targets = labels[:, 1:]
    return torch.nn.functional.cross_entropy(
        logits(model, input_ids, labels).float(), targets[targets != IGNORED], reduction="none"
    )


def token_weights(labels: Tensor, mean_answer_length: float) -> Tensor:
    """An answer's first tokens weigh more, and the weight fades to 1.

    They hold the decision: "Yes" or "No", which question, a call or none. Beside rows of long
    answers they would otherwise go unlearnt. Errors in a long answer add up as the root of its
    length, so that is their weight. Averaging within each answer would also raise them, but more
    for a short "No." than for a question, which tilts the decision itself.
    """
    trained = labels != IGNORED
    positions = torch.arange(labels.shape[1], device=labels.device)
    last_untrained = torch.where(trained, 0, positions).cummax(dim=1).values
    offsets = (positions - last_untrained - 1)[:, 1:][trained[:, 1:]]
    return (math.sqrt(mean_answer_length) / (1 + offsets / HALVING_TOKENS)).clamp(min=1)
