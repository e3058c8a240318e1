"""Which of an assistant's rows are trained on, and in what order."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from train.examples import Example

# How tt's generator opens a plain reply, such as "You're welcome."
REPLY_NOTES = "<think>reply</think>"
REPLY_SHARE = 0.1


def surplus_replies(files: list[str], wanted: int, seed: int) -> set[tuple[str, int]]:
    """The files and lines to leave out when there are more rows than a run will train on.

    Plain replies are many and quickly learnt, so questions and calls go first.
    """
    replies, others = [], 0
    for name in files:
        with Path(name).open(encoding="utf-8-sig") as file:
            for number, line in enumerate(file, start=1):
                if is_reply(line):
                    replies.append((name, number))
                elif line.strip():
                    others += 1
    kept = max(round(others * REPLY_SHARE / (1 - REPLY_SHARE)), wanted - others)
    return set(random.Random(seed).sample(replies, max(len(replies) - kept, 0)))


def is_reply(line: str) -> bool:
    try:
        return json.loads(line)["messages"][-1]["content"].startswith(REPLY_NOTES)
    except (ValueError, LookupError, TypeError, AttributeError):
        return False


class NeighbourSampler:
    """Shuffles small groups of examples that start alike, so that a pass computes that start once.

    Each turn of a conversation is a row, and repeats the turns before it.
    """

    def __init__(self, examples: list[Example], size: int, seed: int) -> None:
        self.order = sorted(range(len(examples)), key=lambda at: examples[at]["input_ids"])
        self.size = size
        self.seed = seed
        self.epoch = 0

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def __len__(self) -> int:
        return len(self.order)

    def __iter__(self) -> Iterator[int]:
        generator = random.Random(f"{self.seed} {self.epoch}")
        # Starting elsewhere in each epoch gives an example other neighbours.
        shift = self.epoch % self.size
        order = self.order[shift:] + self.order[:shift]
        whole = len(order) - len(order) % self.size
        for start in generator.sample(range(0, whole, self.size), whole // self.size):
            yield from order[start : start + self.size]
        yield from order[whole:]
