"""Commands and scripts that fail quickly, and with one kind of error."""

from functools import cache
from hashlib import sha1
from pathlib import Path
from typing import Any, Final, TypeAlias

import hiredis
from redis import ConnectionError as RedisConnectionError
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.client import PubSub
from redis.connection import ConnectionInterface
from redis.exceptions import NoScriptError
from redis.retry import Retry

from worker.errors import NewerFormatError, StoreUnavailableError
from worker.stores.format import FORMAT_VERSION

Argument: TypeAlias = str | bytes | int | float

PREFIX: Final = "freecell:"
PATIENCE_SECONDS: Final = 1.0


def client_options(patience_seconds: float = PATIENCE_SECONDS) -> dict[str, Any]:
    """By default, redis-py waits on a frozen server for ever and retries a dead one."""
    return {
        "socket_timeout": patience_seconds,
        "socket_connect_timeout": patience_seconds,
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
        "max_connections": 10_000,  # The threads are the limit.
    }


class Connection:
    def __init__(self, url: str) -> None:
        self._client = Redis.from_url(url, **client_options())
        self._format_known = False
        # A stored hint makes two calls, and redis-py's pool costs more than Redis does.
        self._links: list[ConnectionInterface] = []
        self._idle: list[ConnectionInterface] = []

    def call(self, *command: Argument) -> Any:
        """Redis's own reply to one command."""
        try:
            return self._send(*command)
        except RedisError as error:
            raise StoreUnavailableError(f"Redis: {error}") from error

    def script(self, name: str, *arguments: Argument) -> Any:
        """Run lua/`name`.lua, which takes all its arguments in ARGV."""
        source, digest = _load_script(name)
        try:
            return self.call("EVALSHA", digest, 0, *arguments)
        except StoreUnavailableError as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
        return self.call("EVAL", source, 0, *arguments)

    def subscriber(self) -> PubSub:
        return PubSub(self._client.connection_pool)

    def check(self) -> None:
        self._format_known = False
        self.call("PING")

    def close(self) -> None:
        for link in self._links:
            link.disconnect()  # type: ignore[no-untyped-call]
        self._client.close()

    def _send(self, *command: Argument) -> Any:
        # Checked here rather than at start-up only, since Redis may have been down then.
        if not self._format_known:
            self._check_format()
        try:
            link = self._idle.pop()
        except IndexError:
            link = self._client.connection_pool.make_connection()
            self._links.append(link)
        try:
            return _exchange(link, command)
        except RedisConnectionError:  # Redis may have closed the link while it was idle.
            return _exchange(link, command)
        finally:
            self._idle.append(link)

    def _check_format(self) -> None:
        version: Any = self._client.eval(
            _load_script("raise_format")[0].decode(), 0, FORMAT_VERSION
        )
        if version > FORMAT_VERSION:
            raise NewerFormatError("The data in Redis", version, FORMAT_VERSION)
        self._format_known = True


def _exchange(link: Any, command: Any) -> Any:
    """A link drops its socket on any failure, and connects again when it is next used."""
    link.send_packed_command([hiredis.pack_command(command)], check_health=False)
    return link.read_response()


def pairs(reply: list[bytes]) -> dict[str, bytes]:
    """A hash, which Redis sends as one flat list."""
    return {name.decode(): value for name, value in zip(reply[::2], reply[1::2], strict=True)}


@cache
def _load_script(name: str) -> tuple[bytes, str]:
    folder = Path(__file__).with_name("lua")
    source = (folder / "prelude.lua").read_bytes() + (folder / f"{name}.lua").read_bytes()
    return source, sha1(source, usedforsecurity=False).hexdigest()
