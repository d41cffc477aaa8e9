"""Heartbeats, and the state of the whole service for probes and metrics."""

import logging
import os
import socket
import time
from collections.abc import Iterable
from contextlib import suppress

from worker.errors import StoreUnavailableError
from worker.jobs.policy import Queue
from worker.jobs.records import Backlog
from worker.stores.ports import Store
from worker.stores.signing import Secret, secret

log = logging.getLogger(__name__)


def worker_name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


class Health:
    """A worker is live if it has a heartbeat and its queue is being served.

    Both are needed, because a worker's main process sends the heartbeat and its children run tasks.
    """

    def __init__(self, store: Store, lease_seconds: float) -> None:
        self._store = store
        self._valid_seconds = lease_seconds * 0.75
        self.heartbeat_seconds = self._valid_seconds / 4  # The pause between two heartbeats.
        self._next_mark = dict.fromkeys(Queue, 0.0)
        self._job_key: str | None = None

    def check_store(self) -> None:
        self._store.check()

    def report_data_loss(self) -> None:
        """Log an error if the store has a new job key, which means that it was emptied."""
        known, self._job_key = self._job_key, secret(self._store.secrets, Secret.JOB_KEY)
        if known not in (None, self._job_key):
            log.error("The store has LOST its data; restore a backup with import --replace")

    def heartbeat(self, queues: Iterable[Queue], *, leaving: bool = False) -> None:
        for queue in queues:
            self._store.monitor.heartbeat(
                worker_name(), queue, 0 if leaving else self._valid_seconds
            )

    def record_activity(self, queue: Queue) -> None:
        """Record that a process took a message from `queue`, or is running one of its tasks."""
        if time.monotonic() >= self._next_mark[queue]:
            self._next_mark[queue] = time.monotonic() + self.heartbeat_seconds / 2
            with suppress(StoreUnavailableError):
                self._store.monitor.heartbeat("any", f"{queue}:served", self._valid_seconds)

    def live_workers(self, queue: Queue) -> list[str]:
        monitor = self._store.monitor
        return monitor.workers(queue) if monitor.workers(f"{queue}:served") else []

    def backlog(self, queue: Queue) -> Backlog:
        return self._store.jobs.backlog(queue)

    def stock_sizes(self) -> dict[str, int]:
        return {shelf.key: size for shelf, size in self._store.stock.sizes().items()}
