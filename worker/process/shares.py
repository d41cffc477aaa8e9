"""Counts how many of something, such as the API's threads, each caller holds."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager


class Shares:
    def __init__(self, places: float) -> None:
        self._places = places
        self._held: Counter[str] = Counter()
        self._lock = threading.Lock()
        self.total = 0

    @contextmanager
    def hold(self, caller: str) -> Iterator[None]:
        self._add(caller, 1)
        try:
            yield
        finally:
            self._add(caller, -1)

    def is_over(self, caller: str) -> bool:
        """Whether all the places are taken, and `caller` holds more than an equal part of them."""
        with self._lock:
            is_full = self.total > self._places
            return is_full and self._held[caller] > self._places / len(self._held)

    def _add(self, caller: str, count: int) -> None:
        with self._lock:
            self.total += count
            self._held[caller] += count
            if not self._held[caller]:
                del self._held[caller]
