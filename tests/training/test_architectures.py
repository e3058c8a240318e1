"""Whole runs on tiny random weights, for models that are more than a plain decoder."""

import json
import shutil
import tempfile
import unittest
from pathlib import Path
from unittest.mock import patch

import torch
from safetensors import safe_open
from test_serving import complete
from test_templates import ROW
from test_training import CHAT
from tiny_model import TOKENIZER, save_tiny_model
from transformers import AutoConfig, AutoModelForImageTextToText
from transformers.utils import cached_file

from common.events import InputError
from common.models import check_trainable, choose_device, load_chat, load_model
from common.templates import is_tool_template
from serve.forward import fastest_forward
from serve.sequence import Request
from train.job import Job
from train.main import train

SIZES = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2}
TEXT = {
    **SIZES,
    "vocab_size": 49152,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "head_dim": 16,
    "eos_token_id": 2,
}
VISION = {**SIZES, "num_attention_heads": 2, "image_size": 28, "patch_size": 14}


def save_vision_model(folder, kind):
    text = {**TEXT, "model_type": {"gemma3": "gemma3_text", "mistral3": "ministral3"}[kind]}
    more = {"mm_tokens_per_image": 4} if kind == "gemma3" else {}
    config = AutoConfig.for_model(kind, text_config=text, vision_config=dict(VISION), **more)
    AutoModelForImageTextToText.from_config(config).save_pretrained(folder)
    CHAT.tokenizer.save_pretrained(folder)
    Path(folder, "preprocessor_config.json").write_text('{"do_resize": true}')


class Runs(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.base, self.out = self.folder / "base", self.folder / "out"
        self.emit = self.enterContext(patch("train.main.emit"))
        self.enterContext(patch("train.monitor.emit"))
        self.enterContext(patch.dict("os.environ"))

    def train(self, device="cpu"):
        rows = self.folder / "rows.jsonl"
        rows.write_text(f"{json.dumps(ROW)}\n" * 4)
        settings = {"max_examples": 6, "batch_size": 2, "assistant_style": "compact"}
        train(Job(str(self.base), [str(rows)], str(self.out), device=device, **settings))

    def same_bytes(self, name):
        return (self.base / name).read_bytes() == (self.out / "merged" / name).read_bytes()

    def test_a_model_with_a_vision_tower_trains_its_text_layers_and_serves(self):
        for kind in ["gemma3", "mistral3"]:
            with self.subTest(kind):
                save_vision_model(self.base, kind)
                self.train()
                with safe_open(self.out / "adapter/adapter_model.safetensors", "pt") as file:
                    names = file.keys()
                self.assertEqual(len(names), 2 * 7 * TEXT["num_hidden_layers"])
                self.assertTrue(all(".language_model." in name for name in names))
                self.assertTrue(self.same_bytes("config.json"))
                self.assertTrue(self.same_bytes("preprocessor_config.json"))
                merged = str(self.out / "merged")
                forward = fastest_forward(load_model(merged, "cpu", torch.float32))
                request = Request(load_chat(merged).prompt(ROW["messages"][:2], None), 3)
                [completion] = complete(forward, [request])
                self.assertEqual(len(completion.tokens), 3)

    def test_merged_weights_keep_the_base_model_s_files_but_for_the_template(self):
        save_tiny_model(self.base)
        (self.base / "chat_template.jinja").unlink()
        names = ["tokenizer.json", "tokenizer_config.json", "merges.txt", "vocab.json"]
        for name in names:
            shutil.copyfile(cached_file(TOKENIZER, name), self.base / name)
        self.train()
        for name in {*names, "config.json", "generation_config.json"} - {"tokenizer_config.json"}:
            self.assertTrue(self.same_bytes(name), name)
        before, after = (
            json.loads((folder / "tokenizer_config.json").read_text(encoding="utf-8"))
            for folder in (self.base, self.out / "merged")
        )
        template = load_chat(str(self.out / "merged")).template
        self.assertTrue(is_tool_template(template))
        self.assertEqual(after, {**before, "chat_template": template})
        self.assertEqual(json.loads((self.out / "merged/tools.json").read_text()), ROW["tools"])
        self.assertEqual(json.loads((self.out / "training.json").read_text())["examplesSeen"], 6)

    def test_a_folder_with_only_an_adapter_loads_over_its_base_model(self):
        save_tiny_model(self.base, template=None)
        self.train()
        folders = [str(self.out / name) for name in ("adapter", "merged")]
        self.assertEqual(*(load_chat(folder).template for folder in folders))
        weights = (load_model(folder, "cpu", torch.float32).state_dict() for folder in folders)
        torch.testing.assert_close(*weights)

    def test_what_cannot_be_trained_is_refused_from_its_config(self):
        in_fp8 = AutoConfig.for_model("mistral3", quantization_config={"quant_method": "fp8"})
        for config, cause in [(in_fp8, "FP8.*BF16"), (AutoConfig.for_model("t5"), "is a t5 model")]:
            config.save_pretrained(self.base)
            with self.assertRaisesRegex(InputError, cause):
                check_trainable(str(self.base))

    @patch("torch.backends.mps.is_available", lambda: False)
    @patch("torch.cuda.is_available", lambda: False)
    @patch("torch.cuda.init", side_effect=RuntimeError("The driver is too old."))
    def test_a_gpu_that_pytorch_cannot_use_is_never_passed_over_in_silence(self, _):
        with self.assertRaisesRegex(InputError, "meant for cuda.*driver is too old"):
            choose_device("cuda")
        save_tiny_model(self.base)
        with patch("common.models.has_nvidia_gpu", lambda: True):
            self.train(device=None)
        [warning] = [call for call in self.emit.call_args_list if call.args == ("warning",)]
        self.assertRegex(warning.kwargs["message"], "Training on the CPU.*driver is too old")
