"""Commands and scripts that fail quickly, and with one kind of error."""

from contextlib import suppress
from functools import cache
from hashlib import sha1
from pathlib import Path
from typing import Any, Final, TypeAlias

import hiredis
from redis import ConnectionError as RedisConnectionError
from redis import ConnectionPool, RedisError, ResponseError
from redis.backoff import NoBackoff
from redis.client import PubSub
from redis.exceptions import AuthenticationError, ClusterError, NoPermissionError, NoScriptError
from redis.retry import Retry

from worker.errors import NewerFormatError, StoreUnavailableError, UnfitStoreError
from worker.process.redis_url import read_redis_url
from worker.stores.format import FORMAT_VERSION

Argument: TypeAlias = str | bytes | int | float

PREFIX: Final = "freecell:"
PATIENCE_SECONDS: Final = 1.0


class Connection:
    def __init__(self, url: str) -> None:
        # By default, redis-py waits on a frozen server for ever and retries a dead one.
        patient = {"socket_timeout": PATIENCE_SECONDS, "socket_connect_timeout": PATIENCE_SECONDS}
        fixed = {"retry": Retry(NoBackoff(), 0), "protocol": 2, "max_connections": 2**31}
        options: dict[str, Any] = patient | read_redis_url(url) | fixed
        self._pool = ConnectionPool(**options)
        self._format_known = False
        # A stored hint makes two calls, and redis-py's pool costs more than Redis does.
        self._idle: list[Any] = []
        self.generation = 0  # It rises when the address may lead to another server.

    def call(self, *command: Argument) -> Any:
        """Redis's own reply to one command."""
        try:
            # Checked here rather than at start-up only, since Redis may have been down then.
            if not self._format_known:
                self.stamp_format()
            return self._send(command)
        except RedisError as error:
            raise _explained(error, command[0]) from error

    def script(self, name: str, *arguments: Argument) -> Any:
        """Run lua/`name`.lua, which takes all its arguments in ARGV."""
        source, digest = _load_script(name)
        try:
            return self.call("EVALSHA", digest, 0, *arguments)
        except StoreUnavailableError as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
        return self.call("EVAL", source, 0, *arguments)

    def info(self, section: str) -> dict[str, str]:
        lines = self.call("INFO", section).decode().splitlines()
        return dict(line.partition(":")[::2] for line in lines)

    def stamp_format(self) -> None:
        self._format_known = False
        try:
            version = self._send(("EVAL", _load_script("raise_format")[0], 0, FORMAT_VERSION))
        except RedisError as error:
            raise _explained(error, "EVAL") from error
        if version > FORMAT_VERSION:
            raise NewerFormatError("The data in Redis", version, FORMAT_VERSION)
        self._format_known = True

    def subscriber(self) -> PubSub:
        return PubSub(self._pool)

    def close(self) -> None:
        self._drop_idle_links()
        self._pool.disconnect()

    def _send(self, command: tuple[Argument, ...]) -> Any:
        try:
            link = self._idle.pop()
        except IndexError:
            link = self._pool.make_connection()
        try:
            return _exchange(link, command)
        except RedisConnectionError:  # Redis may have closed the link while it was idle.
            return _exchange(link, command)
        except ResponseError as error:
            if "read only replica" not in str(error) and "read-only" not in str(error):
                raise
            # After a failover, only a new link reaches the new primary. Nothing was written.
            self.generation += 1
            link.disconnect()
            self._drop_idle_links()
            return _exchange(link, command)
        finally:
            self._idle.append(link)

    def _drop_idle_links(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().disconnect()


def _exchange(link: Any, command: Any) -> Any:
    """A link drops its socket on any failure, and connects again when it is next used."""
    link.send_packed_command([hiredis.pack_command(command)], check_health=False)
    return link.read_response()


def _explained(error: RedisError, command: Argument) -> StoreUnavailableError:
    if isinstance(error, AuthenticationError):
        return UnfitStoreError(f"Redis refuses the user or password in FREECELL_REDIS_URL: {error}")
    if isinstance(error, NoPermissionError) or "user executing the script" in str(error):
        return UnfitStoreError(f"The Redis user lacks a permission for {command!s}: {error}")
    if isinstance(error, ClusterError) or "cluster" in str(error).lower():
        return UnfitStoreError("Redis runs in cluster mode, and the service needs a standalone one")
    if "DB index" in str(error) or "unknown command" in str(error):
        return UnfitStoreError(f"Redis cannot serve FREECELL_REDIS_URL: {error}")
    return StoreUnavailableError(f"Redis: {error}")


def pairs(reply: list[bytes]) -> dict[str, bytes]:
    """A hash, which Redis sends as one flat list."""
    return {name.decode(): value for name, value in zip(reply[::2], reply[1::2], strict=True)}


@cache
def _load_script(name: str) -> tuple[bytes, str]:
    folder = Path(__file__).with_name("lua")
    source = (folder / "prelude.lua").read_bytes() + (folder / f"{name}.lua").read_bytes()
    return source, sha1(source, usedforsecurity=False).hexdigest()
