"""The forked processes of the pool, which run the tasks."""

import threading
from contextlib import ExitStack
from signal import SIG_IGN, SIGHUP, SIGTERM, getsignal
from signal import signal as handle_signal

from celery import Celery, signals

from worker.bootstrap import connect, start_runner
from worker.brokers.celery import WAKE_TASK
from worker.features.health import worker_name
from worker.jobs.leases import Shutdown
from worker.jobs.policy import Queue
from worker.jobs.runner import Runner
from worker.process.redis_url import CHILD_CONNECTIONS
from worker.process.settings import Settings

# Celery sends this from its signal handlers, under a lock. When a second signal interrupts the
# first one's handler, a plain lock deadlocks.
signals.worker_shutting_down.lock = threading.RLock()  # type: ignore[attr-defined]


class _Child:
    """The connections and the runner that each process of the pool opens after it is forked."""

    runner: Runner

    def __init__(self, settings: Settings, shutdown: Shutdown) -> None:
        self._settings = settings
        self._shutdown = shutdown
        self._worker_name = worker_name()  # The main process's name, as this runs before the fork.
        self._resources = ExitStack()

    def open(self, **_: object) -> None:
        handle_signal(SIGHUP, SIG_IGN)  # A terminal that closes sends it to every process.
        backend = self._resources.enter_context(
            connect(self._settings, connections=CHILD_CONNECTIONS)
        )
        context = backend.worker_context(self._worker_name)
        self.runner = self._resources.enter_context(start_runner(context, self._shutdown))

    def close(self, **_: object) -> None:
        self._resources.close()


def run_tasks_in_children(app: Celery, settings: Settings) -> None:
    """Register the task, and the handlers that open and close each child and drain its jobs."""
    shutdown = Shutdown()
    child = _Child(settings, shutdown)

    @app.task(name=WAKE_TASK, shared=False)
    def run_queue(queue: str) -> None:
        child.runner.run_queue(Queue(queue))

    for signal, receiver in (
        (signals.worker_process_init, child.open),
        (signals.worker_process_shutdown, child.close),
        (signals.worker_ready, lambda **_: handle_signal(SIGHUP, getsignal(SIGTERM))),
        (signals.worker_shutting_down, lambda **_: shutdown.request(settings.drain_seconds)),
    ):
        signal.connect(receiver, weak=False)
