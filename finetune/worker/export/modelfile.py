"""The Modelfile with which Ollama loads an exported model."""

import re
from pathlib import Path

from jinja2.sandbox import SandboxedEnvironment

from common.templates import TURN_END, is_tool_template

# finetune/export.ts recognises our Modelfile by its first line.
HEAD = """# Written by tt export.
FROM ./model.gguf
PARAMETER temperature 0
# A call repeats the user's words, which Ollama's default penalty would discourage.
PARAMETER repeat_penalty 1
"""


def modelfile(chat_template: str) -> str:
    """Ollama can't read Jinja. For a template other than tt's, it has to choose one of its own."""
    if not is_tool_template(chat_template):
        return HEAD
    variables = SandboxedEnvironment().from_string(chat_template).make_module({"messages": []})
    limit = getattr(variables, "result_limit", None)
    values = {
        "IS_COMPACT": "true" if hasattr(variables, "tuned_lines") else "false",
        "TUNED_LINES": " ".join(map(go_string, ["", *getattr(variables, "tuned_lines", [])])),
        "TUNED_TOOLS": " ".join(map(go_string, ["", *getattr(variables, "tuned_tools", [])])),
        "END_OF_TURN": go_string(getattr(variables, "end_of_turn", TURN_END)),
        "RESULT_FORMAT": go_string(f"%.{limit}s" if limit else "%s"),
    }
    source = Path(__file__).with_name("chat_template.gotmpl").read_text(encoding="utf-8")
    template = re.sub("|".join(values), lambda name: values[name[0]], source)
    return f'{HEAD}TEMPLATE """{template}"""\n'


def go_string(text: str) -> str:
    """Quotes are escaped as bytes too, since three in a row would end the Modelfile's block."""
    escaped = re.sub(rb'[^ -~]|["\\]', lambda byte: b"\\x%02x" % byte[0][0], text.encode())
    return f'"{escaped.decode()}"'
