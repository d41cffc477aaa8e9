"""Keeps room under `maxmemory` for what matters most: results first, and then hints."""

import logging
import threading
import time
from typing import Final

from worker.errors import StoreUnavailableError
from worker.stores.redis.connection import Connection

CROWDED: Final = 0.75
FULL_FOR_OTHER_JOBS: Final = 0.85
FULL_FOR_HINTS: Final = 0.95
KNOWN_SECONDS: Final = 0.1
DROPPING_SECONDS: Final = 0.2
AGES: Final = (0.5, 0.1, 0.01, 0.001)
"""Shares of their time in the store. The oldest go first, and the last few seconds' never."""

log = logging.getLogger(__name__)


class Room:
    def __init__(self, connection: Connection, kept_ms: int) -> None:
        self._connection = connection
        self._kept_ms = kept_ms
        self._used, self._hopeless, self._known_until = 0.0, False, 0.0
        self._dropping = threading.Lock()
        self._scan = 0, b"0"  # Which of `AGES`, and the cursor. A large store takes several calls.

    def require(self, *, essential: bool) -> None:
        if time.monotonic() >= self._known_until:
            self.make()
        if self._used > (FULL_FOR_HINTS if essential else FULL_FOR_OTHER_JOBS):
            raise StoreUnavailableError("Redis is too near its maxmemory to take new jobs")

    def make(self) -> None:
        if self._measure() <= CROWDED or self._hopeless:
            self._scan = 0, b"0"
        elif self._dropping.acquire(blocking=False):
            try:
                self._drop()
            finally:
                self._dropping.release()

    def _drop(self) -> None:
        log.warning("Redis is near its maxmemory, so stored lines and ended jobs are dropped early")
        deadline = time.monotonic() + DROPPING_SECONDS
        while time.monotonic() < deadline:
            age, cursor = self._scan
            left_ms = round(self._kept_ms * (1 - AGES[age]))
            cursor = self._connection.script("drop_expiring", cursor, left_ms)
            self._scan = (age + (cursor == b"0")) % len(AGES), cursor
            if self._measure() <= CROWDED or self._scan == (0, b"0"):
                return

    def _measure(self) -> float:
        report = self._connection.info("memory")
        most = int(report.get("maxmemory", 0))
        self._used = int(report["used_memory"]) / most if most else 0
        self._hopeless = int(report["used_memory_startup"]) > most  # Even an empty Redis is full.
        self._known_until = time.monotonic() + KNOWN_SECONDS
        return self._used
