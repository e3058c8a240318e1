"""Serves a chat model on loopback, in OpenAI's format: `python serve.py MODEL PORT`."""

import sys
import threading

from events import emit, run


def serve(name: str, port: int) -> None:
    # Imported here so that a broken environment is reported like any other failure.
    from endpoint import Endpoint
    from engine import Engine
    from forward import BatchedForward, fastest_forward
    from models import best_dtype, choose_device, load_chat, load_model
    from tuned_tools import TunedTools

    endpoint = Endpoint(port, name)
    device = choose_device(None)
    emit("status", message=f"Loading {name}")
    chat = load_chat(name)
    forward = fastest_forward(load_model(name, device, best_dtype(device)))
    endpoint.engine = Engine(forward, chat)
    endpoint.tuned_tools = TunedTools(name)
    threading.Thread(target=endpoint.serve_forever, daemon=True).start()
    emit("listening", port=endpoint.server_port, batched=isinstance(forward, BatchedForward))
    endpoint.engine.run()


if __name__ == "__main__":
    run(lambda: serve(sys.argv[1], int(sys.argv[2])))
