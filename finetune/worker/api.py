"""OpenAI's chat completions, as JSON in and JSON out."""

import json
import re
import secrets
import time
from typing import Any

from chat import Chat, Json
from events import InputError
from sequence import Completion, Request

# Silently ignoring these would give an answer to a different question.
ONLY_SUPPORTED_VALUES: dict[str, list[object]] = {
    "n": [1],
    "logprobs": [False],
    "logit_bias": [{}],
    "frequency_penalty": [0],
    "presence_penalty": [0],
    "response_format": [{"type": "text"}],
    "tool_choice": ["auto", "none"],
}
# What Hermes and Qwen, Mistral, and LLaMA write around the JSON of a call.
CALL_MARKERS = re.compile(r"</?tool_call>|\[TOOL_CALLS\]|<\|python_tag\|>")


class PromptTooLongError(InputError):
    pass


def number(body: Json, name: str, least: float, most: float, whole: bool = False) -> Any:
    value = body.get(name)
    kinds = (int,) if whole else (int, float)
    if value is not None and not (type(value) in kinds and least <= value <= most):
        kind = "a whole number" if whole else "a number"
        raise InputError(f"`{name}` must be {kind} from {least} to {most}.")
    return value


def offered_tools(body: Json) -> list[Json]:
    return [] if body.get("tool_choice") == "none" else body.get("tools") or []


def read_request(body: Any, chat: Chat) -> Request:
    if not (isinstance(body, dict) and isinstance(body.get("messages"), list) and body["messages"]):
        raise InputError("The body must be a JSON object with a list of `messages`.")
    for name, supported in ONLY_SUPPORTED_VALUES.items():
        if body.get(name) not in [None, *supported]:
            raise InputError(f"`{name}` can only be {' or '.join(map(json.dumps, supported))}.")
    stop = body.get("stop") or []
    stop = stop if isinstance(stop, list) else [stop]
    if not all(isinstance(text, str) and text for text in stop):
        raise InputError("`stop` must be text, or a list of texts.")
    try:
        tool_names(body)
        prompt = chat.prompt(body["messages"], offered_tools(body))
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"A message or a tool is not in OpenAI's layout: {error!r}") from error
    room = chat.context - len(prompt)
    if room < 1:
        raise PromptTooLongError(
            f"The prompt has {len(prompt)} tokens, and the model's context holds {chat.context}. "
            "Shorten it, or use a model with a longer context."
        )
    limits = [
        number(body, n, 1, 2**31, whole=True) for n in ("max_tokens", "max_completion_tokens")
    ]
    top_p = number(body, "top_p", 0, 1)
    return Request(
        prompt,
        max_tokens=min(filter(None, [room, *limits])),
        temperature=number(body, "temperature", 0, 2) or 0,
        top_p=1 if top_p is None else top_p,
        seed=number(body, "seed", -(2**63), 2**63 - 1, whole=True),
        stop=stop,
    )


def tool_names(body: Json) -> list[str]:
    return [tool["function"]["name"] for tool in offered_tools(body)]


def split_calls(text: str) -> tuple[str, list[Json]]:
    """Parts a reply into its prose and its calls. A reply with a broken call stays whole."""
    prose, calls, at = "", [], 0
    while (start := text.find("{", at)) >= 0:
        try:
            value, end = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError):
            return text, []
        arguments = value.get("arguments", value.get("parameters"))
        if not (isinstance(value.get("name"), str) and isinstance(arguments, dict)):
            return text, []
        function = {"name": value["name"], "arguments": json.dumps(arguments, ensure_ascii=False)}
        # Mistral's template accepts only nine letters or digits as an id.
        calls.append({"id": secrets.token_hex(5)[:9], "type": "function", "function": function})
        prose, at = prose + text[at:start], end
    prose = CALL_MARKERS.sub("", prose + text[at:]).strip(" \n[],;")
    return (prose, calls) if calls else (text, [])


def write_reply(body: Json, request: Request, completion: Completion, model: str) -> Json:
    message: Json = {"role": "assistant", "content": completion.text}
    finish_reason: str = completion.finish_reason
    if tool_names(body) and finish_reason == "stop":
        prose, calls = split_calls(completion.text)
        if calls:
            message |= {"content": prose or None, "tool_calls": calls}
            finish_reason = "tool_calls"
    return {
        "id": f"chatcmpl-{secrets.token_hex(12)}",
        "object": "chat.completion",
        "created": int(time.time()),
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {
            "prompt_tokens": len(request.prompt),
            "completion_tokens": completion.tokens,
            "total_tokens": len(request.prompt) + completion.tokens,
            "prompt_tokens_details": {"cached_tokens": completion.cached_tokens},
        },
    }


def as_event_stream(reply: Json) -> str:
    """For clients that ask for a stream: the whole reply, as its only chunk."""
    [choice] = reply["choices"]
    delta = dict(choice["message"])
    if "tool_calls" in delta:
        delta["tool_calls"] = [{"index": at, **call} for at, call in enumerate(delta["tool_calls"])]
    choices = [{"index": 0, "delta": delta, "finish_reason": choice["finish_reason"]}]
    chunk = {**reply, "object": "chat.completion.chunk", "choices": choices}
    return f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n"
