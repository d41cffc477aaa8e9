"""The Redis client. Its commands fail quickly, and always with `StoreUnavailableError`."""

from pathlib import Path
from typing import Any, Final, TypeAlias

from redis import ConnectionPool, ReadOnlyError, Redis, RedisError, ResponseError
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, ClusterError, NoPermissionError, NoScriptError
from redis.retry import Retry

from worker.errors import NewerFormatError, StoreUnavailableError, UnusableStoreError
from worker.process.redis_url import read_redis_url
from worker.stores.format import FORMAT_VERSION

Argument: TypeAlias = str | bytes | int | float

PREFIX: Final = "freecell:"
TIMEOUT_SECONDS: Final = 1.0
SCRIPTS: Final = Path(__file__).with_name("lua")


class Client(Redis):
    """redis-py's client, which also checks the stored format and follows a failover."""

    def __init__(self, url: str) -> None:
        # By default, redis-py waits for a frozen server for ever, and retries a dead one.
        timeouts = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}
        fixed = {"retry": Retry(NoBackoff(), 0), "protocol": 2, "max_connections": 2**31}
        options: dict[str, Any] = timeouts | read_redis_url(url) | fixed
        super().__init__(connection_pool=ConnectionPool(**options))
        self.auto_close_connection_pool = True
        prelude = (SCRIPTS / "prelude.lua").read_bytes()
        self._scripts = {
            path.stem: self.register_script(prelude + path.read_bytes())
            for path in SCRIPTS.glob("*.lua")
        }
        self._format_checked = False
        self.failovers = 0  # How often the address has turned out to lead to a replica.

    def execute_command(self, *command: Any, **options: Any) -> Any:
        # Redis may have been down at start-up, so the first command that reaches it checks.
        if not self._format_checked:
            self.upgrade_format()
        return self._send(*command, **options)

    def script(self, name: str, *arguments: Argument) -> Any:
        """Run lua/`name`.lua, which takes all its arguments in ARGV."""
        return self._scripts[name](args=arguments)

    def upgrade_format(self) -> None:
        """Bring older data up to this release's format, or raise `NewerFormatError`."""
        self._format_checked = False
        version = self._send("EVAL", self._scripts["upgrade"].script, 0, FORMAT_VERSION)
        if version > FORMAT_VERSION:
            raise NewerFormatError("The data in Redis", version, FORMAT_VERSION)
        self._format_checked = True

    def _send(self, *command: Any, **options: Any) -> Any:
        send: Any = super().execute_command
        try:
            try:
                return send(*command, **options)
            except ResponseError as error:
                if not _is_from_a_replica(error):
                    raise
            # After a failover, only a new connection reaches the new primary. Nothing was written.
            self.failovers += 1
            self.connection_pool.disconnect(inuse_connections=False)
            return send(*command, **options)
        except NoScriptError:
            raise  # redis-py handles it by loading the script.
        except RedisError as error:
            raise _store_error(error, command[0]) from error


def _is_from_a_replica(error: ResponseError) -> bool:
    """Redis 6.2 reports a script's errors only as text."""
    return isinstance(error, ReadOnlyError) or "READONLY" in str(error)


def _store_error(error: RedisError, command: str) -> StoreUnavailableError:
    if isinstance(error, AuthenticationError):
        message = f"Redis refuses the user or password in FREECELL_REDIS_URL: {error}"
    elif isinstance(error, NoPermissionError) or "user executing the script" in str(error):
        message = f"The Redis user lacks a permission for {command}: {error}"
    elif isinstance(error, ClusterError) or "cluster" in str(error).lower():
        message = "Redis runs in cluster mode, and the service needs a standalone one"
    elif "DB index" in str(error) or "unknown command" in str(error):
        message = f"Redis cannot serve FREECELL_REDIS_URL: {error}"
    else:
        return StoreUnavailableError(f"Redis: {error}")
    return UnusableStoreError(message)
