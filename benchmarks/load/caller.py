"""One request at a time on a connection that is kept, as a game's server would send them."""

import http.client
import time
from typing import Any, NamedTuple, Self

import click
import orjson

from freecell.wire import Json


class Answer(NamedTuple):
    status: int
    body: Any
    milliseconds: float


class Caller:
    def __init__(self, port: int, address: str = "127.0.0.1", key: str | None = None) -> None:
        """`address` is the loopback address to call from."""
        self._connection = http.client.HTTPConnection("127.0.0.1", port, 60, (address, 0))
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def send(self, method: str, path: str, body: Json | None = None) -> Answer:
        data = None if body is None else orjson.dumps(body)
        started = time.perf_counter()
        self._connection.request(method, path, data, self._headers)
        response = self._connection.getresponse()
        text = response.read()
        milliseconds = (time.perf_counter() - started) * 1000
        return Answer(response.status, orjson.loads(text), milliseconds)

    def expect(self, status: int, method: str, path: str, body: Json | None = None) -> Answer:
        answer = self.send(method, path, body)
        if answer.status != status:
            raise click.ClickException(f"{method} {path}: {answer.status} {answer.body}")
        return answer

    def new_hint(self, body: Json) -> Answer:
        answer = self.expect(200, "POST", "/v1/hint", body)
        if answer.body["search"]["cached"]:
            raise click.ClickException(f"The hint for {body} took no search")
        return answer
