"""TRL's trainers, set up for examples that are already tokens, and the recipe they follow."""

import math
import os
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from peft import LoraConfig
from trl import DPOConfig, DPOTrainer, SFTConfig, SFTTrainer

from chat import Chat
from examples import IGNORED, Example, answer_length
from fused_lora import fuse_lora_layers
from job import Job

DEFAULT_EPOCHS = 3
SMALL_MODEL_PARAMETERS = 1e9
LARGEST_GPU_PASS = 4


def answer_loss(model: Any, input_ids: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """The summed loss of the answers. Logits are costly, so none are made for the prompt.

    Padding is on the right, where causal attention hides it without a mask.
    """
    targets = labels[:, 1:]
    positions = (targets != IGNORED).any(dim=0).nonzero().flatten()
    logits = model(input_ids=input_ids, logits_to_keep=positions, use_cache=False).logits
    if logits.shape[1] != len(positions):  # A few architectures ignore logits_to_keep.
        logits = logits[:, positions]
    return torch.nn.functional.cross_entropy(
        logits.flatten(0, 1).float(), targets[:, positions].flatten(), reduction="sum"
    )


class AnswerTrainer(SFTTrainer):
    """Gives every answer token the same weight, whichever batch it falls in.

    Averaging within a small batch would let a three-token "No." outweigh a long answer's tokens a
    hundred times over, and tilt the model towards short answers.
    """

    def __init__(self, mean_answer_length: float, **options: Any) -> None:
        super().__init__(**options)
        self.mean_answer_length = mean_answer_length
        self.model_accepts_loss_kwargs = False  # Has Trainer average over accumulated passes.
        self.loss_and_tokens = torch.zeros(2, device=self.args.device)

    def compute_loss(self, model: Any, inputs: dict[str, Any], *_: Any, **__: Any) -> torch.Tensor:
        labels = inputs["labels"]
        loss = answer_loss(model, inputs["input_ids"], labels)
        self.loss_and_tokens += torch.stack([loss.detach(), (labels != IGNORED).sum()])
        return loss / (self.mean_answer_length * len(labels))

    def floating_point_ops(self, inputs: dict[str, Any]) -> int:
        """Nobody reads this count, and Trainer walks the whole model for it on every pass."""
        return 0

    def log(self, logs: dict[str, float], start_time: float | None = None) -> None:
        """Reports the loss per answer token since the last report."""
        for name in logs.keys() & {"loss", "eval_loss"}:
            loss, tokens = self.accelerator.reduce(self.loss_and_tokens, "sum").tolist()
            logs[name] = loss / tokens
            self.loss_and_tokens.zero_()
        super().log(logs, start_time)


class PreferenceTrainer(DPOTrainer):
    def _prepare_dataset(self, dataset: Dataset, *_: Any, **__: Any) -> Dataset:
        return dataset


def make_trainer(
    job: Job, model: Any, chat: Chat, examples: list[Example], device: str, checkpoints: Path
) -> Any:
    small = model.num_parameters() < SMALL_MODEL_PARAMETERS
    processes = int(os.environ.get("WORLD_SIZE", "1"))
    per_process = math.ceil((job.batch_size or (2 if device == "cpu" else 8)) / processes)
    # One example already fills a CPU, and needs no padding.
    per_pass = 1 if device == "cpu" else math.gcd(per_process, LARGEST_GPU_PASS)
    steps_per_epoch = math.ceil(len(examples) / (per_process * processes))
    limits = [job.max_steps, job.epochs and math.ceil(job.epochs * steps_per_epoch)]
    default_rate = (1e-3 if small else 2e-4) / (10 if job.method == "dpo" else 1)

    settings = {
        "output_dir": str(checkpoints),
        "max_steps": min(filter(None, limits), default=DEFAULT_EPOCHS * steps_per_epoch),
        "per_device_train_batch_size": per_pass,
        "per_device_eval_batch_size": per_pass,
        "gradient_accumulation_steps": per_process // per_pass,
        "learning_rate": job.learning_rate or default_rate,
        "adam_beta2": 0.99,
        "seed": job.seed,
        "use_cpu": device == "cpu",
        "bf16": model.dtype == torch.bfloat16,
        "activation_checkpointing": device != "cpu" and not small,
        "dataloader_pin_memory": device == "cuda",
        "ddp_find_unused_parameters": False,
        "max_length": None,
        "pad_to_multiple_of": None,
        # Monitor sets the learning rate, and decides when to validate and save.
        "lr_scheduler_type": "constant",
        "save_strategy": "no",
        "save_total_limit": 2,
        "logging_steps": 1,
        "logging_nan_inf_filter": False,
        "disable_tqdm": True,
        "report_to": "none",
    }
    parts = {
        "model": model,
        "processing_class": chat.tokenizer,
        "train_dataset": Dataset.from_list(examples),
        "peft_config": LoraConfig(
            task_type="CAUSAL_LM", r=job.rank, lora_alpha=2 * job.rank, target_modules="all-linear"
        ),
    }
    if job.method == "dpo":
        return PreferenceTrainer(args=DPOConfig(**settings, beta=job.beta), **parts)
    trainer = AnswerTrainer(
        mean_answer_length=sum(map(answer_length, examples)) / len(examples),
        args=SFTConfig(**settings, dataset_kwargs={"skip_prepare_dataset": True}),
        **parts,
    )
    if device == "cpu":
        fuse_lora_layers(trainer.model)
    return trainer
