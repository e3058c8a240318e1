"""TRL's trainers, set up for examples that are already tokens, and the recipe they follow."""

import math
import os
import re
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from peft import LoraConfig
from trl import DPOConfig, DPOTrainer, SFTConfig, SFTTrainer

from common.chat import Chat
from common.matmul import has_fast_bfloat16
from train.examples import IGNORED, Example, answer_length, length_of
from train.fused_lora import fuse_lora_layers
from train.job import Job
from train.loss import NOTES_MARK, Logits, padded_logits, token_losses, token_weights
from train.selection import NeighbourSampler
from train.shared_prefixes import share_prefixes, shared_logits, tree_of

DEFAULT_EPOCHS = 3
SMALL_MODEL_PARAMETERS = 1e9
MAX_GPU_MICRO_BATCH = 4
# A step of this many tokens saturates a CPU. Beyond that, more steps help more than larger ones.
CPU_STEP_TOKENS = 512
# To bound memory, a micro-batch with more tokens than this is run one example at a time.
MAX_CPU_PASS_TOKENS = 768
MIN_BATCH, MAX_BATCH = 2, 8
# A run this long has enough steps, so it doubles the batch size for steadier gradients.
LONG_RUN_MINUTES = 30


class AnswerTrainer(SFTTrainer):
    """SFT on answer tokens, normalised so that a token's weight is independent of its batch."""

    def __init__(
        self,
        mean_answer_length: float,
        notes_token: int | None,
        logits: Logits,
        sampler: NeighbourSampler | None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.mean_answer_length = mean_answer_length
        self.notes_token = notes_token
        self.logits = logits
        self.sampler = sampler
        self.model_accepts_loss_kwargs = False  # Has Trainer average over accumulated passes.
        self.loss_and_tokens = torch.zeros(2, device=self.args.device)

    def _get_train_sampler(self, *dataset: Any) -> Any:
        return self.sampler or super()._get_train_sampler(*dataset)

    def tokens_in_pass(self, inputs: dict[str, Any]) -> int:
        if self.sampler:
            return len(tree_of(inputs["input_ids"], inputs["labels"]).tokens)
        return int(inputs["attention_mask"].sum())

    def training_step(self, model: Any, inputs: dict[str, Any], *rest: Any) -> torch.Tensor:
        labels = inputs["labels"]
        # Several processes must all make the same number of passes, or they hang.
        may_split = self.args.use_cpu and self.args.world_size == 1
        if not may_split or self.tokens_in_pass(inputs) <= MAX_CPU_PASS_TOKENS:
            return super().training_step(model, inputs, *rest)
        losses = []
        for tokens, wanted in zip(inputs["input_ids"].split(1), labels.split(1), strict=True):
            alone = {"input_ids": tokens, "labels": wanted, "batch_size": len(labels)}
            losses.append(super().training_step(model, alone, *rest))
        return torch.stack(losses).sum()

    def compute_loss(self, model: Any, inputs: dict[str, Any], *_: Any, **__: Any) -> torch.Tensor:
        labels = inputs["labels"]
        losses = token_losses(model, inputs["input_ids"], labels, self.logits)
        self.loss_and_tokens += torch.stack([losses.detach().sum(), (labels != IGNORED).sum()])
        weights = token_weights(labels, self.mean_answer_length, self.notes_token)
        batch_size = inputs.get("batch_size", len(labels))
        return (losses * weights).sum() / (self.mean_answer_length * batch_size)

    def floating_point_ops(self, inputs: dict[str, Any]) -> int:
        """Skips an unused count, for which Trainer walks the whole model on every pass."""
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


def outside_the_decoder(model: Any) -> str | None:
    """A pattern for the layers outside the text decoder, such as those of a vision tower."""
    if model.config.get_text_config() is model.config:
        return None
    decoder = model.get_decoder()
    name = next(name for name, module in model.named_modules() if module is decoder)
    return rf"(?!{re.escape(name)}\.).*" if name else None


def make_trainer(
    job: Job, model: Any, chat: Chat, examples: list[Example], device: str, checkpoints: Path
) -> Any:
    is_small = model.num_parameters() < SMALL_MODEL_PARAMETERS
    processes = int(os.environ.get("WORLD_SIZE", "1"))
    shares_prefixes = device == "cpu" and job.method == "sft" and share_prefixes(model)
    saturating = round(CPU_STEP_TOKENS * len(examples) / sum(map(length_of, examples)))
    factor = 2 if (job.max_minutes or 0) >= LONG_RUN_MINUTES else 1
    on_cpu = min(max(saturating, MIN_BATCH) * factor, MAX_BATCH)
    usual = on_cpu if device == "cpu" else MAX_BATCH
    per_process = math.ceil((job.batch_size or usual) / processes)
    # Without shared prefixes, a CPU would lose more to padding than it gained from a batch.
    fewest = 2 if job.assistant_style else 1
    most = (
        MAX_GPU_MICRO_BATCH
        if device != "cpu"
        else max(saturating, fewest)
        if shares_prefixes
        else 1
    )
    micro_batch = max(size for size in range(1, most + 1) if per_process % size == 0)
    steps_per_epoch = math.ceil(len(examples) / (per_process * processes))
    limits = [
        job.max_steps,
        job.epochs and math.ceil(job.epochs * steps_per_epoch),
        job.max_examples and max(job.max_examples // (per_process * processes), 1),
    ]
    default_rate = (1e-3 if is_small else 2e-4) / (10 if job.method == "dpo" else 1)

    settings = {
        "output_dir": str(checkpoints),
        "max_steps": min(filter(None, limits), default=DEFAULT_EPOCHS * steps_per_epoch),
        "per_device_train_batch_size": micro_batch,
        "per_device_eval_batch_size": micro_batch,
        "gradient_accumulation_steps": per_process // micro_batch,
        "learning_rate": job.learning_rate or default_rate,
        "adam_beta2": 0.99,
        "seed": job.seed,
        "use_cpu": device == "cpu",
        "bf16": model.dtype == torch.bfloat16,
        "activation_checkpointing": device != "cpu" and not is_small,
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
            task_type="CAUSAL_LM",
            r=job.rank,
            lora_alpha=2 * job.rank,
            target_modules="all-linear",
            exclude_modules=outside_the_decoder(model),
        ),
    }
    if job.method == "dpo":
        return PreferenceTrainer(args=DPOConfig(**settings, beta=job.beta), **parts)
    if shares_prefixes and has_fast_bfloat16():
        for weight in model.parameters():  # Not the buffers: RoPE needs full precision.
            weight.data = weight.data.bfloat16()
    # Groups of two where possible, since larger ones would make a step less varied.
    group_size = 2 if micro_batch % 2 == 0 else micro_batch
    is_grouped = shares_prefixes and job.assistant_style and group_size > 1
    all_have_notes = chat.separates_notes and chat.capabilities.notes_field
    trainer = AnswerTrainer(
        mean_answer_length=sum(map(answer_length, examples)) / len(examples),
        notes_token=None if all_have_notes else chat.encode(NOTES_MARK)[0],
        logits=shared_logits if shares_prefixes else padded_logits,
        sampler=NeighbourSampler(examples, group_size, job.seed) if is_grouped else None,
        args=SFTConfig(**settings, dataset_kwargs={"skip_prepare_dataset": True}),
        **parts,
    )
    if device == "cpu":
        fuse_lora_layers(trainer.model)
    return trainer
