"""Builds the Flask application."""

from collections.abc import Callable
from typing import Any

from flask import Flask

from freecell.wire.limits import MAX_BODY_BYTES
from service.http import access, error_handlers, rates, request_log
from service.http.proxies import behind_proxies
from service.http.request import Request
from service.routes import daily, deals, health, jobs, lookups, pages, searches
from service.schemas import openapi
from worker.bootstrap import Backend
from worker.process.settings import Settings


class _App(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view or hook is async, so skip Flask's check for that on every request."""
        return func


def build_app(
    settings: Settings, get_backend: Callable[[], Backend], *, loopback_only: bool = False
) -> Flask:
    """`loopback_only` says that the server is known to listen on loopback alone."""
    app = _App(__name__, static_folder=None)
    app.request_class = Request
    app.url_map.merge_slashes = False  # Its redirect would be HTML.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1
    app.extensions["get_backend"] = get_backend
    if settings.trusted_proxies:
        app.wsgi_app = behind_proxies(app.wsgi_app, settings.trusted_proxies)  # type: ignore[method-assign, assignment]

    # In this order, a request with a wrong key is logged and counts against its address's quota.
    request_log.install(app)
    access.install_cors(app, settings)
    access.install_key_reading(app, settings)
    rates.install(app, settings, loopback_only=loopback_only)
    access.install_key_check(app, settings)
    rates.install_thread_shares(app)

    api = (searches, lookups, jobs, deals, daily, health)
    openapi.install(app, [module.routes for module in api])
    app.register_blueprint(pages.routes)
    error_handlers.install(app)  # Last, to replace flask-smorest's handler.
    return app
