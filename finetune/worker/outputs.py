"""What a finished run leaves in its folder, and the check that it is more than the base model."""

import contextlib
import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from peft import PeftModel

from chat import Chat, Json
from events import WorkerError
from examples import Example, answer_length, as_supervised
from job import Job
from loss import token_losses
from models import load_model
from templates import TOOLS_FILE

# Merging an adapter that does nothing moves the loss by less than this.
SMALLEST_CHANGE = 1e-6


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


def save_adapter(job: Job, model: Any, chat: Chat) -> None:
    with replacing(Path(job.out) / "adapter") as folder:
        model.save_pretrained(folder)
        chat.tokenizer.save_pretrained(folder)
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
    if not abs(after - before) > SMALLEST_CHANGE:
        raise WorkerError(
            "The adapter does not change the model's output, so the base model would be "
            "answering. Train for more steps, or raise --learning-rate."
        )
    with replacing(Path(job.out) / "merged") as folder:
        model.generation_config.eos_token_id = sorted(chat.stop_tokens)
        model.save_pretrained(folder)
        chat.tokenizer.save_pretrained(folder)
    return {"base": before, "tuned": after}


def save_tools(job: Job, tools: list[Json]) -> None:
    """Lets a server notice a request whose tools are not the ones that the model was tuned on."""
    if tools:
        text = json.dumps(tools, indent=2, ensure_ascii=False) + "\n"
        for folder in ("adapter", "merged"):
            Path(job.out, folder, TOOLS_FILE).write_text(text, encoding="utf-8")


def save_description(job: Job, chat: Chat, summary: Json) -> None:
    out = Path(job.out)
    (out / "chat_template.jinja").write_bytes(chat.template.encode())
    (out / "README.md").write_text(model_card(job, summary), encoding="utf-8")
    draft = out / "training.json.partial"
    draft.write_text(json.dumps({"version": 1, **summary}, indent=2) + "\n")
    draft.replace(out / "training.json")


def model_card(job: Job, summary: Json) -> str:
    facts = {
        "Method": f"{job.method.upper()} with LoRA of rank {job.rank} on every linear layer",
        "Examples": f"{summary['examplesSeen']} seen, from a set of {summary['examples']}",
        "Steps": f"{summary['steps']} of {summary['batchSize']} examples",
        "Peak learning rate": summary["learningRate"],
        "Seed": job.seed,
        "Training time": f"{summary['seconds'] / 60:.1f} minutes on {summary['device']}",
        "Chat template (SHA-256)": f"`{summary['chatTemplateHash']}`",
    }
    if "validationLoss" in summary:
        facts["Validation loss"] = f"{summary['validationLoss']:.4f}"
    for agent, fingerprint in job.prompt_fingerprints.items():
        facts[f"Prompt fingerprint ({agent})"] = f"`{fingerprint}`"
    table = "\n".join(f"| {name} | {value} |" for name, value in facts.items())
    # The Hub refuses a card whose base model is a path.
    base = "" if Path(job.model).exists() else f"base_model: {json.dumps(job.model)}\n"
    return f"""---
{base}pipeline_tag: text-generation
tags: [trajectory-toolkit, lora, trl, {job.method}]
---

# A fine-tune of {Path(job.model).name}

Tuned with `tt finetune`. It expects the prompts that it was trained on, and the base model's
licence applies to it.

| Fact | Value |
| --- | --- |
{table}

`adapter/` holds the LoRA adapter and `merged/` the full weights. `tt serve` serves this folder.
"""
