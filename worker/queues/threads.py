"""`Queue` inside one process, with threads for workers."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import Empty, SimpleQueue

from worker.jobs.record import Lane
from worker.process.background import lower_this_threads_priority


class ThreadQueue:
    def __init__(self) -> None:
        self._calls: dict[Lane, SimpleQueue[None]] = {lane: SimpleQueue() for lane in Lane}
        self._threads: list[tuple[Lane, threading.Thread]] = []
        self._stopping = False

    def wake(self, lane: Lane) -> None:
        self._calls[lane].put(None)

    def withdraw(self, lane: Lane) -> bool:
        with suppress(Empty):
            self._calls[lane].get_nowait()
            return True
        return False

    def pending(self, lane: Lane) -> int:
        return self._calls[lane].qsize()

    def start(self, work: Callable[[Lane], None], threads: Mapping[Lane, int]) -> None:
        """Have `work` called once for each wake-up call. The kernel releases the GIL."""
        for lane, count in threads.items():
            for _ in range(count):
                thread = threading.Thread(
                    target=self._serve, args=(lane, work), name=lane, daemon=True
                )
                thread.start()
                self._threads.append((lane, thread))

    def stop(self) -> None:
        """Take no more calls, and wait for the work in hand."""
        self._stopping = True
        for lane, _ in self._threads:
            self.wake(lane)
        for _, thread in self._threads:
            thread.join()

    def _serve(self, lane: Lane, work: Callable[[Lane], None]) -> None:
        if lane in {Lane.BATCH, Lane.CHORES}:
            lower_this_threads_priority()
        while True:
            self._calls[lane].get()
            if self._stopping:
                return
            work(lane)
