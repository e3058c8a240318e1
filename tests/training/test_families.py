"""Each family's real chat template, from TRL, over SmolLM2's tokenizer with the family's marks."""

import copy
import functools
import json
import unittest

from families import FAMILIES, GEMMA, LIKE_NEMO, MISTRAL, template_of
from test_templates import ROW, TOOLS, system, trained_on
from test_training import CHAT, assistant, user

from common.chat import Chat
from common.events import InputError
from common.replies import parse_reply
from common.templates import is_tool_template, with_system_role
from train.read_back import check_read_back


@functools.cache
def with_marks(marks):
    tokenizer = copy.deepcopy(CHAT.tokenizer)
    tokenizer.add_tokens(list(filter(None, marks)), special_tokens=True)
    tokenizer.bos_token, tokenizer.eos_token = marks[:2]
    return Chat(tokenizer, frozenset(tokenizer.convert_tokens_to_ids(list(marks[1:]))), 4096)


def family(name, marks):
    return with_system_role(with_marks(marks).with_template(template_of(name)))


def every_family():
    return [(name, family(name, marks), kind) for name, marks, kind in FAMILIES]


def calls(*cities, **more):
    functions = [{"name": "Find", "arguments": json.dumps({"city": city})} for city in cities]
    made = [
        {"id": f"call_{at}", "type": "function", "function": f} for at, f in enumerate(functions)
    ]
    return assistant("<think>city: known</think>", tool_calls=made, **more)


RESULT = {"role": "tool", "tool_call_id": "call_0", "content": '{"rooms": 2}'}
CHAT_SO_FAR = [system("Be brief."), user("A room"), assistant("Where?"), user("In Zürich")]


def read_back(chat, messages, answer, tools=TOOLS):
    prompt, tokens = chat.exchange(messages, answer, tools)
    # The server loads the saved template alone, and knows nothing of how it was trained.
    served = Chat(chat.tokenizer, chat.stop_tokens, chat.context)
    assert served.prompt(messages, tools) == prompt
    return parse_reply(served, prompt, tokens, tools)


class Families(unittest.TestCase):
    def test_a_trained_question_call_or_reply_parses_back(self):
        for name, base, kind in every_family():
            with self.subTest(name):
                chat = trained_on([ROW], "compact", base)
                check_read_back(chat)
                self.assertEqual(is_tool_template(chat.template), kind == "tt")
                notes = "" if kind == "own" else "city: known"
                text = assistant("<think>city: known</think>Which day?")
                said = {"content": "Which day?", "reasoning_content": notes, "tool_calls": []}
                called = [{"name": "Find", "arguments": {"city": "Zürich"}}]
                self.assertEqual(read_back(chat, CHAT_SO_FAR, text), said)
                self.assertEqual(
                    read_back(chat, CHAT_SO_FAR, calls("Zürich")),
                    {**said, "content": "", "tool_calls": called},
                )
                earlier = {**calls("Zürich"), "content": None}
                reply = read_back(chat, [*CHAT_SO_FAR, earlier, RESULT], text)
                self.assertEqual(reply["content"], "Which day?")

    def test_an_answer_to_a_text_prompt_parses_back_under_the_family_s_own_template(self):
        for name, chat, _ in every_family():
            with self.subTest(name):
                self.assertIn("Be brief.", chat.decode(chat.prompt(CHAT_SO_FAR, None)))
                reply = read_back(chat, CHAT_SO_FAR, assistant("Yes. Which day?"), None)
                self.assertEqual(reply["content"].strip(), "Yes. Which day?")

    def test_several_calls_parse_back_or_are_refused_with_the_cause(self):
        for name, base, _ in every_family():
            with self.subTest(name):
                chat = trained_on([ROW], "compact", base)
                if name in ("gptoss", "llama3_2"):
                    with self.assertRaisesRegex(InputError, "only one call in a turn"):
                        chat.exchange(CHAT_SO_FAR, calls("A", "B"), TOOLS)
                else:
                    reply = read_back(chat, CHAT_SO_FAR, calls("A", "B"))
                    cities = [call["arguments"]["city"] for call in reply["tool_calls"]]
                    self.assertEqual(cities, ["A", "B"])

    def test_tt_s_template_keeps_a_family_s_first_and_last_token(self):
        chat = trained_on([ROW], "compact", family("gemma", GEMMA))
        prompt, answer = chat.exchange([user("Hi")], assistant("Hello"), TOOLS)
        self.assertRegex(chat.decode(prompt + answer), r"(?s)^<bos><\|im_start\|>user.*Hello<eos>$")

    def test_calls_that_no_parser_knows_are_refused_before_training(self):
        odd = LIKE_NEMO.replace("[TOOL_CALLS][", "DO ").replace("c.function | tojson", "c | string")
        chat = trained_on([ROW], "compact", family("like_nemo", MISTRAL).with_template(odd))
        with self.assertRaisesRegex(InputError, "cannot be tuned as an assistant"):
            check_read_back(chat)
