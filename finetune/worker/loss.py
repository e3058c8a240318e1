"""The loss on a batch's answers. Logits are costly, so none are made for the prompts."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from examples import IGNORED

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
    """An answer's first token weighs as much as a quarter of the average answer, and the rest 1.

    That token is the decision: "Yes" or "No", a call or none. Beside rows of long answers it would
    otherwise go unlearnt. Averaging within each answer would also raise it, but more for a short
    "No." than for a question, which tilts the decision itself.
    """
    trained = labels != IGNORED
    is_first = ~trained[:, :-1][trained[:, 1:]]
    return torch.where(is_first, max(1.0, mean_answer_length / 4), 1.0)
