"""Who may call: keys, the admin key, and browsers on other origins."""

import hmac
import re
from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Final

from flask import Flask, Response
from flask_cors import CORS

from service.http import problems
from service.http.request import backend, request
from worker.process.settings import Settings

ADMIN: Final = "admin"
PUBLIC: Final = "public"


def is_api_call() -> bool:
    """Whether keys and rate limits apply. They do not to probes, pages or CORS preflights."""
    return request.path.startswith("/v1/") and request.method != "OPTIONS"


def has_secret_key() -> bool:
    return request.key_name is not None and not request.key_name.startswith(PUBLIC)


def install_key_reading(app: Flask, settings: Settings) -> None:
    keys = {f"key{number}": key for number, key in enumerate(settings.api_keys, start=1)}
    keys |= {f"{PUBLIC}{number}": key for number, key in enumerate(settings.public_keys, start=1)}
    if settings.admin_key:
        keys[ADMIN] = settings.admin_key
    digests = {name: _digest(key) for name, key in keys.items()}

    def read_key() -> None:
        scheme, _, key = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() == "bearer":
            sent = _digest(key.strip())
            for name, digest in digests.items():  # No early exit, which would leak timing.
                if hmac.compare_digest(sent, digest):
                    request.key_name = name

    if digests:
        app.before_request(read_key)


def install_key_check(app: Flask, settings: Settings) -> None:
    def require_key() -> None:
        if not is_api_call():
            return
        if request.key_name is None:
            raise problems.key_required()
        if request.url_rule and request.blueprint != "jobs":
            require_permission(request.path.split("/")[2])

    if settings.needs_keys:
        app.before_request(require_key)


def require_permission(route: str | None) -> None:
    """Refuse a public key, unless `route` is one of the public routes or the list of rules."""
    is_public = (request.key_name or "").startswith(PUBLIC)
    if is_public and route not in ("rules", *backend().settings.public_routes):
        raise problems.not_for_this_key()


def admin_only(view: Callable[..., Response]) -> Callable[..., Response]:
    @wraps(view)
    def guarded_view(**path_parts: str) -> Response:
        require_permission(None)
        if request.key_name != ADMIN:
            raise problems.admin_key_required()
        return view(**path_parts)

    return guarded_view


def install_cors(app: Flask, settings: Settings) -> None:
    if not settings.cors_origins:
        return

    @app.after_request
    def vary_by_origin(response: Response) -> Response:
        # Needed even with one origin, or a cache could give a browser a copy without CORS headers.
        response.vary.add("Origin")
        return response

    CORS(
        app,
        # flask-cors would treat a string with brackets, as in an IPv6 origin, as a pattern.
        origins=[
            origin if origin == "*" else re.compile(f"{re.escape(origin)}$")
            for origin in settings.cors_origins
        ],
        methods=["GET", "POST", "PUT", "DELETE"],
        expose_headers=["Location", "Retry-After", "X-Request-ID"],
        max_age=7200,
        always_send=False,
        vary_header=False,
    )


def _digest(key: str) -> bytes:
    """Hash a key to a fixed length, so that comparing does not leak the key's length."""
    return sha256(key.encode(errors="replace")).digest()
