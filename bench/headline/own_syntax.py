"""Gives SmolLM2 a template with its own call syntax: `python own_syntax.py REPOSITORY OUT`.

OUT/lines shows worked examples as lines of the system prompt, and OUT/turns as turns of the chat.
"""

import sys
from pathlib import Path

from huggingface_hub import snapshot_download

TEMPLATE = Path(__file__).with_suffix(".jinja").read_text(encoding="utf-8")
HEADERS = {"lines": "", "turns": "{%- set examples_as_turns = true -%}\n"}


def main(repository: str, out: str) -> None:
    wanted = ["*.json", "*.safetensors", "merges.txt"]
    weights = Path(snapshot_download(repository, allow_patterns=wanted, ignore_patterns="*/*"))
    for name, header in HEADERS.items():
        folder = Path(out, name)
        folder.mkdir(parents=True, exist_ok=True)
        for file in weights.iterdir():
            (folder / file.name).unlink(missing_ok=True)
            (folder / file.name).symlink_to(file)
        (folder / "chat_template.jinja").write_text(header + TEMPLATE, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
