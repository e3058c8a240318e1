"""Parses a model's output into notes, text and tool calls while it streams."""

import contextlib
import functools
import re
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, Literal

from transformers.utils.chat_parsing import ResponseParser, parse_response
from trl import chat_template_utils

from common.call_syntax import (
    CALL_ID,
    NAME,
    SAMPLE_ARGUMENTS,
    SAMPLE_TOOLS,
    CallSyntax,
    before_text,
    call_syntax,
    note_markers,
    open_notes,
    sample_calls,
)
from common.chat import Chat, Json
from common.events import InputError

# A piece of notes or of words, a whole call ({"name", "arguments"}), or why a call is unreadable.
Part = tuple[Literal["reasoning_content", "content", "call", "fault"], Any]

# The `tool_calls` field of the response schema for tt's own template.
OWN_CALL_FIELD = {
    "open": "<tool_call>",
    # Only after the call's last brace, since an argument may quote the tag.
    "close_pattern": r"(?<=\}\s*)</tool_call>",
    "repeats": True,
    "content": "json",
    "transform": {"type": "function", "function": "{content}"},
}


def json_call_field(syntax: CallSyntax) -> Json:
    """For any other template that writes a name and then JSON, as Mistral's do."""

    def pattern(text: str) -> str:
        return re.escape(text).replace(CALL_ID, r"\w{9}")

    ending = syntax.with_arguments
    before_json = pattern(syntax.arguments.before_keys.rpartition("{")[0])
    starts = [pattern(syntax.before_name.lstrip())]
    ends = [pattern(ending.last.removeprefix("}") + syntax.stop)]
    if ending.before_next:
        starts.append(pattern(ending.before_next.removeprefix("}")))
        ends.append(rf"(?={starts[-1]}[\w.-]+{before_json})")
    return {
        "repeats": True,
        "content": "json",
        "open_pattern": rf"(?:{'|'.join(starts)})(?P<name>[\w.-]+){before_json}",
        "close_pattern": rf"(?<=\}})(?:{'|'.join(ends)})",
        "transform": {"type": "function", "function": {"name": "{name}", "arguments": "{content}"}},
    }


def known_call_fields(chat: Chat) -> Iterator[Json]:
    """Candidates, likeliest first. TRL matches only an exact template, and those often change."""
    with contextlib.suppress(ValueError, KeyError):
        tokenizer: Any = SimpleNamespace(chat_template=chat.template)
        template = chat_template_utils.add_response_schema(tokenizer).response_template
        yield template["fields"]["tool_calls"]
    yield OWN_CALL_FIELD
    yield json_call_field(call_syntax(chat))
    for name, schema in vars(chat_template_utils).items():
        is_schema = name.endswith("_template") and isinstance(schema, dict)
        if is_schema and "tool_calls" in schema["fields"]:
            yield schema["fields"]["tool_calls"]


@functools.cache
def call_field(chat: Chat) -> Json:
    """The first schema that reads back a call as the model's own template wrote it."""
    text = "".join(sample_calls(chat, SAMPLE_ARGUMENTS))
    expected = [{"name": NAME, "arguments": SAMPLE_ARGUMENTS}]
    for field in known_call_fields(chat):
        schema = {"start_anchor": "\0", "fields": {"tool_calls": field}}
        with contextlib.suppress(ValueError, KeyError, TypeError):
            calls = parse_response(text, schema, prefix="", tools=SAMPLE_TOOLS)["tool_calls"]
            if [call["function"] for call in calls] == expected:
                return field
    raise InputError("the model's chat template writes calls in a way that tt cannot read back.")


@functools.cache
def response_schema(chat: Chat, has_tools: bool) -> Json:
    """Uses the family's schema for calls only, since some of TRL's schemas cannot stream text."""
    opening, closing = note_markers(chat)
    fields: Json = {
        "reasoning_content": {
            "open_pattern": rf"\A\s*(?:{re.escape(opening)}|<think>)\s*",
            "close_pattern": rf"\s*(?:{re.escape(closing)}|</think>)\s*",
        },
        "content": {},
    }
    if lead := before_text(chat):
        fields["content"]["open"] = lead
    if has_tools:
        fields["tool_calls"] = call_field(chat)
        fields["content"]["close"] = call_syntax(chat).stop
    return {"start_anchor": "\0", "fields": fields}


class ReplyReader:
    """Text that may turn out to be markup is held back until the next piece settles it."""

    def __init__(self, chat: Chat, prompt: list[int], tools: list[Json] | None) -> None:
        opening, closing = note_markers(chat)
        self.parser = ResponseParser(response_schema(chat, bool(tools)), prefix="", tools=tools)
        self.markers = [opening, closing, *([call_syntax(chat).marker] if tools else [])]
        # Some schemas find the end of a call by the stop token.
        self.stop = call_syntax(chat).stop if tools else ""
        self.spaces = ""
        self.has_called = self.is_broken = False
        if open_notes(chat, prompt):
            self.parser.feed(opening)

    def read(self, text: str) -> list[Part]:
        if self.is_broken:
            return []
        try:
            return self.parts_of(self.parser.feed(text))
        except ValueError as error:
            return self.broken(error)

    def finish(self, is_whole: bool) -> list[Part]:
        """If the reply was cut off, drops its unfinished call and any partial marker."""
        parts = self.read(self.stop) if is_whole else []
        if self.is_broken:
            return parts
        try:
            _, events = self.parser.finalize()
        except ValueError as error:
            return parts + self.broken(error) if is_whole else parts
        if not is_whole:
            events = [self.cut(event) for event in events if event["type"] == "region_chunk"]
        parts += self.parts_of(events)
        return [*parts, ("content", self.spaces)] if self.spaces and not self.has_called else parts

    def cut(self, event: Json) -> Json:
        text = event["text"]
        bare = text.strip()
        is_markup = bare and any(m.startswith(bare) or m in bare for m in self.markers)
        return {**event, "text": "" if is_markup else text}

    def broken(self, error: ValueError) -> list[Part]:
        self.is_broken = True
        return [("fault", f"a call is unreadable: {str(error).splitlines()[0]}")]

    def parts_of(self, events: list[Json]) -> list[Part]:
        parts: list[Part] = []
        for event in events:
            kind = event["type"], event["field"]
            if kind == ("region_close", "tool_calls"):
                self.has_called = True
                parts.append(("call", event["value"]["function"]))
            elif kind == ("region_chunk", "reasoning_content"):
                parts.append(("reasoning_content", event["text"]))
            elif kind == ("region_chunk", "content"):
                # Trailing white space is held back, and dropped if only a call follows.
                text = self.spaces + event["text"]
                self.spaces = text[len(text.rstrip()) :]
                parts.append(("content", text.rstrip()))
        return [part for part in parts if part[1] != ""]


def parse_reply(
    chat: Chat, prompt: list[int], answer: list[int], tools: list[Json] | None = None
) -> Json:
    """Reads a finished answer. Its calls are {"name", "arguments"}, not yet checked."""
    reader = ReplyReader(chat, prompt, tools)
    is_whole = bool(answer) and answer[-1] in chat.stop_tokens
    parts = reader.read(chat.decode(answer[:-1] if is_whole else answer)) + reader.finish(is_whole)
    return {
        "content": "".join(value for kind, value in parts if kind == "content"),
        "reasoning_content": "".join(value for kind, value in parts if kind == "reasoning_content"),
        "tool_calls": [value for kind, value in parts if kind == "call"],
    }
