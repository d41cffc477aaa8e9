"""Puts the Flask application together."""

from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIApplication

from flask import Flask

from freecell.wire.limits import MAX_BODY_BYTES
from service.http import access, error_handlers, observing, rates
from service.http.proxies import behind_proxies
from service.http.request import Request
from service.http.shedding import shedding
from service.routes import daily, deals, health, jobs, lookups, pages, searches
from service.schemas import openapi
from worker.bootstrap import Backend


class _App(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view or hook is async, so spare each request the asking."""
        return func


def create_app(backend: Backend) -> Flask:
    settings = backend.settings
    app = _App(__name__, static_folder=None)
    app.request_class = Request
    app.url_map.merge_slashes = False  # It would redirect, in HTML.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES + 1
    app.extensions["backend"] = backend
    inner: WSGIApplication = app.wsgi_app
    if settings.trusted_proxies:
        inner = behind_proxies(inner, settings.trusted_proxies)
    app.wsgi_app = shedding(inner, backend)  # type: ignore[method-assign, assignment]

    # In this order, a request with a wrong key is logged and spends its address's allowance.
    observing.install(app, backend.counters)
    access.install_cors(app, settings)
    access.install_key_reading(app, settings)
    rates.install(app, settings, backend.allowances)
    access.install_key_check(app, settings)

    api = (searches, lookups, jobs, deals, daily, health)
    openapi.install(app, [module.routes for module in api])
    app.register_blueprint(pages.routes)
    error_handlers.install(app)  # Last, to replace flask-smorest's handler.
    return app
