"""Saves the adapter, the merged weights and the model card, and checks that tuning had effect."""

import contextlib
import json
import shutil
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from peft import PeftModel

from common.chat import Chat, Json
from common.events import WorkerError
from common.models import base_of, load_model
from common.templates import TOOLS_FILE
from train.base_files import copy_base_files
from train.examples import Example, answer_length, as_supervised
from train.job import Job
from train.loss import token_losses
from train.model_card import model_card

# Merging an adapter that does nothing moves the loss by less than this.
MIN_LOSS_CHANGE = 1e-6


@contextlib.contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yields a draft folder that takes the name of `folder` only once it is complete."""
    draft = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        yield draft
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def save_adapter(job: Job, model: Any, chat: Chat, tools: list[Json]) -> None:
    with replacing(Path(job.out) / "adapter") as folder:
        model.save_pretrained(folder)
        chat.tokenizer.save_pretrained(folder)
        save_tools(tools, folder)
        (folder / "README.md").unlink(missing_ok=True)  # PEFT's card is an empty form.


@torch.no_grad()
def probe_loss(model: Any, probes: list[Example]) -> float:
    total = 0.0
    for probe in map(as_supervised, probes):
        tensors = {name: torch.tensor([probe[name]], device=model.device) for name in probe}
        total += token_losses(model, tensors["input_ids"], tensors["labels"]).sum().item()
    return total / sum(map(answer_length, probes))


def save_merged(
    job: Job, chat: Chat, probes: list[Example], device: str, dtype: torch.dtype
) -> Json:
    """Merges the adapter as saved into fresh base weights, the way anyone else will load it."""
    # A model that had to be quantised may not fit on the GPU whole.
    model = load_model(job.model, "cpu" if job.four_bit else device, dtype)
    before = probe_loss(model, probes)
    model = PeftModel.from_pretrained(model, Path(job.out) / "adapter").merge_and_unload()
    after = probe_loss(model, probes)
    if not abs(after - before) > MIN_LOSS_CHANGE:
        raise WorkerError(
            "The adapter does not change the model's output, so the base model would be "
            "answering. Train for more steps, or raise --learning-rate."
        )
    with replacing(Path(job.out) / "merged") as folder:
        model.save_pretrained(folder)
        copy_base_files(base_of(job.model), chat, folder)
        if (tools := Path(job.out, "adapter", TOOLS_FILE)).exists():
            shutil.copy(tools, folder)
    return {"base": before, "tuned": after}


@contextlib.contextmanager
def keeping_the_adapter(job: Job) -> Iterator[None]:
    """If merging fails, adds the adapter's path to the error."""
    try:
        yield
    except Exception as error:
        traceback.print_exc()
        cause = error if isinstance(error, WorkerError) else f"{type(error).__name__}: {error}"
        raise WorkerError(
            f"Training ended, but merging failed. {cause}\n"
            f"The adapter is safe in {Path(job.out, 'adapter')}."
        ) from error


def save_tools(tools: list[Json], folder: Path) -> None:
    """Lets a server notice a request whose tools are not the ones that the model was tuned on."""
    if tools:
        text = json.dumps(tools, indent=2, ensure_ascii=False) + "\n"
        (folder / TOOLS_FILE).write_text(text, encoding="utf-8")


def save_description(job: Job, chat: Chat, summary: Json) -> None:
    out = Path(job.out)
    (out / "chat_template.jinja").write_bytes(chat.template.encode())
    (out / "README.md").write_text(model_card(job, chat, summary), encoding="utf-8")
    draft = out / "training.json.partial"
    draft.write_text(json.dumps({"version": 1, **summary}, indent=2) + "\n")
    draft.replace(out / "training.json")
