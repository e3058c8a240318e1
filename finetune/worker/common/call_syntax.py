"""The markup of a model's notes and calls, inferred by rendering samples with its template."""

import functools
import re
from dataclasses import dataclass, replace

from common.chat import Chat, Json
from common.events import InputError

# Placeholders in the samples, chosen so that no template's own text contains them.
NAME, KEY, OTHER_KEY, CALL_ID = "tt_probe", "tt_key_a", "tt_key_b", "ttprobe00"
WORD, OTHER_WORD, NUMBER, OTHER_NUMBER = "tt_word_a", "tt_word_b", 70707, 80808
PROPERTIES = {key: {"type": "integer", "description": "A number."} for key in (KEY, OTHER_KEY)}
PARAMETERS = {"type": "object", "properties": PROPERTIES, "required": []}
FUNCTION = {"name": NAME, "description": "A sample.", "parameters": PARAMETERS}
SAMPLE_TOOLS = [{"type": "function", "function": FUNCTION}]
SAMPLE_ARGUMENTS = {KEY: NUMBER, OTHER_KEY: OTHER_NUMBER}

# What opens and closes notes: in gpt-oss, Gemma 4, Mistral, and all others.
NOTE_MARKERS = [
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant"),
    ("<|channel>thought", "<channel|>"),
    ("[THINK]", "[/THINK]"),
    ("<think>", "</think>"),
]
TAG = re.compile(r"<[^<>]+>|\[[A-Z_]+\]")


@dataclass(frozen=True)
class Notation:
    """The punctuation of an object and its values. The defaults are JSON's."""

    before_keys: str = '{"'
    after_key: str = '": '
    between_members: str = ', "'
    after_members: str = "}"
    # What follows every value, such as a closing tag.
    after_value: str = ""
    quotes: tuple[str, str] = ('"', '"')
    between_items: str = ", "

    @property
    def is_json(self) -> bool:
        return self.quotes == ('"', '"') and not self.after_value


@dataclass(frozen=True)
class CallEnding:
    """What follows a call's last value, or its name if it has no arguments."""

    last: str
    # Up to the next call's name. None if the template writes one call only.
    before_next: str | None


@dataclass(frozen=True)
class CallSyntax:
    before_name: str
    arguments: Notation
    nested: Notation
    with_arguments: CallEnding
    without_arguments: CallEnding
    stop: str

    @property
    def marker(self) -> str:
        """The text that marks the start of a call."""
        tag = TAG.match(self.before_name.lstrip())
        return tag[0] if tag else self.before_name.strip()


@functools.cache
def note_markers(chat: Chat) -> tuple[str, str]:
    return next((pair for pair in NOTE_MARKERS if pair[0] in chat.template), NOTE_MARKERS[-1])


def open_notes(chat: Chat, prompt: list[int]) -> bool:
    """Whether the prompt has opened the notes for the model, as thinking models' prompts do."""
    return chat.decode(prompt[-16:]).rstrip().endswith(note_markers(chat)[0])


def sample_answer(chat: Chat, answer: Json, tools: list[Json] | None) -> tuple[str, str]:
    """An answer as the model would write it, after any notes; and its stop token."""
    _, tokens = chat.exchange([{"role": "user", "content": "Hello"}], answer, tools)
    text = chat.decode(tokens[:-1]).rpartition(note_markers(chat)[1])[2]
    return text, chat.decode(tokens[-1:])


def sample_calls(chat: Chat, *arguments: Json) -> tuple[str, str]:
    calls = [
        {"id": CALL_ID, "type": "function", "function": {"name": NAME, "arguments": each}}
        for each in arguments
    ]
    answer = {"role": "assistant", "content": "", "tool_calls": calls}
    return sample_answer(chat, answer, SAMPLE_TOOLS)


def around(text: str, *parts: object) -> list[str]:
    """The text before, between and after `parts`, which it must hold in this order."""
    match = re.fullmatch("(.*?)".join(["", *map(str, parts), ""]), text, re.DOTALL)
    if not match:
        raise InputError("the model's chat template writes calls in a way that tt cannot follow.")
    return list(match.groups())


@functools.cache
def before_text(chat: Chat) -> str:
    """What opens a reply in words, such as gpt-oss's final channel. Usually nothing."""
    try:
        text, _ = sample_answer(chat, {"role": "assistant", "content": WORD}, None)
    except InputError:
        return ""  # A model that cannot be trained here may still be served.
    return text.partition(WORD)[0].strip()


@functools.cache
def call_syntax(chat: Chat) -> CallSyntax:
    text, stop = sample_calls(chat, SAMPLE_ARGUMENTS)
    before_name, before_keys, after_key, between, _, last = around(
        text, NAME, KEY, NUMBER, OTHER_KEY, OTHER_NUMBER
    )
    closing_tag = re.match(r"\s*</[^<>]+>", between)
    after_value = closing_tag[0] if closing_tag else ""

    def written(value: object) -> str:
        text = around(sample_calls(chat, {KEY: value})[0], KEY)[1]
        return text.removeprefix(after_key).removesuffix(last)

    def before_next(arguments: Json, final_part: object) -> str | None:
        try:
            text = around(sample_calls(chat, arguments, {})[0], final_part, NAME)[1]
        except InputError:
            return None
        return text.removeprefix(after_value) if arguments else text

    opening, closing = around(written(WORD), WORD)
    arguments = Notation(
        before_keys,
        after_key,
        between.removeprefix(after_value),
        "",
        after_value,
        (opening, closing),
    )
    start, colon, comma, _, end = around(
        written(SAMPLE_ARGUMENTS), KEY, NUMBER, OTHER_KEY, OTHER_NUMBER
    )
    first, middle, final = around(written([WORD, OTHER_WORD]), WORD, OTHER_WORD)
    quotes = first.removeprefix("["), final.removesuffix("]")
    nested = Notation(start, colon, comma, end, quotes=quotes)
    return CallSyntax(
        before_name,
        arguments,
        replace(nested, between_items=middle.removeprefix(quotes[1]).removesuffix(quotes[0])),
        CallEnding(last.removeprefix(after_value), before_next(SAMPLE_ARGUMENTS, OTHER_NUMBER)),
        CallEnding(around(sample_calls(chat, {})[0], NAME)[1], before_next({}, NAME)),
        stop,
    )
