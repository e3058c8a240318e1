"""Puts the base model's own tokenizer and config files beside its tuned weights.

Transformers rewrites these files when it saves, and drops some. Older versions of it, and
llama.cpp's converter, then read other settings or split text differently.
"""

import json
import shutil
from pathlib import Path

from transformers.utils import cached_file

from common.chat import Chat, Json

TOKENIZER_FILES = (
    "tokenizer.json",
    "tokenizer_config.json",
    "tokenizer.model",
    "spiece.model",
    "tekken.json",
    "vocab.json",
    "merges.txt",
    "added_tokens.json",
    "special_tokens_map.json",
)
CONFIG_FILES = (
    "config.json",
    "generation_config.json",
    "preprocessor_config.json",
    "processor_config.json",
    "video_preprocessor_config.json",
)


def read(file: Path) -> Json:
    return json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}


def update(file: Path, fields: Json) -> None:
    text = json.dumps(read(file) | fields, indent=2, ensure_ascii=False)
    file.write_text(text + "\n", encoding="utf-8")


def copy_base_files(model: str, chat: Chat, folder: Path) -> None:
    """Copies them into `folder`, changing only the chat template and the stop tokens."""
    chat.tokenizer.save_pretrained(folder)
    for name in TOKENIZER_FILES + CONFIG_FILES:
        source = cached_file(model, name, _raise_exceptions_for_missing_entries=False)
        if source and (
            name != "config.json" or config_fits(read(Path(source)), read(folder / name))
        ):
            shutil.copyfile(source, folder / name)

    # llama.cpp's converter prefers a template in this file to chat_template.jinja.
    if read(folder / "tokenizer_config.json").get("chat_template") not in (None, chat.template):
        update(folder / "tokenizer_config.json", {"chat_template": chat.template})
    declared = read(folder / "generation_config.json").get("eos_token_id")
    if set(declared if isinstance(declared, list) else [declared]) != chat.stop_tokens:
        update(folder / "generation_config.json", {"eos_token_id": sorted(chat.stop_tokens)})


def config_fits(base: Json, saved: Json) -> bool:
    """Whether the base config fits the saved weights, which may be dequantised or partial."""
    same_kind = base.get("model_type") == saved.get("model_type")
    return same_kind and ("quantization_config" in base) == ("quantization_config" in saved)
