"""The points that each payer has spent in its current minute.

They are counted in memory and settled with the store twice a second, so a request waits for no
store, and one that is away only leaves each process to count by itself.
"""

import math
import threading
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Final, NamedTuple, Protocol

from worker.errors import StoreUnavailableError

WINDOW_SECONDS: Final = 60
INCLUDED_WORK_SECONDS: Final = 0.025
POINTS_A_SECOND_OF_WORK: Final = 1000


class Spent(NamedTuple):
    points: int
    seconds_left: float


class AllowanceStore(Protocol):
    def spend(self, points: Mapping[str, int]) -> list[Spent]:
        """Add to each payer's window, which starts with its first points."""


class Allowances:
    def __init__(self, store: AllowanceStore) -> None:
        self._store = store
        self._windows: dict[str, tuple[int, float]] = {}  # The points, and the window's end.
        self._unsent: Counter[str] = Counter()
        self._lock = threading.Lock()

    def spend(self, payer: str, points: int, limit: float = math.inf) -> float:
        """0 if they are within `limit`; otherwise the seconds until the next window."""
        now = time.monotonic()
        with self._lock:
            spent, ends_at = self._windows.get(payer, (0, now))
            if ends_at <= now:
                spent, ends_at = 0, now + WINDOW_SECONDS
            if spent + points > limit:
                return ends_at - now
            self._windows[payer] = spent + points, ends_at
            self._unsent[payer] += points
        return 0

    def charge(self, payers: Iterable[str], points: int) -> None:
        """For what has been used, so it is never refused."""
        for payer in payers if points > 0 else ():
            self.spend(payer, points)

    def charge_for_work(self, payers: Iterable[str], seconds: float) -> None:
        self.charge(payers, int((seconds - INCLUDED_WORK_SECONDS) * POINTS_A_SECOND_OF_WORK))

    def settle(self) -> None:
        with self._lock:
            sent, self._unsent = self._unsent, Counter()
        totals = []
        with suppress(StoreUnavailableError):
            totals = self._store.spend(sent) if sent else []
        now = time.monotonic()
        with self._lock:
            self._windows = {payer: it for payer, it in self._windows.items() if it[1] > now}
            for payer, (points, seconds_left) in zip(sent, totals, strict=False):
                self._windows[payer] = points + self._unsent[payer], now + seconds_left
