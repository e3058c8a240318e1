"""Messages to tokens. Training and serving both come through here, so they cannot disagree."""

import functools
import hashlib
import json
from dataclasses import dataclass
from typing import Any

from jinja2 import TemplateError

from events import InputError

Json = dict[str, Any]

TOOLS_FIX = "Use a model whose template supports tools, such as Qwen2.5, or write them as text."


@functools.cache
def one_of_each(token: int) -> int:
    """Millions of tokens then share a few thousand objects, in a fifth of the memory."""
    return token


@dataclass(frozen=True)
class Chat:
    tokenizer: Any
    stop_tokens: frozenset[int]
    context: int

    @property
    def template(self) -> str:
        return self.tokenizer.get_chat_template()

    @property
    def template_hash(self) -> str:
        return hashlib.sha256(self.template.encode()).hexdigest()

    def encode(self, text: str) -> list[int]:
        tokens = self.tokenizer.encode(text, add_special_tokens=False, verbose=False)
        return list(map(one_of_each, tokens))

    def decode(self, tokens: list[int]) -> str:
        return self.tokenizer.decode(tokens, clean_up_tokenization_spaces=False)

    def prompt(self, messages: list[Json], tools: list[Json] | None) -> list[int]:
        """The tokens after which the model writes its answer."""
        return self.encode(self._render(messages, tools, add_generation_prompt=True))

    def exchange(
        self, messages: list[Json], answer: Json, tools: list[Json] | None
    ) -> tuple[list[int], list[int]]:
        """The prompt exactly as it will be served, and the answer up to its stop token."""
        prompt = self.prompt(messages, tools)
        text = self._render([*messages, answer], tools, add_generation_prompt=False)
        whole = self.encode(text)
        if whole[: len(prompt)] == prompt:
            tokens = whole[len(prompt) :]
        else:
            # One token may span the boundary, as when an answer opens with a line break.
            tokens = self.encode(text[len(self.decode(prompt)) :])
            if self.decode(prompt + tokens) != text:
                raise InputError(
                    "the chat template writes the prompt one way for serving and another for "
                    "training. Use a model whose template only appends the answer."
                )
        if self.stop_tokens.intersection(self.encode(json.dumps(answer, ensure_ascii=False))):
            raise InputError("the answer spells out the model's stop token. Remove it.")
        end = next((at for at, token in enumerate(tokens) if token in self.stop_tokens), None)
        if end is None:
            raise InputError(
                "the chat template ends the answer without a stop token, so the tuned model would "
                "never stop. Add its end-of-turn token to eos_token_id in generation_config.json."
            )
        if end == 0:
            raise InputError("the answer is empty. Write one, or give the message weight 0.")
        return prompt, tokens[: end + 1]

    def _render(self, messages: list[Json], tools: list[Json] | None, **options: bool) -> str:
        def render(messages: list[Json], tools: list[Json] | None) -> str:
            try:
                return self.tokenizer.apply_chat_template(
                    messages, tools=tools or None, tokenize=False, **options
                )
            except (TemplateError, TypeError, ValueError, IndexError) as error:
                raise InputError(f"the chat template refuses these messages: {error}") from error

        messages = [for_template(message) for message in messages]
        text = render(messages, tools)
        # Templates ignore what they don't know, and the model would never see it.
        if tools and text == render(messages, None):
            raise InputError(f"the model's chat template drops `tools`. {TOOLS_FIX}")
        if any("tool_calls" in message for message in messages):
            without = [{k: v for k, v in each.items() if k != "tool_calls"} for each in messages]
            if text == render(without, tools):
                raise InputError(f"the model's chat template drops `tool_calls`. {TOOLS_FIX}")
        return text


def for_template(message: Json) -> Json:
    """From OpenAI's layout to the one that templates expect: plain text, arguments as objects."""
    content = message.get("content") or ""
    if isinstance(content, list):
        if any(part.get("type") != "text" for part in content):
            raise InputError("a message holds something other than text, which is not supported.")
        content = "".join(part["text"] for part in content)
    if not isinstance(content, str):
        raise InputError("a message's content must be text.")
    role = "system" if message["role"] == "developer" else message["role"]
    converted = {"role": role, "content": content}
    converted |= {key: message[key] for key in ("name", "tool_call_id") if message.get(key)}
    if calls := message.get("tool_calls"):
        converted["tool_calls"] = [with_parsed_arguments(call) for call in calls]
    return converted


def with_parsed_arguments(call: Json) -> Json:
    function = call["function"]
    if not isinstance(function["arguments"], str):
        return call
    try:
        return {**call, "function": {**function, "arguments": json.loads(function["arguments"])}}
    except ValueError as error:
        raise InputError(f"the arguments of {function['name']} are not JSON: {error}") from error
