"""The Redis client. Its commands fail quickly, and always with `StoreUnavailableError`."""

from pathlib import Path
from typing import Any, Final, TypeAlias

from redis import Redis, exceptions

from worker.errors import (
    NewerFormatError,
    OlderFormatError,
    StoreUnavailableError,
    UnusableStoreError,
)
from worker.process.redis_url import USE_ONE_PRIMARY
from worker.stores.format import FORMAT_VERSION
from worker.stores.redis.pool import Pool

Argument: TypeAlias = str | bytes | int | float

PREFIX: Final = "freecell:"
OLDEST_VERSION: Final = (6, 2)
SCRIPTS: Final = Path(__file__).with_name("lua")


class Client(Redis):
    """redis-py's client, which also checks the server and the stored format before first use."""

    def __init__(self, url: str, connections: int, *, upgrade: bool) -> None:
        self.pool = Pool(url, connections)
        super().__init__(connection_pool=self.pool)
        self.auto_close_connection_pool = True
        prelude = (SCRIPTS / "prelude.lua").read_bytes()
        self._scripts = {
            path.stem: self.register_script(prelude + path.read_bytes())
            for path in SCRIPTS.glob("*.lua")
        }
        self._may_upgrade = upgrade
        self._format_checked = False

    def execute_command(self, *command: Any, **options: Any) -> Any:
        # Redis may have been down at start-up, so the first command that reaches it checks.
        if not self._format_checked:
            self.check_server()
            self.check_format()
        return self._send(*command, **options)

    def script(self, name: str, *arguments: Argument) -> Any:
        """Run lua/`name`.lua, which takes all its arguments in ARGV."""
        return self._scripts[name](args=arguments)

    def check_server(self) -> None:
        """Raise `UnusableStoreError` if the server is of the wrong version or kind."""
        server = self.probe("INFO", "server")
        version = str(server.get("redis_version", ""))
        if version and tuple(map(int, version.split(".")[:2])) < OLDEST_VERSION:
            raise UnusableStoreError(
                f"Redis is version {version}, and the service needs 6.2 or later"
            )
        mode = server.get("redis_mode") or server.get("server_mode", "standalone")
        if mode != "standalone":
            raise UnusableStoreError(f"Redis runs in {mode} mode, and {USE_ONE_PRIMARY}")

    def probe(self, *command: Argument) -> Any:
        """Send a command that any usable Redis accepts, so that a refusal is final."""
        try:
            return self._send(*command)
        except StoreUnavailableError as error:
            if not _is_generic(error.__cause__):
                raise
            raise UnusableStoreError(
                f"Redis cannot serve FREECELL_REDIS_URL: {error.__cause__}"
            ) from error

    def check_format(self) -> None:
        """Upgrade older data if that is allowed. Raise if it is then in another format."""
        if self._may_upgrade:
            version = self._send("EVAL", self._scripts["upgrade"].script, 0, FORMAT_VERSION)
        else:
            version = int(self._send("GET", f"{PREFIX}format") or FORMAT_VERSION)
        self._format_checked = version == FORMAT_VERSION
        if version > FORMAT_VERSION:
            raise NewerFormatError("The data in Redis", version, FORMAT_VERSION)
        if version < FORMAT_VERSION:
            raise OlderFormatError("The data in Redis", version)

    def _send(self, *command: Any, **options: Any) -> Any:
        send: Any = super().execute_command
        try:
            try:
                return send(*command, **options)
            except exceptions.ReadOnlyError:
                self.pool.reconnect_all()  # The primary has become a replica. Nothing was written.
                return send(*command, **options)
        except exceptions.NoScriptError:
            raise  # redis-py handles it by loading the script.
        except exceptions.RedisError as error:
            # The primary may be frozen. Or it may be a replica now, as Redis 6.2 gives a script's
            # errors no code of their own.
            if isinstance(error, exceptions.TimeoutError) or _is_generic(error):
                self.pool.reconnect_all()
            raise _store_error(error, command[0]) from error


def _is_generic(error: BaseException | None) -> bool:
    """Whether Redis refused with the code ERR. Temporary refusals have their own, such as OOM."""
    return type(error) is exceptions.ResponseError and error.status_code == "ERR"


def _store_error(error: exceptions.RedisError, command: str) -> StoreUnavailableError:
    match error:
        case exceptions.AuthenticationError():
            message = f"Redis refuses the user or password in FREECELL_REDIS_URL: {error}"
        case exceptions.NoPermissionError():
            message = f"The Redis user lacks a permission for {command}: {error}"
        case _:
            return StoreUnavailableError(f"Redis: {error}")
    return UnusableStoreError(message)
