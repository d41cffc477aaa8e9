"""What a store provides. Every method is atomic, and safe in any thread or process.

A store's methods raise `StoreUnavailableError` within about two seconds when it cannot serve.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from freecell.coach.daily import RatedDeal
from freecell.coach.lines import LineStore
from freecell.coach.own_deals import DailyDeal
from worker.jobs.ports import JobStore
from worker.process.allowances import AllowanceStore
from worker.process.counters import CounterStore
from worker.stores.format import Result, Shelf, Tally


class StockStore(Protocol):
    def add(self, shelf: Shelf, deal: RatedDeal | None) -> None:
        """Without a deal, it only opens the shelf."""

    def take(self, shelf: Shelf, reserve: int) -> RatedDeal | None:
        """A random deal. It leaves the shelf unless exactly `reserve` are there."""

    def sizes(self) -> dict[Shelf, int]:
        """Of every shelf that was ever opened."""


class DailyStore(Protocol):
    def add(self, day: date, deal: DailyDeal) -> DailyDeal:
        """Store the day's deal unless it has one, and return the one that it has now."""

    def swap(self, day: date, old: DailyDeal | None, new: DailyDeal | None) -> bool:
        """False if the day has results. Raises `DayChangedError` unless its deal is `old`."""

    def get(self, day: date) -> DailyDeal | None: ...

    def between(self, first: date, last: date) -> dict[date, DailyDeal]:
        """The stored days, both ends included, in order."""


class ResultStore(Protocol):
    def add(self, results: Sequence[Result], won: DailyDeal | None = None) -> list[Result | None]:
        """Store each unless its player has one that day; give that earlier one, or None.

        With `won`, all are of one day, and it raises `DayChangedError` unless that is its deal.
        """

    def tally(self, day: date, assisted: bool, times_ms: Sequence[int]) -> Tally:
        """It costs about the same however many results the day has."""

    def of_day(self, day: date) -> Iterator[Result]: ...


class SecretStore(Protocol):
    def add(self, name: str, value: str) -> str:
        """Store the secret unless the name has one, and return the one that it has now."""

    def all(self) -> dict[str, str]: ...


class MonitorStore(CounterStore, AllowanceStore, Protocol):
    """Signs of life, counters and allowances, shared by all processes."""

    def beat(self, worker: str, roll: str, valid_seconds: float) -> None:
        """Put a worker on a roll, such as its lane's, for that long; 0 takes it off."""

    def workers(self, roll: str) -> list[str]: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class Store:
    jobs: JobStore
    lines: LineStore
    stock: StockStore
    dailies: DailyStore
    results: ResultStore
    secrets: SecretStore
    monitor: MonitorStore
    check: Callable[[], None]  # Raises unless it is fit for the service and can take a hint now.
    sweep: Callable[[], None]  # Drops what has expired, and more if room is short.
    close: Callable[[], None]
