"""Lets requests sleep until their job ends."""

import threading
import time
from collections.abc import Callable
from typing import Final

from worker.jobs.record import Job

LONGEST_PAUSE_SECONDS: Final = 1.0
"""Looks grow rarer, or those of a long queue's waiters would take the workers' time."""


class Waiters:
    """News of a job's end wakes its waiters at once. They also look, in case news gets lost."""

    def __init__(self, get: Callable[[str], Job | None], look_every: float) -> None:
        self._get = get
        self.look_every = look_every
        self._bells: dict[str, list[threading.Event]] = {}
        self._lock = threading.Lock()

    def wait(self, job_id: str, seconds: float) -> Job | None:
        deadline = time.monotonic() + seconds
        bell, pause = threading.Event(), self.look_every
        with self._lock:
            self._bells.setdefault(job_id, []).append(bell)
        try:
            while True:
                job = self._get(job_id)
                left = deadline - time.monotonic()
                if job is None or job.state.ended or left <= 0:
                    return job
                bell.wait(min(left, pause))
                pause = min(pause * 1.5, LONGEST_PAUSE_SECONDS)
                bell.clear()
        finally:
            with self._lock:
                self._bells[job_id].remove(bell)
                if not self._bells[job_id]:
                    del self._bells[job_id]

    def notify(self, job_id: str) -> None:
        with self._lock:
            for bell in self._bells.get(job_id, ()):
                bell.set()

    def notify_all(self) -> None:
        for job_id in list(self._bells):
            self.notify(job_id)
