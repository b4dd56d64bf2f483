"""A program's view of a room: the JSON routes over loopback."""

import contextlib
import http.client
import json
import socket
import threading
from typing import NamedTuple
from urllib.parse import urlsplit

import uvicorn
from starlette.applications import Starlette

from gtrank.rooms.routes import routes
from tests.markets import preset


class Answer(NamedTuple):
    status: int
    data: object
    headers: object


def call(address, method, path, body=None, secret=None, headers=()):
    """`body` is sent as JSON, unless it is bytes. A JSON answer is parsed."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    with contextlib.closing(http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        connection.request(
            method, path, data, dict(headers) | ({"Authorization": f"Bearer {secret}"} if secret else {})
        )
        response = connection.getresponse()
        content = response.read()
    is_json = response.headers.get_content_type() == "application/json"
    return Answer(response.status, json.loads(content) if is_json else content, response.headers)


class Room:
    """`ask` gives any answer; the other methods expect success and give its content."""

    def __init__(self, address, code, host=None):
        self.address, self.code, self.host = address, code, host

    @classmethod
    def open(cls, address, scenario=None, **options):
        answer = call(
            address, "POST", "/api/rooms", {"scenario": (scenario or preset("newsroom")).to_dict(), **options}
        )
        assert answer.status == 200, answer.data
        return cls(address, **answer.data)

    def ask(self, method, path="", body=None, secret=None):
        return call(self.address, method, f"/api/rooms/{self.code}{path}", body, secret)

    def do(self, method, path="", body=None, secret=None):
        answer = self.ask(method, path, body, secret)
        assert answer.status == 200, answer.data
        return answer.data

    def join(self, **body):
        return self.do("POST", "/players", body)["player"]

    def start(self, **body):
        return self.do("POST", "/rounds", body, self.host)["round"]

    def move(self, player, number, **body):
        return self.do("PUT", f"/rounds/{number}/move", body, player)

    def close(self, number):
        return self.do("POST", f"/rounds/{number}/close", None, self.host)

    def change(self, number, **body):
        return self.do("PATCH", f"/rounds/{number}", body, self.host)

    def view(self, secret=None):
        return self.do("GET", secret=secret)

    def export(self, name):
        return self.do("GET", f"/exports/{name}", secret=self.host)


class Clock:
    def __init__(self, now=1_800_000_000.0):
        self.now = now

    def __call__(self):
        return self.now


@contextlib.contextmanager
def serving(store, base=""):
    """The rooms' routes alone, on a store that `store()` gives. Yields the address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config = uvicorn.Config(Starlette(routes=routes(base, store)), log_level="warning", lifespan="off")
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = server.force_exit = True
            thread.join()
