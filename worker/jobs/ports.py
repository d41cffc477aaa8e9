"""What the job queue needs from a back end. Every method is atomic and thread-safe."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from enum import Enum, auto
from typing import Protocol, TypeAlias

from freecell.wire import Answer
from freecell.wire.jobs import State
from worker.errors import Failure
from worker.jobs.policy import Admission, Queue
from worker.jobs.records import Backlog, Job, JobSpec, Slots, Task

Sleep: TypeAlias = Callable[[float], None]
"""Sleeps up to that many seconds, and returns early whenever the job may have ended."""


class Added(Enum):
    NEW_TASK = auto()
    DUPLICATE = auto()  # The job shares a task that is already queued or running.
    ID_TAKEN = auto()  # Nothing was added, as a job has this id already.


class JobStore(Protocol):
    """Holds the state of every job. The broker only wakes workers.

    A method that takes a `Task` does nothing once the task's lease is gone, which happens when
    the lease expires and is reaped, or when every job of the task is cancelled.
    """

    def add(self, spec: JobSpec, admission: Admission) -> Added:
        """Add a job, or raise `JobError` if `admission` refuses it.

        A task takes at most `admission.max_depth` jobs. A further one gets a task of its own.
        """

    def get(self, job_id: str, *, delete_if_ended: bool = False) -> Job | None: ...

    def listen(self, job_id: str) -> AbstractContextManager[Sleep]:
        """Start listening for the job's end. The job need not exist yet."""

    def cancel(self, job_id: str, failure: Failure | None = None) -> Job | None:
        """Cancel or fail the job, and return it. Its task goes on if a duplicate job needs it."""

    def claim(self, slots: Slots, lease_seconds: float) -> Task | None:
        """Start the queue's first task, unless the queue is empty or all `slots` are in use."""

    def renew(self, task: Task, lease_seconds: float) -> bool:
        """Extend the lease. False if it is gone."""

    def finish(self, task: Task, state: State, outcome: Answer) -> int | None:
        """End the task and its jobs. Returns its queue's depth, or None if the lease is gone."""

    def move(self, task: Task, admission: Admission) -> bool:
        """Give the task a new turn in a queue. False if that failed it, or the lease is gone."""

    def release(self, task: Task) -> None:
        """Put the task back in its queue. As with `move`, this run is not counted as an attempt."""

    def reap(self) -> int:
        """Queue again each task whose lease expired, or fail it after its last attempt.

        Returns the number of expired leases.
        """

    def backlog(self, queue: Queue) -> Backlog: ...


class Broker(Protocol):
    """Carries wake-up messages to workers. A lost or repeated message does no harm."""

    def wake(self, queue: Queue) -> None:
        """Tell a worker to run the tasks of `queue`. Never raises: housekeeping sends another."""

    def close(self) -> None: ...
