"""What a back end provides. Every method is atomic, and safe in any thread or process.

A store's methods raise `StoreUnavailableError` within about two seconds when it cannot serve.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from freecell.coach import LineStore
from freecell.daily import RatedDeal
from worker.jobs import Backlog, Job, Json, Lane, Order, State
from worker.records import Result, Shelf, Tally


class JobStore(Protocol):
    """A worker holds a job from `claim` until it ends, is released, or its lease is reaped."""

    def add(self, order: Order, max_depth: int) -> bool:
        """Queue a job; False if its id is taken. Raises `QueueFullError`."""

    def get(self, job_id: str) -> Job | None: ...

    def wait(self, job_id: str, seconds: float) -> Job | None:
        """Like `get`, but only once the job has ended or the time is up."""

    def claim(self, lane: Lane, lease_seconds: float) -> Job | None:
        """Start the lane's oldest queued job."""

    def renew(self, held: Job, lease_seconds: float) -> bool:
        """Extend the lease; False if the job was cancelled or reaped."""

    def finish(self, held: Job, state: State, outcome: Json) -> bool:
        """End the job; False if it was cancelled or reaped."""

    def release(self, held: Job) -> None:
        """Put the job back in its old place in the queue. This start does not count."""

    def cancel(self, job_id: str) -> Job | None:
        """End the job unless it has ended, and return it."""

    def forget(self, job_id: str) -> None:
        """Drop an ended job that nobody will ask about."""

    def reap(self) -> int:
        """Queue again the jobs whose lease ran out, or fail those out of attempts. Counts both."""

    def backlog(self, lane: Lane) -> Backlog: ...


class StockStore(Protocol):
    def add(self, shelf: Shelf, deal: RatedDeal | None) -> None:
        """Without a deal, it only opens the shelf."""

    def take(self, shelf: Shelf, reserve: int) -> RatedDeal | None:
        """A random deal. It leaves the shelf unless exactly `reserve` are there."""

    def sizes(self) -> dict[Shelf, int]:
        """Of every shelf that was ever opened."""


class DailyStore(Protocol):
    def add(self, day: date, deal: RatedDeal) -> RatedDeal:
        """Store the day's deal unless it has one, and return the one that it has now."""

    def get(self, day: date) -> RatedDeal | None: ...

    def between(self, first: date, last: date) -> dict[date, RatedDeal]:
        """The stored days, both ends included, in order."""


class ResultStore(Protocol):
    def add(self, results: Sequence[Result]) -> list[Result | None]:
        """Store each unless its player has one that day; give that earlier one, or None."""

    def tally(self, day: date, assisted: bool, times_ms: Sequence[int]) -> Tally:
        """It costs about the same however many results the day has."""

    def of_day(self, day: date) -> Iterator[Result]: ...


class SecretStore(Protocol):
    def add(self, name: str, value: str) -> str:
        """Store the secret unless the name has one, and return the one that it has now."""

    def all(self) -> dict[str, str]: ...


class PulseStore(Protocol):
    """Signs of life and counters, shared by all processes."""

    def beat(self, worker: str, lane: Lane, valid_seconds: float) -> None:
        """Report a worker alive for that long; 0 takes it off the list."""

    def workers(self, lane: Lane) -> list[str]: ...

    def count(self, batch_id: str, amounts: Mapping[str, float]) -> None:
        """Add to the counters. A batch that is sent again after an error counts once."""

    def counts(self) -> dict[str, float]: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class Store:
    jobs: JobStore
    lines: LineStore
    stock: StockStore
    dailies: DailyStore
    results: ResultStore
    secrets: SecretStore
    pulse: PulseStore
    check: Callable[[], None]  # Raises unless it is in a format that we know and can take work.
    sweep: Callable[[], None]  # Frees the room of what has expired.
    close: Callable[[], None]


class Queue(Protocol):
    """Carries wake-up calls, each good for one job. Losing or doubling one does no harm."""

    def wake(self, lane: Lane) -> None:
        """Have a worker claim a job. It never raises: the reaper makes up for a lost call."""

    def withdraw(self, lane: Lane) -> None:
        """Take back a call that no worker has taken yet, if there is one."""

    def pending(self, lane: Lane) -> int:
        """The calls that no worker has taken yet."""
