"""Parses FREECELL_REDIS_URL once, so that the store and Celery reach the same server."""

import inspect
import re
import ssl
from typing import Any, Final
from urllib.parse import quote, urlsplit

from redis.connection import AbstractConnection, Connection, SSLConnection, parse_url

_CERTIFICATE_CHECKS: Final = {
    "none": ssl.CERT_NONE,
    "optional": ssl.CERT_OPTIONAL,
    "required": ssl.CERT_REQUIRED,
}


def read_redis_url(url: str) -> dict[str, Any]:
    """The URL as options for a redis-py pool. A `ValueError` never shows the password."""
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
    return options


def plain_url(options: dict[str, Any]) -> str:
    """A URL with only the login, server and database, escaped so that all parsers agree on it."""
    user, password = (quote(options.get(part, ""), safe="") for part in ("username", "password"))
    login = f"{user}:{password}@" if user or password else ""
    host = f"[{options['host']}]" if ":" in options["host"] else options["host"]
    return f"redis://{login}{host}:{options.get('port', 6379)}/{options.get('db', 0)}"
