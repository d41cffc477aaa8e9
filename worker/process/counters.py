"""Metrics. Each process counts in memory, and adds its counts to the store twice a second."""

import secrets
import threading
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from typing import Final, Protocol

from worker.errors import StoreUnavailableError

FLUSH_SECONDS: Final = 0.5
BUCKETS: Final = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120)
SEPARATOR: Final = "|"
SUM: Final = "sum"


class Metric(StrEnum):
    REQUESTS = "requests"
    REQUEST_SECONDS = "request_seconds"
    VERDICTS = "verdicts"
    SEARCH_SECONDS = "search_seconds"
    STORED_LINES = "stored_lines"
    JOBS = "jobs"
    REAPED_JOBS = "reaped_jobs"


class CounterStore(Protocol):
    def count(self, batch_id: str, amounts: Mapping[str, float]) -> None:
        """Add to the counters. A batch that is sent again after an error is counted only once."""

    def counts(self) -> dict[str, float]: ...


class Counters:
    def __init__(self, store: CounterStore) -> None:
        self._store = store
        self._amounts: defaultdict[tuple[str, ...], float] = defaultdict(float)
        self._adding = threading.Lock()
        self._unsent: tuple[str, dict[str, float]] | None = None
        self._sending = threading.Lock()

    def add(self, metric: Metric, *labels: str, amount: float = 1) -> None:
        """Add to a counter. Labels must come from small fixed sets, never from a caller's text."""
        with self._adding:
            self._amounts[metric, *labels] += amount

    def time(self, metric: Metric, *labels: str, seconds: float) -> None:
        """Add to a histogram, stored as counters whose last label is a bucket's index or `SUM`."""
        bucket = str(bisect_left(BUCKETS, seconds))
        with self._adding:
            self._amounts[metric, *labels, bucket] += 1
            self._amounts[metric, *labels, SUM] += seconds

    def flush(self) -> None:
        """Send the counts to the store. If that fails, a later flush sends them."""
        with self._sending, suppress(StoreUnavailableError):
            self._send()
            with self._adding:
                amounts, self._amounts = self._amounts, defaultdict(float)
            if amounts:
                named = {SEPARATOR.join(series): amount for series, amount in amounts.items()}
                self._unsent = (secrets.token_hex(8), named)
                self._send()

    def totals(self) -> dict[tuple[str, ...], float]:
        """The totals of all processes, by metric and labels."""
        self.flush()
        counts = self._store.counts()
        return {tuple(name.split(SEPARATOR)): amount for name, amount in counts.items()}

    def _send(self) -> None:
        if self._unsent:
            self._store.count(*self._unsent)
            self._unsent = None
