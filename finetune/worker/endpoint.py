"""The HTTP side of the server: a thread for each connection, on loopback only."""

import concurrent.futures
import json
import select
import socket
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import api
from engine import Engine
from events import InputError
from sequence import Completion

LARGEST_BODY = 8 * 2**20
LOOPBACK_NAMES = ("127.0.0.1", "localhost")


class Endpoint(ThreadingHTTPServer):
    request_queue_size = 256
    engine: Engine

    def __init__(self, port: int, model: str) -> None:
        self.model = model
        try:
            super().__init__(("127.0.0.1", port), Handler)
        except OSError as error:
            message = f"Cannot listen on port {port}: {error.strerror}. Choose another --port."
            raise InputError(message) from error


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Endpoint

    def do_GET(self) -> None:
        if self.accepts("/v1/models"):
            model = {"id": self.server.model, "object": "model", "created": 0, "owned_by": "local"}
            self.reply(200, json.dumps({"object": "list", "data": [model]}))

    def do_POST(self) -> None:
        if not self.accepts("/v1/chat/completions"):
            return
        try:
            self.complete(self.read_body())
        except api.PromptTooLongError as error:
            self.refuse(400, str(error), code="context_length_exceeded")
        except InputError as error:
            self.refuse(400, str(error))
        except ConnectionError:
            self.close_connection = True
        except Exception as error:
            self.refuse(500, f"{type(error).__name__}: {error}")

    def accepts(self, path: str) -> bool:
        # A web page can point a name of its own at loopback, but cannot hide that name.
        if self.headers.get("Host", "").split(":")[0].lower() not in LOOPBACK_NAMES:
            self.refuse(403, "This server answers only as 127.0.0.1 or localhost.")
        elif self.path.split("?")[0] != path:
            self.refuse(404, "The routes are POST /v1/chat/completions and GET /v1/models.")
        else:
            return True
        return False

    def read_body(self) -> Any:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) > LARGEST_BODY:
            raise InputError(f"A request needs a Content-Length of at most {LARGEST_BODY} bytes.")
        try:
            return json.loads(self.rfile.read(int(length)))
        except (ValueError, RecursionError) as error:
            raise InputError(f"The body is not JSON: {error}") from error

    def complete(self, body: Any) -> None:
        engine = self.server.engine
        request = api.read_request(body, engine.chat)
        completion = self.wait_for(engine.submit(request))
        reply = api.write_reply(body, request, completion, self.server.model)
        if body.get("stream"):
            self.reply(200, api.as_event_stream(reply), "text/event-stream")
        else:
            self.reply(200, json.dumps(reply))

    def wait_for(self, result: concurrent.futures.Future[Completion]) -> Completion:
        """Gives the request up if the client does, so that it stops slowing the others."""
        try:
            while not concurrent.futures.wait([result], timeout=1).done:
                readable, _, _ = select.select([self.connection], [], [], 0)
                if readable and not self.connection.recv(1, socket.MSG_PEEK):
                    raise ConnectionAbortedError
            return result.result()
        finally:
            result.cancel()

    def refuse(self, status: int, message: str, code: str | None = None) -> None:
        kind = "server_error" if status >= 500 else "invalid_request_error"
        self.close_connection = True  # The body may be unread.
        self.reply(status, json.dumps({"error": {"message": message, "type": kind, "code": code}}))

    def reply(self, status: int, text: str, content_type: str = "application/json") -> None:
        data = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(data)))
        if self.close_connection:
            self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        """Standard error is kept for failures."""
