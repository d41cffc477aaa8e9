"""`Broker` inside one process, with threads as workers."""

import threading
from collections.abc import Callable, Mapping
from queue import SimpleQueue
from typing import Final

from worker.jobs.policy import LOW_PRIORITY_QUEUES, Queue
from worker.process.background import lower_thread_priority

MAX_MESSAGES: Final = 256
"""Enough to wake every thread of a queue. A thread that is awake runs all the tasks there."""


class ThreadBroker:
    def __init__(self) -> None:
        self._messages = {queue: SimpleQueue[bool]() for queue in Queue}
        self._threads: list[tuple[Queue, threading.Thread]] = []
        self._closed = False

    def wake(self, queue: Queue) -> None:
        if self._messages[queue].qsize() < MAX_MESSAGES:
            self._messages[queue].put(True)

    def start(self, handle: Callable[[Queue], None], threads: Mapping[Queue, int]) -> None:
        """Call `handle` for each message. Searches release the GIL, so they run in parallel."""
        for queue, count in threads.items():
            for _ in range(count):
                thread = threading.Thread(
                    target=self._serve, args=(queue, handle), name=queue, daemon=True
                )
                thread.start()
                self._threads.append((queue, thread))

    def close(self) -> None:
        """Stop taking messages, and wait for the running tasks."""
        self._closed = True
        for queue, _ in self._threads:
            self.wake(queue)
        for _, thread in self._threads:
            thread.join()

    def _serve(self, queue: Queue, handle: Callable[[Queue], None]) -> None:
        if queue in LOW_PRIORITY_QUEUES:
            lower_thread_priority()
        while self._messages[queue].get() and not self._closed:
            handle(queue)
