"""What jobs need of a back end. Every method is atomic, and safe in any thread or process."""

from typing import Protocol

from freecell.wire import Answer
from freecell.wire.jobs import State
from worker.jobs.record import Admission, Backlog, Job, Lane, Order


class JobStore(Protocol):
    """A worker holds a job from `claim` until it ends, is released, or its lease is reaped.

    Of twins only one runs, in the place of whichever is due first. All end with its outcome.
    """

    def add(self, order: Order, max_depth: int, *, watched: bool = True) -> Admission:
        """In a full lane, a watched job displaces the last unwatched one, if there is any.

        Otherwise it raises `QueueFullError`, as it does for more than `max_depth` twins.
        """

    def watch(self, job: Job, *, watched: bool) -> None:
        """Say whether anybody waits for the job, which moves it by `UNWATCHED_SECONDS`."""

    def get(self, job_id: str) -> Job | None: ...

    def wait(self, job_id: str, seconds: float) -> Job | None:
        """Like `get`, but only once the job has ended or the time is up."""

    def claim(self, lane: Lane, lease_seconds: float) -> Job | None:
        """Start the lane's job that is due first."""

    def renew(self, held: Job, lease_seconds: float) -> bool:
        """Extend the lease; False if the job was cancelled or reaped."""

    def finish(self, held: Job, state: State, outcome: Answer) -> bool:
        """End the job; False if it was cancelled or reaped."""

    def release(self, held: Job, lane: Lane | None = None) -> None:
        """Put the job back in its place, in its lane or another. This start does not count."""

    def cancel(self, job_id: str) -> Job | None:
        """End the job unless it has ended, and return it. Its twins go on without it."""

    def forget(self, job_id: str) -> None:
        """Drop an ended job that nobody will ask about."""

    def reap(self) -> int:
        """Queue again the jobs whose lease ran out, or fail those out of attempts. Counts both."""

    def backlog(self, lane: Lane) -> Backlog: ...


class Queue(Protocol):
    """Carries wake-up calls, each good for one job. Losing or doubling one does no harm."""

    def wake(self, lane: Lane) -> None:
        """Have a worker claim a job. It never raises: the reaper makes up for a lost call."""

    def withdraw(self, lane: Lane) -> bool:
        """Take a call that no worker has taken yet; False if there is none."""

    def pending(self, lane: Lane) -> int:
        """The calls that no worker has taken yet."""
