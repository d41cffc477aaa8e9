"""The application with its back end, for any WSGI server."""

import atexit
import logging
import os
import threading
from contextlib import ExitStack

from flask import Flask

from service.app import build_app
from worker import bootstrap
from worker.jobs.leases import Shutdown
from worker.process.settings import Settings

log = logging.getLogger(__name__)


def create_app() -> Flask:
    """The service as a Flask app, configured by the FREECELL_* environment variables.

    It raises if a setting or the store cannot be used, and leaves the process's logging as it is.
    """
    return hosted_app(Settings.from_environment())


def hosted_app(settings: Settings) -> Flask:
    """The app for a server that is not ours, and so may listen anywhere."""
    bootstrap.check_store(settings)
    if not settings.needs_keys:
        log.warning("FREECELL_API_KEYS is not set: anyone who can reach the server may call")
    return build_app(settings, ProcessBackend(settings).get)


class ProcessBackend:
    """Starts a back end in each process that uses it, and stops it when that process exits.

    A server may build the app and then fork, and threads and connections do not survive a fork.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._backend: bootstrap.Backend | None = None
        self._shutdown: Shutdown | None = None
        self._resources = ExitStack()
        self._starting = threading.Lock()
        self._inherited: list[ExitStack] = []
        os.register_at_fork(after_in_child=self._after_fork)
        atexit.register(self.close)

    def get(self) -> bootstrap.Backend:
        if self._backend is None:
            with self._starting:
                self._backend = self._backend or self._start()
        return self._backend

    def drain(self, seconds: float) -> None:
        """Give the running jobs of embedded workers this long to finish."""
        if self._shutdown:
            self._shutdown.request(seconds)

    def close(self) -> None:
        self.drain(self._settings.drain_seconds)
        self._resources.close()

    def _start(self) -> bootstrap.Backend:
        self._shutdown = Shutdown()  # It is shared with forked processes, so each needs its own.
        return self._resources.enter_context(bootstrap.serve(self._settings, self._shutdown))

    def _after_fork(self) -> None:
        self._inherited.append(self._resources)  # Garbage collection would close them.
        self._backend = self._shutdown = None
        self._resources, self._starting = ExitStack(), threading.Lock()
