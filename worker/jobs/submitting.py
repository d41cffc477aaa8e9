"""How a job gets in, and how its caller waits for it."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final, NamedTuple

from freecell.wire import Json
from worker.errors import QueueFullError, StoreUnavailableError
from worker.jobs.ports import JobStore, Queue
from worker.jobs.record import Admission, Job, Lane, Order
from worker.jobs.seats import Seats

LOOK_SECONDS: Final = 0.5
"""So soon after its first turn, a job's caller leaves a player's seat to the next player."""
BUSY_SECONDS: Final = 0.05


class Caller(NamedTuple):
    wait: float  # Seconds.
    lang: str | None = None
    payers: tuple[str, ...] = ()  # Whose allowances the workers' time comes out of.
    retry_key: str | None = None  # The same key and question get the same job.

    def order(self, kind: str, lanes: Sequence[Lane], payload: Json, **more: Any) -> Order:
        first, *later = lanes
        return Order(
            kind, first, payload, lang=self.lang, later=(*later,), payers=self.payers, **more
        )


class Dispatcher:
    def __init__(self, jobs: JobStore, queue: Queue, queue_limit: int, threads: int) -> None:
        self._jobs = jobs
        self._queue = queue
        self._queue_limit = queue_limit
        self.seats_for_players = Seats(threads // 2)
        self.seats_for_others = Seats(threads // 4)
        # For a whole request: if the API is slower than its workers, they pile up before they wait.
        self.seats_for_searches = Seats(threads - threads // 4)
        self._busy_until = 0.0

    def give_way(self) -> None:
        """For long work in Python: pause while callers of this process need the interpreter."""
        if time.monotonic() < self._busy_until:
            time.sleep(BUSY_SECONDS)

    def submit(self, order: Order, *, watched: bool = True) -> bool:
        """Queue the job; False if one has its id already. Raises `QueueFullError`."""
        # The scheduler bounds its own chores, and callers' limits must not hold them up.
        max_depth = 2**31 if order.lane is Lane.CHORES else self._queue_limit
        self._busy_until = time.monotonic() + BUSY_SECONDS
        admission = self._jobs.add(order, max_depth, watched=watched)
        if admission is Admission.QUEUED:
            self._queue.wake(order.lane)
        return bool(admission)

    def submit_and_wait(self, order: Order, seconds: float) -> Job:
        """With no seat, a player is refused at once, and a long search just gets its id sooner."""
        seats = self._seats_for(Job(order))
        if seconds and seats.full and seats is self.seats_for_players:
            raise QueueFullError(order.lane)
        watched = bool(seconds) and not seats.full
        job = Job(order) if self.submit(order, watched=watched) else self._jobs.get(order.id)
        if job and watched:
            job = self._wait(job, seconds)
        if job is None:  # As Redis may, in the second before a crash.
            raise StoreUnavailableError("The store lost a new job")
        return job

    def run(self, order: Order, seconds: float) -> Job:
        """For a job with a random id. If it ends in time, nobody learns the id, so it can go."""
        job = self.submit_and_wait(order, seconds)
        if job.state.ended:
            self.forget(job)
        return job

    def forget(self, job: Job) -> None:
        with suppress(StoreUnavailableError):
            self._jobs.forget(job.id)

    def get(self, job_id: str) -> Job | None:
        return self._jobs.get(job_id)

    def poll(self, job: Job, seconds: float) -> Job | None:
        """With no seat, the job as it is now: the caller will ask again."""
        if job.state.ended:
            return job
        self._jobs.watch(job, watched=True)
        return self._wait(job, seconds) if seconds and not self._seats_for(job).full else job

    def cancel(self, job_id: str) -> Job | None:
        """Its call goes with it, or calls would pile up while no worker takes them."""
        if job := self._jobs.cancel(job_id):
            spare_calls = self._queue.pending(job.lane) - self._jobs.backlog(job.lane).depth
            if spare_calls > 0:
                self._queue.withdraw(job.lane)
            elif spare_calls < 0:  # A twin has taken its place.
                self._queue.wake(job.lane)
        return job

    def _wait(self, job: Job, seconds: float) -> Job | None:
        """Until its end, the caller's, or a lane that has no seat."""
        deadline = time.monotonic() + seconds
        while not job.state.ended and (left := deadline - time.monotonic()) > 0:
            seats = self._seats_for(job)
            with seats.take() as seated:
                if not seated:
                    break
                look_in = LOOK_SECONDS if seats is self.seats_for_players else left
                found = self._jobs.wait(job.id, min(left, look_in))
            if found is None:
                return None
            job = found
        if not job.state.ended:
            self._jobs.watch(job, watched=False)
        return job

    def _seats_for(self, job: Job) -> Seats:
        quick = job.lane is Lane.INTERACTIVE and job.next_lane is not Lane.BATCH
        return self.seats_for_players if quick else self.seats_for_others
