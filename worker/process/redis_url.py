"""Parses FREECELL_REDIS_URL once, so that the store and Celery reach the same server."""

import inspect
import re
import ssl
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final, NamedTuple
from urllib.parse import quote, urlsplit

from redis.connection import AbstractConnection, Connection, SSLConnection, parse_url

USE_ONE_PRIMARY: Final = (
    "the service needs one standalone Redis, at an address that leads to the primary"
)
DEFAULT_CONNECTIONS: Final = 16
MIN_CONNECTIONS: Final = 4
"""One for commands, one for the subscription to ended jobs, and a Celery producer's two."""

_USED_OPTIONS: Final = re.compile(
    r"username|password|host|port|db|client_name|connection_class|max_connections"
    r"|socket_timeout|socket_connect_timeout|socket_keepalive|ssl_\w+"
)
"""redis-py's other options, such as `decode_responses`, would change how the store's code works."""

_CERTIFICATE_CHECKS: Final = {
    "none": ssl.CERT_NONE,
    "optional": ssl.CERT_OPTIONAL,
    "required": ssl.CERT_REQUIRED,
}


class Connections(NamedTuple):
    """What one process may keep open."""

    store: int
    producers: int  # Of Celery's messages. Each takes two connections.


# A worker's process runs one task at most, and none of the store's commands blocks.
MAIN_PROCESS_CONNECTIONS: Final = Connections(store=1, producers=1)
CHILD_CONNECTIONS: Final = Connections(store=1, producers=0)


def read_redis_url(url: str) -> dict[str, Any]:
    """The URL as options for a redis-py pool. A `ValueError` never shows the password."""
    if re.match(r"(rediss?[+-])?(sentinel|cluster)://", url):
        raise ValueError(f"Sentinel and Cluster are not supported: {USE_ONE_PRIMARY}")
    try:
        options: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
        parts = urlsplit(url)
        valid = parts.scheme != "unix" and parts.hostname and re.fullmatch(r"(/\d*)?", parts.path)
    except ValueError:
        valid = False
    if not valid:
        raise ValueError("must look like redis://host:6379/0, or rediss:// for TLS")
    kinds: list[type] = [AbstractConnection, Connection]
    if parts.scheme == "rediss":
        kinds.append(SSLConnection)
        check = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
        if check not in _CERTIFICATE_CHECKS:
            raise ValueError("ssl_cert_reqs must be required, optional or none")
        options["ssl_cert_reqs"] = _CERTIFICATE_CHECKS[check]
    known = {name for kind in kinds for name in inspect.signature(kind).parameters}
    if unknown := options.keys() - known - {"connection_class", "max_connections"}:
        raise ValueError(f"a {parts.scheme}:// URL has no option {min(unknown)}")
    return {name: value for name, value in options.items() if _USED_OPTIONS.fullmatch(name)}


def check_redis_url(url: str) -> None:
    """Raise `ValueError` if the URL is wrong, or names a TLS file that cannot be loaded."""
    options, context = read_redis_url(url), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    key, password = options.get("ssl_keyfile"), options.get("ssl_password", "")
    loaders: dict[str, Callable[[str], object]] = {
        "ssl_ca_certs": context.load_verify_locations,
        "ssl_ca_path": lambda path: list(Path(path).iterdir()),
        "ssl_keyfile": lambda path: Path(path).read_bytes(),
        "ssl_certfile": lambda path: context.load_cert_chain(path, key, password),
    }
    for name, load in loaders.items():
        try:
            if name in options:
                load(options[name])
        except OSError as error:
            raise ValueError(f"{name} cannot load {options[name]}: {error.strerror}") from None


def api_connections(url: str | None) -> Connections:
    """Divide the URL's `max_connections` between an API process's two uses."""
    asked = read_redis_url(url).get("max_connections") if url else None
    total = max(asked or DEFAULT_CONNECTIONS, MIN_CONNECTIONS)
    producers = max(total // 5, 1)
    return Connections(total - 2 * producers, producers)


def plain_url(options: dict[str, Any]) -> str:
    """A URL with only the login, server and database, escaped so that all parsers agree on it."""
    user, password = (quote(options.get(part, ""), safe="") for part in ("username", "password"))
    login = f"{user}:{password}@" if user or password else ""
    host = f"[{options['host']}]" if ":" in options["host"] else options["host"]
    return f"redis://{login}{host}:{options.get('port', 6379)}/{options.get('db', 0)}"
