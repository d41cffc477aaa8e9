"""How a job gets in, and how its caller waits for it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from worker.errors import QueueFullError, StoreUnavailableError
from worker.jobs.ports import JobStore, Queue
from worker.jobs.record import Job, Lane, Order


class Caller(NamedTuple):
    wait: float  # Seconds.
    lang: str | None = None
    retry_key: str | None = None  # The same key and question get the same job.


class Dispatcher:
    """A waiting caller holds a thread. Some always stay free, for look-ups and refusals."""

    def __init__(self, jobs: JobStore, queue: Queue, queue_limit: int, threads: int) -> None:
        self._jobs = jobs
        self._queue = queue
        self._queue_limit = queue_limit
        self._seats_for_players = threading.Semaphore(threads // 2)
        self._seats_for_others = threading.Semaphore(threads // 4)

    def submit(self, order: Order) -> bool:
        """Queue the job; False if one has its id already. Raises `QueueFullError`."""
        # The scheduler bounds its own chores, and callers' limits must not hold them up.
        max_depth = 2**31 if order.lane is Lane.CHORES else self._queue_limit
        if added := self._jobs.add(order, max_depth):
            self._queue.wake(order.lane)
        return added

    def submit_and_wait(self, order: Order, seconds: float) -> Job:
        """With no seat, a player is refused at once, and a long search just gets its id sooner."""
        with self.seat(order.lane) as seated:
            if seconds and not seated and order.lane is Lane.INTERACTIVE:
                raise QueueFullError(order.lane)
            added = self.submit(order)
            if seconds and seated:
                job = self._jobs.wait(order.id, seconds)
            else:
                job = Job(order) if added else self._jobs.get(order.id)
        if job is None:  # As Redis may, in the second before a crash.
            raise StoreUnavailableError("The store lost a new job")
        return job

    def run(self, order: Order, seconds: float) -> Job:
        """For a job with a random id. If it ends in time, nobody learns the id, so it can go."""
        job = self.submit_and_wait(order, seconds)
        if job.state.ended:
            with suppress(StoreUnavailableError):
                self._jobs.forget(job.id)
        return job

    def find(self, job_id: str, seconds: float) -> Job | None:
        """With no seat, the job as it is now: the caller will ask again."""
        job = self._jobs.get(job_id)
        if job is None or job.state.ended or not seconds:
            return job
        with self.seat(job.order.lane) as seated:
            return self._jobs.wait(job_id, seconds) if seated else job

    def cancel(self, job_id: str) -> Job | None:
        """A waiting job's call goes with it, or calls would pile up while no worker takes them."""
        job = self._jobs.cancel(job_id)
        if job and self._queue.pending(job.order.lane) > self._jobs.backlog(job.order.lane).depth:
            self._queue.withdraw(job.order.lane)
        return job

    @contextmanager
    def seat(self, lane: Lane) -> Iterator[bool]:
        """Gives whether there was a seat."""
        seats = self._seats_for_players if lane is Lane.INTERACTIVE else self._seats_for_others
        seated = seats.acquire(blocking=False)
        try:
            yield seated
        finally:
            if seated:
                seats.release()
