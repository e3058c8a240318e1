"""Has a tiny model learn a few rows by heart, in tt's compact template: `overfit.py ROWS OUT`."""

import json
import sys
from pathlib import Path

import torch
from tiny_model import TOKENIZER, tiny_model

from common.models import load_chat
from common.templates import TOOLS_FILE, for_training
from train.examples import find_tool_use

rows, out = map(Path, sys.argv[1:])
use = find_tool_use([rows])
chat = for_training(load_chat(TOKENIZER), use, "compact")
examples = [
    chat.exchange(row["messages"][:-1], row["messages"][-1], row["tools"])
    for row in map(json.loads, rows.read_text().splitlines())
]
model = tiny_model(max_position_embeddings=4096)
model.requires_grad_(False)
optimizer = torch.optim.Adam(model.model.layers.requires_grad_().parameters(), lr=0.01)
for _ in range(60):
    for prompt, answer in examples:
        tokens = torch.tensor([prompt + answer[:-1]])
        logits = model(tokens, logits_to_keep=len(answer)).logits[0]
        torch.nn.functional.cross_entropy(logits, torch.tensor(answer)).backward()
    optimizer.step()
    optimizer.zero_grad()
model.save_pretrained(out)
chat.tokenizer.save_pretrained(out)
(out / TOOLS_FILE).write_text(json.dumps(use.fixed_tools))
