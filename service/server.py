"""Runs the application under gunicorn."""

import gc
import logging
import signal
import socket
import tempfile
from ipaddress import ip_address
from typing import Any, Final

import gunicorn.util
from flask import Flask
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from freecell.search.cores import usable_cores
from freecell.wire.encoding import encode
from freecell.wire.limits import MAX_WAIT
from service.app import build_app
from service.hosting import ProcessBackend
from service.http import problems
from service.http.request import PROBLEM_JSON
from worker.errors import SettingError
from worker.process.settings import Settings

KEEP_ALIVE_SECONDS: Final = 75
"""Longer than a proxy's keep-alive, so that the proxy never reuses a connection that we close."""

log = logging.getLogger(__name__)


class _Logger(Logger):  # type: ignore[misc]
    """Sends gunicorn's log to ours. Its `logconfig_dict` would slow every request."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.setLevel(logging.NOTSET)
        self.error_log.propagate = True


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._backend = ProcessBackend(settings)
        try:
            tempfile.gettempdir()  # gunicorn keeps a file there for each of its processes.
        except FileNotFoundError:
            raise SettingError("No temporary folder can be written. Name one in TMPDIR") from None
        super().__init__()

    def load_config(self) -> None:
        settings = self._settings
        # Embedded workers are threads of the API, and jobs reach them fastest within one process.
        usual_processes = min(usable_cores(), 4) if settings.redis_url else 1
        options = {
            "bind": _address(settings),
            "workers": settings.processes or usual_processes,
            "worker_class": "gthread",
            "threads": settings.threads,
            "worker_connections": max(1000, 4 * settings.threads),
            "keepalive": KEEP_ALIVE_SECONDS,
            "graceful_timeout": MAX_WAIT + 5,
            "control_socket_disable": True,
            "forwarder_headers": "",  # Otherwise a SCRIPT_NAME header could change the route.
            "logger_class": _Logger,
            "when_ready": lambda _: _announce(settings),
            "post_worker_init": self._drain_from_sigterm,
            "worker_int": lambda _: self._backend.drain(0),
            "worker_exit": lambda _, __: self._backend.close(),
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        """Build the app. gunicorn calls this after the fork, so it may start threads."""
        gunicorn.util.write_error = _write_problem  # No setting replaces its HTML errors.
        loopback_only = is_loopback(self._settings.host)
        app = build_app(self._settings, self._backend.get, loopback_only=loopback_only)
        self._backend.get()  # Start now, and not at the first request.
        gc.freeze()  # A full collection would otherwise walk every module in mid-request.
        return app

    def _drain_from_sigterm(self, worker: Any) -> None:
        """Drain jobs and requests at the same time, so that both fit in the grace period."""

        def on_sigterm(*arguments: object) -> None:
            self._backend.drain(self._settings.drain_seconds)
            worker.handle_exit(*arguments)

        signal.signal(signal.SIGTERM, on_sigterm)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def _address(settings: Settings) -> str:
    host = settings.host.strip("[]")
    return f"[{host}]:{settings.port}" if ":" in host else f"{host}:{settings.port}"


def _announce(settings: Settings) -> None:
    url = f"http://{_address(settings)}"
    store = "Redis" if settings.redis_url else settings.data_dir
    log.info("Play at %s/ and try the API at %s/docs; the data is in %s", url, url, store)
    if not settings.needs_keys and not is_loopback(settings.host):
        log.warning("Listening beyond loopback without FREECELL_API_KEYS: anyone may call")


def _write_problem(client: socket.socket, status: int, reason: str, _: Any) -> None:
    """Answer with problem+json a request that gunicorn refused before it reached Flask."""
    problem = problems.internal_error() if status == 500 else problems.malformed_request(status)
    body = encode(problem.body())
    head = (
        f"HTTP/1.1 {status} {reason}\r\nConnection: close\r\n"
        f"Content-Type: {PROBLEM_JSON}\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    gunicorn.util.write_nonblock(client, head.encode("latin-1") + body)
