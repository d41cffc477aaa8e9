"""Reads the caller's address and the path prefix from the headers of trusted proxies."""

import re
from collections.abc import Iterable
from typing import Final
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

_PREFIX: Final = re.compile(r"((?:/[\w.~-]+)+)/?", re.ASCII)
_WITH_PORT: Final = re.compile(r"\[(.*)\](?::\d+)?|([^:]*):\d+")


def behind_proxies(app: WSGIApplication, count: int) -> WSGIApplication:
    def normalized(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Some proxies add the caller's port, and each port would have its own quota.
        if address := _WITH_PORT.fullmatch(environ.get("REMOTE_ADDR", "")):
            environ["REMOTE_ADDR"] = address[1] or address[2]
        prefix = _PREFIX.fullmatch(environ.get("HTTP_X_FORWARDED_PREFIX", ""))
        mounted_at = environ.get("SCRIPT_NAME", "")
        # An app that this one is mounted in may have added the prefix already.
        if prefix and not f"{mounted_at}/".startswith(f"{prefix[1]}/"):
            environ["SCRIPT_NAME"] = prefix[1] + mounted_at
        return app(environ, start_response)

    return ProxyFix(normalized, x_for=count, x_proto=0)
