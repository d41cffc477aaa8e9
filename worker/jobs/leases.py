"""Renews the leases of a process's running tasks, and tells a task when to stop."""

import math
import mmap
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_double, sizeof
from typing import Final

from worker.errors import StoreUnavailableError
from worker.jobs.ports import JobStore
from worker.jobs.records import Task

RENEW_SECONDS: Final = 0.05
"""This is short because a failed renewal is how a worker learns that its task was cancelled."""

STUCK_SECONDS: Final = 300.0
"""Far above any time limit. A task that runs longer is treated like one whose worker died."""


class Shutdown:
    """The time by which running tasks must stop. It is in shared memory, for forked children."""

    def __init__(self) -> None:
        self._deadline = c_double.from_buffer(mmap.mmap(-1, sizeof(c_double)))
        self._deadline.value = math.inf

    def request(self, drain_seconds: float) -> None:
        """Give running tasks `drain_seconds` to finish. Only the first call has an effect."""
        if not self.requested:
            self._deadline.value = time.monotonic() + drain_seconds

    @property
    def requested(self) -> bool:
        return not math.isinf(self._deadline.value)

    @property
    def deadline_passed(self) -> bool:
        return time.monotonic() >= self._deadline.value


class Leases:
    """A background thread calls `renew_all`, so a lease lasts however busy its task is."""

    def __init__(self, jobs: JobStore, lease_seconds: float, shutdown: Shutdown) -> None:
        self._jobs = jobs
        self._lease_seconds = lease_seconds
        self._shutdown = shutdown
        self._held: dict[Task, tuple[threading.Event, float]] = {}

    @property
    def tasks(self) -> list[Task]:
        return list(self._held)

    @contextmanager
    def hold(self, task: Task) -> Iterator[threading.Event]:
        """Keep renewing the task's lease. Yields an event that is set when the task must stop."""
        stop = threading.Event()
        self._held[task] = stop, time.monotonic()
        try:
            yield stop
        finally:
            del self._held[task]

    def renew_all(self) -> None:
        for task, (stop, started) in self._held.copy().items():
            stuck = time.monotonic() - started > STUCK_SECONDS
            if stuck or self._shutdown.deadline_passed or not self._renew(task):
                stop.set()

    def _renew(self, task: Task) -> bool:
        try:
            return self._jobs.renew(task, self._lease_seconds)
        except StoreUnavailableError:
            return True  # The store may be back before the search ends.
