"""Lets requests sleep until their job ends."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from worker.jobs.ports import Sleep


class Waiters:
    """`notify` wakes a job's waiters. They also wake by themselves, in case it is never called."""

    def __init__(self, poll_seconds: float) -> None:
        self.poll_seconds = poll_seconds
        self._events: dict[str, list[threading.Event]] = {}
        self._lock = threading.Lock()

    @contextmanager
    def listen(self, job_id: str) -> Iterator[Sleep]:
        event, pause = threading.Event(), self.poll_seconds

        def sleep(seconds: float) -> None:
            nonlocal pause
            event.wait(min(seconds, pause))
            event.clear()
            pause *= 1.5  # Poll less and less often, or many waiters would load the store.

        with self._lock:
            self._events.setdefault(job_id, []).append(event)
        try:
            yield sleep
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
