"""Serves a chat model on loopback, in OpenAI's format: `python main.py serve MODEL PORT`."""

import threading

from common.events import emit
from common.models import best_dtype, choose_device, load_chat, load_model
from serve.endpoint import Endpoint
from serve.engine import Engine
from serve.forward import BatchedForward, fastest_forward
from serve.tuned_tools import TunedTools


def main(name: str, port: str) -> None:
    endpoint = Endpoint(int(port), name)
    device = choose_device(None)
    emit("status", message=f"Loading {name}")
    chat = load_chat(name)
    forward = fastest_forward(load_model(name, device, best_dtype(device)))
    endpoint.engine = Engine(forward, chat)
    endpoint.tuned_tools = TunedTools(name)
    threading.Thread(target=endpoint.serve_forever, daemon=True).start()
    emit("listening", port=endpoint.server_port, batched=isinstance(forward, BatchedForward))
    endpoint.engine.run()
