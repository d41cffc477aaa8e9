"""Keeps the leases of a process's running jobs, and tells a job when to stop."""

import math
import multiprocessing
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from worker.errors import StoreUnavailableError
from worker.jobs.ports import JobStore
from worker.jobs.record import Job

LEASE_SECONDS: Final = 8.0
RENEW_SECONDS: Final = 0.05
"""Renewing is also how a worker learns that its job was cancelled."""

DRAIN_SECONDS: Final = 10.0
"""How long running jobs may go on after SIGTERM; then they go back to the queue."""

STUCK_SECONDS: Final = 300.0
"""Far above any time limit. A job that runs longer is treated like one whose worker died."""


class Closing:
    """When a worker shuts down. It lives in shared memory, so forked children see it too."""

    def __init__(self) -> None:
        self._at = multiprocessing.RawValue("d", math.inf)

    def announce(self, in_seconds: float) -> None:
        """The first announcement stands."""
        if not self.announced:
            self._at.value = time.monotonic() + in_seconds

    @property
    def announced(self) -> bool:
        return not math.isinf(self._at.value)

    @property
    def due(self) -> bool:
        return bool(time.monotonic() >= self._at.value)


class Leases:
    """`renew_all` runs on its own thread, so a lease holds whatever a job is busy with."""

    def __init__(self, jobs: JobStore, closing: Closing) -> None:
        self._jobs = jobs
        self._closing = closing
        self._held: dict[threading.Event, tuple[Job, float]] = {}

    @property
    def held(self) -> list[Job]:
        return [job for job, _ in self._held.copy().values()]

    @contextmanager
    def hold(self, job: Job) -> Iterator[threading.Event]:
        """Gives an event that is set once the job should stop."""
        stop = threading.Event()
        self._held[stop] = (job, time.monotonic())
        try:
            yield stop
        finally:
            del self._held[stop]

    def renew_all(self) -> None:
        for stop, (job, started) in self._held.copy().items():
            age = time.monotonic() - started
            if self._closing.due or age > STUCK_SECONDS or not self._still_ours(job):
                stop.set()

    def _still_ours(self, job: Job) -> bool:
        try:
            return self._jobs.renew(job, LEASE_SECONDS)
        except StoreUnavailableError:
            return True  # The store may be back before the search ends.
