"""Checks before training that the server can parse answers written by the model's template."""

from common.capabilities import ANSWER, TOOL, USER, calling
from common.chat import Chat
from common.events import InputError
from common.replies import parse_reply


def check_read_back(chat: Chat) -> None:
    call = {"name": TOOL["function"]["name"], "arguments": {"query": "Reno"}}
    for answer, expected in [(ANSWER, (ANSWER["content"], [])), (calling("Reno"), ("", [call]))]:
        noted = {**answer, "content": f"<think>notes</think>{answer['content']}"}
        try:
            prompt, tokens = chat.exchange([USER], noted, [TOOL])
            reply = parse_reply(chat, prompt, tokens, [TOOL])
        except InputError as error:
            raise InputError(f"This model cannot be tuned as an assistant: {error}") from error
        if (reply["content"].strip(), reply["tool_calls"]) != expected:
            raise InputError(
                "This model cannot be tuned as an assistant: its chat template writes an answer as "
                f"{chat.decode(tokens)!r}, which tt cannot read back. Choose another model."
            )
