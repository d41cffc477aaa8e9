"""How long a job may run before it makes way, and how many may run at once."""

import fcntl
import math
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from worker.jobs.record import TURN_SECONDS, Job, Lane, ShouldStop


class TurnOverError(Exception):
    """It unwinds the job's work, which then stores nothing that was cut short."""


class Turn:
    """It counts its thread's processor time, so that a busy host makes no easy job look hard."""

    def __init__(self, job: Job, should_stop: ShouldStop) -> None:
        self._allowed = TURN_SECONDS[job.lane] if job.next_lane else math.inf
        self._should_stop = should_stop
        self._started = time.thread_time()

    @property
    def seconds(self) -> float:
        return time.thread_time() - self._started

    def should_stop(self) -> bool:
        if self.seconds > self._allowed:
            raise TurnOverError
        return self._should_stop()


class Slots:
    """Shares one pool of processes among lanes. A lane with no count may take them all.

    Make it before the fork. A slot is a lock on one byte, which a killed process gives back.
    """

    def __init__(self, counts: Mapping[Lane, int]) -> None:
        self._lanes = {lane: (n, tempfile.TemporaryFile()) for lane, n in counts.items()}  # noqa: SIM115

    @contextmanager
    def take(self, lane: Lane) -> Iterator[bool]:
        """Gives whether there was a slot."""
        if lane not in self._lanes:
            yield True
            return
        count, file = self._lanes[lane]
        taken = False
        for slot in range(count):
            with suppress(BlockingIOError, PermissionError):
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, slot)
                taken = True
                break
        try:
            yield taken
        finally:
            fcntl.lockf(file, fcntl.LOCK_UN)
