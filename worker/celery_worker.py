"""A Celery worker: its main process does the upkeep, and its forked children run jobs."""

import logging
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from signal import SIG_IGN, SIGHUP, SIGINT, SIGTERM, getsignal
from signal import signal as handle_signal
from typing import Any, Final

import billiard.util
from celery import bootsteps, signals
from celery.platforms import set_pdeathsig  # type: ignore[attr-defined]
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown

from worker.bootstrap import WorkerBackend, concurrency, connect, running
from worker.jobs.leases import DRAIN_SECONDS, Closing
from worker.jobs.record import Lane
from worker.jobs.runner import Runner
from worker.jobs.turns import Slots
from worker.process.background import attempt
from worker.process.settings import Settings
from worker.queues.celery import RUN_TASK, SCHEDULE_QUEUE, celery_app, queue_name
from worker.tasks.scheduler import SCHEDULE_SECONDS
from worker.tasks.upkeep import UPKEEP_SECONDS, worker_name

SCHEDULE_TASK: Final = "freecell.schedule"

WORKER_CONFIG: Final = {
    "worker_disable_prefetch": True,
    "worker_prefetch_multiplier": 1,
    "worker_pool_start_method": "fork",
    "worker_enable_remote_control": False,
    "worker_lost_wait": 1.0,
    "worker_proc_alive_timeout": 30.0,
    "worker_cancel_long_running_tasks_on_connection_loss": True,  # Moot, but it warns if unset.
    "broker_connection_retry_on_startup": True,
    "broker_channel_error_retry": True,
    "beat_scheduler": "celery.beat:Scheduler",  # In memory: there is nothing to remember.
    "beat_schedule": {
        SCHEDULE_TASK: {
            "task": SCHEDULE_TASK,
            "schedule": SCHEDULE_SECONDS,
            "options": {"queue": queue_name(SCHEDULE_QUEUE), "ignore_result": True},
        }
    },
}

log = logging.getLogger(__name__)


class _Consumer(Consumer):
    def ensure_connected(self, conn: Any) -> Any:
        """Celery's own pauses grow to 30 s, which players would wait after Redis is back."""
        return conn.ensure_connection(
            lambda error, _: log.warning("The broker is unavailable: %s", error),
            max_retries=None,
            interval_start=1,
            interval_step=0,
            callback=maybe_shutdown,
        )


class _Child:
    """What a pool's process makes for itself once it is forked."""

    backend: WorkerBackend
    runner: Runner

    def __init__(self, settings: Settings, closing: Closing, slots: Slots) -> None:
        self._settings = settings
        self._slots = slots
        self._closing = closing
        self._resources = ExitStack()

    def open(self, **_: object) -> None:
        handle_signal(SIGHUP, SIG_IGN)  # A terminal that closes sends it to every process.
        self.backend = self._resources.enter_context(connect(self._settings))
        self.runner = self._resources.enter_context(
            running(self.backend, self._closing, self._slots)
        )

    def close(self, **_: object) -> None:
        self._resources.close()


def run_worker(settings: Settings, url: str, lanes: Sequence[Lane], *, beat: bool) -> int:
    """Work until told to stop, and give the exit code."""
    closing = Closing()
    counts = {lane: concurrency(settings, lane) for lane in lanes}
    # The pool has a process for each slot, and first turns may borrow the idle ones.
    slots = Slots({lane: n for lane, n in counts.items() if lane is not Lane.INTERACTIVE})
    child = _Child(settings, closing, slots)
    billiard.set_start_method("fork", force=True)  # A spawned child would have none of this.
    app = celery_app(url)
    app.conf.update(WORKER_CONFIG)
    app.set_current()

    @app.task(name=RUN_TASK)
    def run(lane: str) -> None:
        child.runner.run_while_called(Lane(lane))

    @app.task(name=SCHEDULE_TASK)
    def schedule() -> None:
        attempt(child.backend.schedule)

    for signal, receiver in (
        (signals.setup_logging, _keep_the_log_json),  # With a receiver, Celery sets up no log.
        (signals.worker_process_init, child.open),
        (signals.worker_process_shutdown, child.close),
        (signals.worker_ready, lambda **_: handle_signal(SIGHUP, getsignal(SIGTERM))),
        (signals.worker_shutting_down, lambda **_: closing.announce(DRAIN_SECONDS)),
        (signals.beat_embedded_init, lambda **_: set_pdeathsig("SIGKILL")),
    ):
        signal.connect(receiver, weak=False)

    with connect(settings) as backend:
        app.steps["consumer"].add(_upkeep_step(backend, lanes, beat=beat))
        worker = app.Worker(
            hostname=f"{lanes[0]}@{worker_name()}",
            queues=[queue_name(name) for name in (*lanes, SCHEDULE_QUEUE)],
            concurrency=sum(counts.values()),
            beat=beat,
            consumer_cls=_Consumer,
            quiet=True,
            redirect_stdouts=False,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        worker.start()
        # Ctrl-C and systemd signal every process, and the supervisor passes that on again.
        for number in (SIGINT, SIGTERM, SIGHUP):
            handle_signal(number, SIG_IGN)
    return int(worker.exitcode or os.EX_OK)


def _keep_the_log_json(**_: object) -> None:
    """Celery prints plain lines to standard output as it stops, and its pool when a child dies."""
    pool_log = billiard.util.get_logger()
    pool_log.setLevel(logging.WARNING)
    pool_log.propagate = True
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())


def _upkeep_step(backend: WorkerBackend, lanes: Sequence[Lane], *, beat: bool) -> type:
    upkeep = backend.upkeep(lanes)

    class UpkeepStep(bootsteps.StartStopStep):
        """Runs on the consumer's own loop, so a heartbeat proves that the loop turns."""

        requires = ("celery.worker.consumer.tasks:Tasks",)
        timer: Any = None

        def start(self, parent: Any) -> None:
            attempt(upkeep.round)
            if beat:
                attempt(backend.schedule)  # Celery beat waits a whole period first.
            self.timer = parent.timer.call_repeatedly(UPKEEP_SECONDS, self.repeat, (parent,))

        def repeat(self, parent: Any) -> None:
            attempt(upkeep.round)
            if beat and not parent.controller.beat.is_alive():  # Celery never restarts it.
                attempt(backend.schedule)

        def stop(self, parent: Any) -> None:  # noqa: ARG002
            if self.timer:
                self.timer.cancel()
                self.timer = None
                attempt(upkeep.leave)

        shutdown = stop

    return UpkeepStep
