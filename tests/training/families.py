"""Each model family's real chat template, from TRL. As a script, it prints them as JSON."""

import json
from importlib.metadata import distribution

BAR = "\N{FULLWIDTH VERTICAL LINE}"
# A family's first token, then its stop tokens.
CHATML = (None, "<|im_end|>")
HARMONY = (None, "<|return|>", "<|call|>")
GEMMA = ("<bos>", "<eos>", "<end_of_turn>")
GEMMA_4 = ("<bos>", "<eos>", "<turn|>", "<|tool_response>")
MISTRAL = ("<s>", "</s>")
LLAMA = ("<|begin_of_text|>", "<|eot_id|>", "<|eom_id|>")
DEEPSEEK = (f"<{BAR}begin▁of▁sentence{BAR}>", f"<{BAR}end▁of▁sentence{BAR}>")

# The template, its marks, and what an assistant is trained with: the family's own template with
# notes, its own without them, or tt's.
FAMILIES = [
    ("qwen2_5", CHATML, "own"),
    ("qwen3", CHATML, "notes"),
    ("qwen3_thinking_2507", CHATML, "notes"),
    ("qwen3_5_think", CHATML, "notes"),
    ("qwen3_5_nothink", CHATML, "own"),
    ("qwen3_6", CHATML, "notes"),
    ("qwen3_coder", CHATML, "own"),
    ("gptoss", HARMONY, "notes"),
    ("gemma", GEMMA, "tt"),
    ("gemma3", GEMMA, "tt"),
    ("gemma4_v5", GEMMA_4, "notes"),
    ("gemma4_v10", GEMMA_4, "own"),
    ("deepseek_r1_distill", DEEPSEEK, "tt"),
    ("lfm2_2_5_v3", ("<|startoftext|>", "<|im_end|>"), "notes"),
    ("llama3", LLAMA, "tt"),
    ("llama3_2", LLAMA, "own"),
    ("mistral", MISTRAL, "tt"),
    ("mistral_v2", MISTRAL, "tt"),
    ("mistral_medium_3_5", MISTRAL, "notes"),
    ("like_mistral_small_3_2", MISTRAL, "notes"),
    ("like_nemo", MISTRAL, "own"),
]

# The habits of Mistral Nemo's template, which TRL lacks: it shows the system prompt only in a
# prompt, and refuses an empty answer and any id but one of nine characters.
LIKE_NEMO = (
    "{{ bos_token }}{% if tools %}[AVAILABLE_TOOLS]{{ tools | tojson }}{% endif %}"
    "{% for m in messages %}{% if m.role == 'user' %}[INST]"
    "{% if loop.last and messages[0].role == 'system' %}{{ messages[0].content }}{% endif %}"
    "{{ m.content }}[/INST]{% elif m.tool_calls %}[TOOL_CALLS][{% for c in m.tool_calls %}"
    "{% if c.id | length != 9 %}{{ raise_exception('Bad id') }}{% endif %}"
    '{{ (c.function | tojson)[:-1] }}, "id": "{{ c.id }}"}{{ "" if loop.last else ", " }}'
    "{% endfor %}]</s>{% elif m.role == 'assistant' %}"
    "{{ m.content or raise_exception('Empty') }}</s>"
    "{% elif m.role == 'tool' %}[TOOL_RESULTS]{{ m.content }}{% endif %}{% endfor %}"
)


def template_of(name):
    if name == "like_nemo":
        return LIKE_NEMO
    if name == "like_mistral_small_3_2":  # TRL lacks it. A call has an id of nine characters.
        call_id = "(tool.id if tool.id | length == 9 else raise_exception('Bad id'))"
        before, after = template_of("mistral_medium_3_5").split("name + '[ARGS]'")
        return f"{before}name + '[CALL_ID]' + {call_id} + '[ARGS]'{after}"
    file = distribution("trl").locate_file(f"trl/chat_templates/{name}.jinja")
    return file.read_text(encoding="utf-8")


if __name__ == "__main__":
    print(json.dumps([[name, template_of(name), marks, kind] for name, marks, kind in FAMILIES]))
