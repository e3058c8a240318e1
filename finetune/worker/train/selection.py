"""Which of an assistant's rows are trained on, and in what order."""

import json
import random
from collections.abc import Iterator

from train.examples import Example, read_lines

# How tt's generator opens a plain reply, such as "You're welcome."
REPLY_NOTES = "<think>reply</think>"
REPLY_SHARE = 0.1


def surplus_replies(files: list[str], wanted: int, seed: int) -> set[tuple[str, int]]:
    """The files and lines to leave out when there are more rows than a run will train on.

    Plain replies are many and quickly learnt, so questions and calls are kept instead.
    """
    replies, others = [], 0
    for name, number, line in read_lines(files):
        if is_reply(line):
            replies.append((name, number))
        else:
            others += 1
    kept = max(round(others * REPLY_SHARE / (1 - REPLY_SHARE)), wanted - others)
    return set(random.Random(seed).sample(replies, max(len(replies) - kept, 0)))


def is_reply(line: str) -> bool:
    try:
        return json.loads(line)["messages"][-1]["content"].startswith(REPLY_NOTES)
    except (ValueError, LookupError, TypeError, AttributeError):
        return False


class NeighbourSampler:
    """Shuffles small groups of examples with a common prefix, so that a batch computes it once.

    Such prefixes are long, because each row repeats the earlier turns of its conversation.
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
        # The offset groups the examples differently in each epoch.
        shift = self.epoch % self.size
        order = self.order[shift:] + self.order[:shift]
        whole = len(order) - len(order) % self.size
        for start in generator.sample(range(0, whole, self.size), whole // self.size):
            yield from order[start : start + self.size]
        yield from order[whole:]
