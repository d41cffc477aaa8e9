"""What every worker does on the side, so that no single process is needed for it."""

import logging
import os
import socket
from collections.abc import Sequence
from typing import Final

from worker.jobs.ports import Queue
from worker.jobs.record import Lane
from worker.process.counters import Counters, Metric
from worker.stores.ports import Store
from worker.tasks.health import ALIVE_SECONDS

UPKEEP_SECONDS: Final = 1.5
MOST_CALLS_A_ROUND: Final = 200

log = logging.getLogger(__name__)


def worker_name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


class Upkeep:
    def __init__(
        self, store: Store, queue: Queue, counters: Counters, lanes: Sequence[Lane]
    ) -> None:
        self._store = store
        self._queue = queue
        self._counters = counters
        self._lanes = lanes

    def round(self) -> None:
        """Sweeping comes first: on a full disk it may be what makes room for the rest."""
        self._store.sweep()
        self._beat(ALIVE_SECONDS)
        if reaped := self._store.jobs.reap():
            self._counters.add(Metric.REAPED_JOBS, amount=reaped)
            log.warning("%d jobs had lost their worker", reaped)
        for lane in self._lanes:
            self._make_up_for_lost_calls(lane)

    def leave(self) -> None:
        self._beat(0)

    def _beat(self, valid_seconds: float) -> None:
        for lane in self._lanes:
            self._store.monitor.beat(worker_name(), lane, valid_seconds)

    def _make_up_for_lost_calls(self, lane: Lane) -> None:
        """An idle lane gets a call too, since only its answer shows that jobs would be taken."""
        missing = max(self._store.jobs.backlog(lane).depth, 1) - self._queue.pending(lane)
        # In the other lanes, the end of one job calls for the next.
        for _ in range(min(missing, MOST_CALLS_A_ROUND if lane is Lane.INTERACTIVE else 4)):
            self._queue.wake(lane)
