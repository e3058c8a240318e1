"""Training files to tokens. A row that cannot be trained as written is refused, never cut."""

import contextlib
import json
from collections import defaultdict
from collections.abc import Container, Iterator
from pathlib import Path

from common.chat import Chat, Json
from common.events import InputError
from common.templates import ToolUse

IGNORED = -100
LINES_NAMED = 20

Example = dict[str, list[int]]


def read_lines(files: list[str]) -> Iterator[tuple[str, int, str]]:
    """Each line that is not blank, after its file's name and its number."""
    for name in files:
        with Path(name).open(encoding="utf-8-sig") as file:
            yield from ((name, at, line) for at, line in enumerate(file, start=1) if line.strip())


def find_tool_use(files: list[str]) -> ToolUse:
    use = ToolUse()
    for _, _, line in read_lines(files):
        # `read_examples` reports a bad row, with its line number.
        with contextlib.suppress(InputError, ValueError, LookupError, TypeError, AttributeError):
            use.add(json.loads(line))
    return use


def supervised_examples(chat: Chat, row: Json) -> list[Example]:
    """Usually one example. A template that rewrites earlier turns needs one for each answer."""
    messages = row["messages"]
    examples: list[Example] = []
    for at, message in enumerate(messages):
        if message["role"] != "assistant" or message.get("weight") == 0:
            continue
        prompt, answer = chat.exchange(messages[:at], message, row.get("tools"))
        labels: list[int] = []
        if examples and prompt[: len(examples[-1]["input_ids"])] == examples[-1]["input_ids"]:
            labels = examples.pop()["labels"]
        labels += [IGNORED] * (len(prompt) - len(labels)) + answer
        examples.append({"input_ids": prompt + answer, "labels": labels})
    if not examples:
        raise InputError("no answer is trained. Add an assistant message whose weight is not 0.")
    return examples


def preference_examples(chat: Chat, row: Json) -> list[Example]:
    messages, tools = row["input"]["messages"], row["input"].get("tools")
    [preferred], [other] = row["preferred_output"], row["non_preferred_output"]
    prompt, chosen = chat.exchange(messages, preferred, tools)
    _, rejected = chat.exchange(messages, other, tools)
    return [{"prompt_ids": prompt, "chosen_ids": chosen, "rejected_ids": rejected}]


def length_of(example: Example) -> int:
    if "input_ids" in example:
        return len(example["input_ids"])
    return len(example["prompt_ids"]) + max(
        map(len, (example["chosen_ids"], example["rejected_ids"]))
    )


def as_supervised(example: Example) -> Example:
    """The example itself, or the preferred half of a pair."""
    if "input_ids" in example:
        return example
    prompt, answer = example["prompt_ids"], example["chosen_ids"]
    return {"input_ids": prompt + answer, "labels": [IGNORED] * len(prompt) + answer}


def answer_length(example: Example) -> int:
    return sum(label != IGNORED for label in as_supervised(example)["labels"])


def read_examples(
    chat: Chat, files: list[str], method: str, limit: int, skipped: Container[tuple[str, int]] = ()
) -> list[Example]:
    """`skipped` holds the files and line numbers of rows to leave out."""
    convert = preference_examples if method == "dpo" else supervised_examples
    examples: list[Example] = []
    faults: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, number, line in read_lines(files):
        if (name, number) in skipped:
            continue
        try:
            found = convert(chat, json.loads(line))
        except InputError as error:
            faults[name, str(error)].append(str(number))
            continue
        except (ValueError, KeyError, TypeError, AttributeError):
            fault = f"not a row for {method.upper()}. `tt validate` says what is wrong."
            faults[name, fault].append(str(number))
            continue
        if (length := max(map(length_of, found))) > limit:
            fault = (
                f"the answer would be cut at the limit of {limit} tokens. Shorten the row, "
                "or raise --max-length as far as the model's context allows."
            )
            faults[name, fault].append(f"{number} ({length} tokens)")
        examples += found
    if faults:
        raise InputError("\n".join(describe(*key, lines) for key, lines in faults.items()))
    return examples


def describe(file: str, fault: str, lines: list[str]) -> str:
    more = f" and {len(lines) - LINES_NAMED} more" if len(lines) > LINES_NAMED else ""
    noun = "lines" if len(lines) > 1 else "line"
    return f"{file}, {noun} {', '.join(lines[:LINES_NAMED])}{more}: {fault}"
