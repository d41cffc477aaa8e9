"""Lets requests sleep until their job ends."""

import threading
import time
from collections.abc import Callable
from typing import Final

from worker.jobs.records import Job

MAX_POLL_SECONDS: Final = 1.0


class Waiters:
    """`notify` wakes a job's waiters at once. They also poll, in case a notification is lost."""

    def __init__(self, get: Callable[[str], Job | None], poll_seconds: float) -> None:
        self._get = get
        self.poll_seconds = poll_seconds
        self._events: dict[str, list[threading.Event]] = {}
        self._lock = threading.Lock()

    def wait(self, job_id: str, seconds: float) -> Job | None:
        deadline = time.monotonic() + seconds
        event, pause = threading.Event(), self.poll_seconds
        with self._lock:
            self._events.setdefault(job_id, []).append(event)
        try:
            while True:
                job = self._get(job_id)
                left = deadline - time.monotonic()
                if job is None or job.state.ended or left <= 0:
                    return job
                event.wait(min(left, pause))
                event.clear()
                pause = min(pause * 1.5, MAX_POLL_SECONDS)  # Many waiters must not load the store.
        finally:
            with self._lock:
                self._events[job_id].remove(event)
                if not self._events[job_id]:
                    del self._events[job_id]

    def notify(self, job_id: str) -> None:
        with self._lock:
            for event in self._events.get(job_id, ()):
                event.set()

    def notify_all(self) -> None:
        for job_id in list(self._events):
            self.notify(job_id)
