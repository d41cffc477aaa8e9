"""What a store provides. Every method is atomic, and safe to call from any thread or process.

A store's methods raise `StoreUnavailableError` within about two seconds when it cannot serve.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Protocol

from freecell.coach.daily import RatedDeal
from freecell.coach.lines import LineStore
from freecell.coach.own_deals import DailyDeal
from freecell.wire.tracks import MAIN_TRACK
from worker.jobs.ports import JobStore
from worker.process.counters import CounterStore
from worker.process.quotas import QuotaStore
from worker.shelves import Shelf
from worker.stores.format import Result, Tally


class StockStore(Protocol):
    def order(self, shelf: Shelf, draws: int, max_draws: int, max_shelves: int) -> None:
        """Order more draws for a shelf, which may be new. The least recently used makes way."""

    def add(self, shelf: Shelf, deal: RatedDeal | None) -> None:
        """Record a draw, if the shelf still exists. One that found no `deal` cancels the order."""

    def take(self, shelf: Shelf, reserve: int) -> RatedDeal | None:
        """A random deal, which is removed from the shelf unless exactly `reserve` are left.

        A shelf that has not yet grown to its reserve is emptied as usual.
        """

    def sizes(self) -> dict[Shelf, int]:
        """The number of deals on every shelf."""

    def orders(self) -> dict[Shelf, int]:
        """The shelves that are owed draws, and how many."""


class Swapped(StrEnum):
    DONE = "done"
    PLAYED = "played"  # Refused, because the day has results.
    SUPERSEDED = "superseded"  # Refused, because a later change has been made.


class DailyStore(Protocol):
    def add(self, day: date, deal: DailyDeal, track: str = MAIN_TRACK) -> DailyDeal:
        """Store the day's deal unless it has one, and return the one that it has now."""

    def next_change(self, day: date, track: str) -> int:
        """Number a change to the day. A change that is asked for later gets a higher number."""

    def swap(
        self, day: date, old: DailyDeal | None, new: DailyDeal | None, track: str, change: int
    ) -> Swapped:
        """Replace `old` with `new`, as the change number `change`. Raises `DayChangedError`.

        If they are equal, it only records the change, which a day with results allows.
        """

    def get(self, day: date, track: str = MAIN_TRACK) -> DailyDeal | None: ...

    def between(self, first: date, last: date, track: str = MAIN_TRACK) -> dict[date, DailyDeal]:
        """The stored days, both ends included, in order. The cost grows with the range."""

    def all_days(self) -> list[tuple[date, str]]:
        """Every stored day with its track, in order of track and then of date."""

    def delete(self, day: date, track: str) -> None: ...


class ResultStore(Protocol):
    def add(
        self, results: Sequence[Result], expected_deal: DailyDeal | None = None
    ) -> list[Result | None]:
        """Store each player's first result of a day. Returns each one's earlier result, or None.

        With `expected_deal`, the results are of one day, and it raises `DayChangedError` if that
        day now has another deal.
        """

    def tally(
        self, day: date, assisted: bool, times_ms: Sequence[int], track: str = MAIN_TRACK
    ) -> Tally:
        """Count the day's results. The cost hardly depends on their number."""

    def count_in_a_row(self, players: Sequence[tuple[date, str]], track: str) -> int:
        """How many of these (day, player) pairs have a result, before the first that has none."""

    def get(self, day: date, player: str, track: str) -> Result | None: ...

    def remove(self, result: Result) -> None:
        """Delete a result that was read from the store."""

    def delete(self, day: date, track: str) -> int:
        """Delete a day's results, and return their number."""

    def of_day(self, day: date, track: str = MAIN_TRACK) -> Iterator[Result]: ...


class SecretStore(Protocol):
    def add(self, name: str, value: str) -> str:
        """Store the secret unless the name has one, and return the one that it has now."""

    def replace(self, name: str, value: str) -> None: ...

    def all(self) -> dict[str, str]: ...


class MonitorStore(CounterStore, QuotaStore, Protocol):
    """Heartbeats, counters and quotas, shared by all processes."""

    def heartbeat(self, worker: str, group: str, valid_seconds: float) -> None:
        """List a worker in a group, such as its queue, for that long. 0 removes it."""

    def workers(self, group: str) -> list[str]: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class Store:
    jobs: JobStore
    lines: LineStore
    stock: StockStore
    dailies: DailyStore
    results: ResultStore
    secrets: SecretStore
    monitor: MonitorStore
    check: Callable[[], None]  # Raises unless the store is usable and can take a hint now.
    sweep: Callable[[], None]  # Deletes what has expired, and more if space is short.
    close: Callable[[], None]
