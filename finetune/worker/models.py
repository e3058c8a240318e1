"""Choosing a device, and loading a model onto it."""

import contextlib
from collections.abc import Iterator
from typing import Any

import torch
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoTokenizer,
    BitsAndBytesConfig,
    GenerationConfig,
)

from chat import Chat
from events import InputError
from templates import with_system_role


def choose_device(wanted: str | None) -> str:
    present = {
        "cuda": torch.cuda.is_available(),
        "mps": torch.backends.mps.is_available(),
        "cpu": True,
    }
    if wanted and not present.get(wanted):
        raise InputError(f"PyTorch finds no {wanted} device here. Leave --device out.")
    return wanted or next(name for name in present if present[name])


def best_dtype(device: str) -> torch.dtype:
    """To load in. A CPU that is quicker in 16 bits goes over to them later, for the heavy work."""
    if device == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False):
        return torch.bfloat16
    return torch.float32


@contextlib.contextmanager
def explaining_load_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = str(error).strip().split("\n")[0]
        raise InputError(
            f"Cannot load the model {name}: {cause}\nGive a Hugging Face repository or a folder of "
            "weights. For a gated or private one, accept its licence and set HF_TOKEN."
        ) from error


def load_chat(name: str) -> Chat:
    """Loads all but the weights, so that faulty data is refused before a large download."""
    with explaining_load_errors(name):
        config = AutoConfig.from_pretrained(name).get_text_config()
        tokenizer = AutoTokenizer.from_pretrained(name)
    if not tokenizer.chat_template:
        raise InputError(f"{name} has no chat template. Use its instruct or chat variant.")
    try:
        declared = GenerationConfig.from_pretrained(name).eos_token_id
    except OSError:
        declared = getattr(config, "eos_token_id", None)
    stops = {tokenizer.eos_token_id, *(declared if isinstance(declared, list) else [declared])}
    chat = Chat(
        tokenizer,
        stop_tokens=frozenset(token for token in stops if token is not None),
        context=getattr(config, "max_position_embeddings", None) or tokenizer.model_max_length,
    )
    return with_system_role(chat)


def load_model(name: str, device: str, dtype: torch.dtype, four_bit: bool = False) -> Any:
    options: dict[str, Any] = {"dtype": dtype}
    if four_bit:
        options["quantization_config"] = BitsAndBytesConfig(
            load_in_4bit=True,
            bnb_4bit_quant_type="nf4",
            bnb_4bit_use_double_quant=True,
            bnb_4bit_compute_dtype=dtype,
        )
    if device != "cpu":
        options["device_map"] = {"": torch.cuda.current_device() if device == "cuda" else device}
    with explaining_load_errors(name):
        return AutoModelForCausalLM.from_pretrained(name, **options)
