"""How a job gets in: first the record, then the call that wakes a worker."""

from collections.abc import Iterable

from worker.jobs import Job, Lane, Order
from worker.ports import Queue, Store
from worker.signing import Secret, secret, sign


class Dispatcher:
    def __init__(self, store: Store, queue: Queue, queue_limit: int) -> None:
        self._store = store
        self._queue = queue
        self._queue_limit = queue_limit

    def submit(self, order: Order) -> bool:
        """Queue the job; False if one has its id already. Raises `QueueFullError`."""
        # The scheduler bounds its own chores, and callers' limits must not hold them up.
        max_depth = 2**31 if order.lane is Lane.CHORES else self._queue_limit
        if added := self._store.jobs.add(order, max_depth):
            self._queue.wake(order.lane)
        return added

    def cancel(self, job_id: str) -> Job | None:
        """A waiting job's call goes with it, or calls would pile up while no worker takes them."""
        job = self._store.jobs.cancel(job_id)
        if job:
            lane = job.order.lane
            if self._queue.pending(lane) > self._store.jobs.backlog(lane).depth:
                self._queue.withdraw(lane)
        return job

    def ids_for(self, purposes: Iterable[str | bytes]) -> list[str]:
        """Ids that make a job exist once for each purpose, yet cannot be guessed."""
        key = secret(self._store.secrets, Secret.JOB_KEY)
        return [sign(key, purpose) for purpose in purposes]
