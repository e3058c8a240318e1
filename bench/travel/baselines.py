"""Times the plain ways to train and to answer: `python baselines.py MODEL PAPER DATA TUNED`.

PAPER and DATA are data sets in the paper's style and in ours, and TUNED is a folder of weights.
All three baselines run in 32 bits.
"""

import json
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from peft import LoraConfig
from transformers import AutoModelForCausalLM, AutoTokenizer, TrainerCallback
from trl import SFTConfig, SFTTrainer

sys.path.insert(0, str(Path(__file__).parents[2] / "finetune" / "worker"))

from common.matmul import can_pack, has_fast_bfloat16, packed_matmul, plain_matmul

Messages = list[dict[str, str]]


def typical(folder: str, split: str, count: int) -> list[Messages]:
    """`count` rows of each agent, at even steps through their lengths."""
    chosen = []
    for agent in ("clarification", "execution"):
        lines = sorted(Path(folder, f"{agent}.{split}.jsonl").read_bytes().splitlines(), key=len)
        chosen += [lines[int((at + 0.5) / count * len(lines))] for at in range(count)]
    return [json.loads(line)["messages"] for line in chosen]


class Stopwatch(TrainerCallback):
    """Leaves out the first step, which warms up."""

    def __init__(self) -> None:
        self.times: list[float] = []

    def on_step_end(self, *_: Any, **__: Any) -> None:
        self.times.append(time.perf_counter())


def time_training(model: str, rows: list[dict[str, Any]], checkpointing: bool) -> tuple[float, int]:
    """The seconds and the tokens. With one example a pass, no time is lost to padding."""
    stopwatch = Stopwatch()
    with tempfile.TemporaryDirectory() as folder:
        trainer = SFTTrainer(
            model=AutoModelForCausalLM.from_pretrained(model, dtype=torch.float32),
            train_dataset=Dataset.from_list([rows[0], *rows]),
            peft_config=LoraConfig(task_type="CAUSAL_LM", r=16, target_modules="all-linear"),
            callbacks=[stopwatch],
            args=SFTConfig(
                output_dir=folder,
                num_train_epochs=1,
                per_device_train_batch_size=1,
                train_sampling_strategy="sequential",
                activation_checkpointing=checkpointing,
                max_length=None,
                use_cpu=True,
                bf16=False,
                save_strategy="no",
                disable_tqdm=True,
                report_to="none",
            ),
        )
        trainer.train()
    tokens = sum(len(row["input_ids"]) for row in list(trainer.train_dataset)[1:])
    return stopwatch.times[-1] - stopwatch.times[0], tokens


def time_answers(folder: str, rows: list[Messages]) -> float:
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)

    def answer(messages: Messages, most: int) -> None:
        inputs = tokenizer.apply_chat_template(
            messages[:-1], add_generation_prompt=True, return_tensors="pt", return_dict=True
        )
        model.generate(**inputs, max_new_tokens=most, do_sample=False)

    answer(rows[0], 2)
    start = time.perf_counter()
    for messages in rows:
        answer(messages, 800)
    return time.perf_counter() - start


def ceiling() -> float:
    """The best rate of a large matrix product, in the type that `tt` trains in here."""
    dtype = torch.bfloat16 if has_fast_bfloat16() else torch.float32
    size = 1024
    matrix = torch.randn(size, size, dtype=dtype)
    matmul = (packed_matmul if can_pack() else plain_matmul)(matrix)
    times = []
    for _ in range(100):
        start = time.perf_counter()
        matmul(matrix)
        times.append(time.perf_counter() - start)
    return 2 * size**3 / min(times)


def main(model: str, paper_data: str, data: str, tuned: str) -> None:
    paper = [{"messages": messages} for messages in typical(paper_data, "train", 2)]
    ours = [{"prompt": row[:-1], "completion": row[-1:]} for row in typical(data, "train", 6)]
    turns = typical(data, "validation", 3)
    paper_seconds, _ = time_training(model, paper, checkpointing=True)
    stock_seconds, stock_tokens = time_training(model, ours, checkpointing=False)
    weights = AutoModelForCausalLM.from_pretrained(model)
    figures = {
        "paperExamplesPerHour": 3600 * len(paper) / paper_seconds,
        "stockTokensPerSecond": stock_tokens / stock_seconds,
        "plainTurnsPerSecond": len(turns) / time_answers(tuned, turns),
        "ceiling": ceiling(),
        "bodyWeights": weights.num_parameters(exclude_embeddings=True),
        "headWeights": weights.get_output_embeddings().weight.numel(),
    }
    print(f"\n{json.dumps(figures)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
