"""A Celery worker. Its main process does the housekeeping, and its forked children run tasks."""

import logging
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from signal import SIG_IGN, SIGHUP, SIGINT, SIGTERM, getsignal
from signal import signal as handle_signal
from typing import Any, Final

import billiard.util
from celery import bootsteps, signals
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown

from worker.bootstrap import connect, start_runner
from worker.brokers.celery import WAKE_TASK, celery_app, celery_queue
from worker.features.health import worker_name
from worker.features.scheduler import SCHEDULE_SECONDS
from worker.jobs.leases import Shutdown
from worker.jobs.policy import Queue
from worker.jobs.runner import Runner
from worker.process.background import log_errors
from worker.process.settings import Settings

SOCKET_TIMEOUT_SECONDS: Final = 5.0  # Longer than the second for which Celery blocks on a queue.

WORKER_CONFIG: Final = {
    "worker_disable_prefetch": True,
    "worker_prefetch_multiplier": 1,
    "worker_pool_start_method": "fork",
    "worker_enable_remote_control": False,
    "worker_lost_wait": 1.0,
    "worker_proc_alive_timeout": 30.0,
    # This has no effect without late acknowledgements, but Celery warns if it is unset.
    "worker_cancel_long_running_tasks_on_connection_loss": True,
    "broker_connection_retry_on_startup": True,
    "broker_channel_error_retry": True,
}

log = logging.getLogger(__name__)


class _Consumer(Consumer):
    def ensure_connected(self, conn: Any) -> Any:
        """Retry every second. Celery's own pauses grow to 30 s, which players would wait out."""
        return conn.ensure_connection(
            lambda error, _: log.warning("The broker is unavailable: %s", error),
            max_retries=None,
            interval_start=1,
            interval_step=0,
            callback=maybe_shutdown,
        )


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
        backend = self._resources.enter_context(connect(self._settings))
        context = backend.worker_context(self._worker_name)
        self.runner = self._resources.enter_context(start_runner(context, self._shutdown))

    def close(self, **_: object) -> None:
        self._resources.close()


def run_worker(settings: Settings, url: str, queues: Sequence[Queue], *, scheduler: bool) -> int:
    """Serve `queues` until a signal stops the worker, and return the exit code."""
    shutdown = Shutdown()
    child = _Child(settings, shutdown)
    billiard.set_start_method("fork", force=True)  # A spawned child would inherit none of this.
    app = celery_app(url, SOCKET_TIMEOUT_SECONDS)
    app.conf.update(WORKER_CONFIG)
    app.set_current()

    @app.task(name=WAKE_TASK)
    def run_queue(queue: str) -> None:
        child.runner.run_queue(Queue(queue))

    for signal, receiver in (
        (signals.setup_logging, _keep_the_log_json),  # With a receiver, Celery sets up no log.
        (signals.worker_process_init, child.open),
        (signals.worker_process_shutdown, child.close),
        (signals.worker_ready, lambda **_: handle_signal(SIGHUP, getsignal(SIGTERM))),
        (signals.worker_shutting_down, lambda **_: shutdown.request(settings.drain_seconds)),
    ):
        signal.connect(receiver, weak=False)

    with connect(settings) as backend:
        housekeeping = backend.housekeeping(queues)
        periodic = {housekeeping.run: backend.health.heartbeat_seconds}
        if scheduler:
            periodic[backend.schedule] = SCHEDULE_SECONDS
        app.steps["consumer"].add(_periodic_step(periodic, on_stop=housekeeping.deregister))
        worker = app.Worker(
            hostname=f"{queues[0]}@{worker_name()}",
            queues=list(map(celery_queue, queues)),
            concurrency=sum(housekeeping.concurrency.values()),
            consumer_cls=_Consumer,
            quiet=True,
            redirect_stdouts=False,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        worker.start()
        # Ctrl-C and systemd signal every process, and the supervisor then signals this one again.
        for number in (SIGINT, SIGTERM, SIGHUP):
            handle_signal(number, SIG_IGN)
    return int(worker.exitcode or os.EX_OK)


def _keep_the_log_json(**_: object) -> None:
    """Silence the plain lines that Celery prints as it stops, and log its pool's as JSON."""
    pool_log = billiard.util.get_logger()
    pool_log.setLevel(logging.WARNING)
    pool_log.propagate = True
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())


def _periodic_step(
    periods: Mapping[Callable[[], None], float], on_stop: Callable[[], None]
) -> type:
    """A Celery bootstep that calls each action at its period, in seconds.

    The actions run on the consumer's event loop, so a heartbeat proves that the loop is alive.
    """

    class PeriodicStep(bootsteps.StartStopStep):
        requires = ("celery.worker.consumer.tasks:Tasks",)
        timers: Sequence[Any] = ()

        def start(self, parent: Any) -> None:
            for action, seconds in periods.items():
                guarded = log_errors()(action)
                guarded()
                self.timers = [*self.timers, parent.timer.call_repeatedly(seconds, guarded)]

        def stop(self, parent: Any) -> None:  # noqa: ARG002
            timers, self.timers = self.timers, ()
            for timer in timers:
                timer.cancel()
            if timers:
                with log_errors():
                    on_stop()

        shutdown = stop

    return PeriodicStep
