"""A worker's main process, as the options of the command line describe it."""

import logging
import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from signal import SIG_IGN, SIGHUP, SIGINT, SIGTERM
from signal import signal as handle_signal
from typing import Any, Final

import billiard.util
from celery import Celery, signals
from celery.apps.worker import Worker
from celery.concurrency import get_implementation
from celery.concurrency.prefork import TaskPool

from worker.bootstrap import check_store, connect
from worker.brokers.celery import celery_queue
from worker.celery_worker.children import run_tasks_in_children
from worker.celery_worker.consumer import EagerConsumer, periodic_step
from worker.errors import SettingError
from worker.features.health import worker_name
from worker.features.scheduler import SCHEDULE_SECONDS
from worker.jobs.policy import LOW_PRIORITY_QUEUES, Queue
from worker.process.background import LOW_PRIORITY
from worker.process.logs import fields
from worker.process.redis_url import MAIN_PROCESS_CONNECTIONS
from worker.process.settings import Settings
from worker.process.startup import exit_on_plain_errors

ALL_QUEUES: Final = {celery_queue(queue): queue for queue in Queue}

FIXED_OPTIONS: Final[dict[str, Any]] = {
    "consumer_cls": EagerConsumer,
    "quiet": True,
    "redirect_stdouts": False,
    "task_events": False,
    "without_gossip": True,
    "without_mingle": True,
    "without_heartbeat": True,
}
"""They override the command line. Workers learn of each other through the store."""

log = logging.getLogger(__name__)


class MainProcess(Worker):
    """Celery's worker, with a pool that fits its queues, and with our scheduler for `--beat`."""

    def __init__(
        self,
        settings: Settings,
        app: Celery,
        *,
        queues: Iterable[str] | None = None,
        exclude_queues: Iterable[str] | None = None,
        beat: bool = False,
        **options: Any,
    ) -> None:
        with exit_on_plain_errors():
            served = _served_queues(queues or ALL_QUEUES, exclude_queues or ())
            _require_forked_pool(options)
            check_store(settings)
        if set(served) <= set(LOW_PRIORITY_QUEUES):
            os.nice(LOW_PRIORITY)
        app.set_current()
        signals.setup_logging.connect(_keep_the_log_json)  # With a receiver, Celery sets up no log.
        run_tasks_in_children(app, settings)

        self._resources = ExitStack()
        backend = self._resources.enter_context(
            connect(settings, connections=MAIN_PROCESS_CONNECTIONS)
        )
        housekeeping = backend.housekeeping(served)
        periodic = {housekeeping.run: backend.health.heartbeat_seconds}
        if beat:
            periodic[backend.schedule] = SCHEDULE_SECONDS
        app.steps["consumer"].add(periodic_step(periodic, on_stop=housekeeping.deregister))

        if not options.get("concurrency"):
            options["concurrency"] = sum(housekeeping.concurrency.values())
        options.setdefault("hostname", f"{served[0]}@{worker_name()}")
        super().__init__(app=app, queues=list(map(celery_queue, served)), **options | FIXED_OPTIONS)
        log.info("Worker started", extra=fields(queues=served, scheduler=beat))

    def start(self) -> None:
        with self._resources:
            super().start()
            # Ctrl-C and systemd signal every process, and then the supervisor signals again.
            for number in (SIGINT, SIGTERM, SIGHUP):
                handle_signal(number, SIG_IGN)


def _served_queues(included: Iterable[str], excluded: Iterable[str]) -> list[Queue]:
    names = {*included} - {*excluded}
    if not names or not {*included, *excluded} <= ALL_QUEUES.keys():
        raise SettingError(f"A worker's queues must be among {', '.join(ALL_QUEUES)}")
    return [queue for name, queue in ALL_QUEUES.items() if name in names]


def _require_forked_pool(options: Mapping[str, Any]) -> None:
    """Children inherit the settings, and the deadline for a shutdown, through the fork."""
    pool = get_implementation(options.get("pool") or "prefork")
    if pool is not TaskPool or options.get("pool_start_method") == "spawn":
        raise SettingError("The worker needs Celery's default pool: prefork, started by fork")
    billiard.set_start_method("fork", force=True)


def _keep_the_log_json(**_: object) -> None:
    """Silence the plain lines that Celery prints as it stops, and log its pool's as JSON."""
    pool_log = billiard.util.get_logger()
    pool_log.setLevel(logging.WARNING)
    pool_log.propagate = True
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
