"""Keeps memory free under `maxmemory` for what matters most: daily results, and then hints."""

import logging
import threading
import time
from typing import Final

from worker.errors import StoreUnavailableError
from worker.stores.redis.client import Client

# Fractions of `maxmemory`.
EVICT_ABOVE: Final = 0.75
REFUSE_OTHER_JOBS_ABOVE: Final = 0.85
REFUSE_HINTS_ABOVE: Final = 0.95

MEASURE_SECONDS: Final = 0.1
EVICT_SECONDS: Final = 0.2
MIN_AGE_FRACTIONS: Final = (0.5, 0.1, 0.01, 0.001)
"""Each pass evicts the keys that are older than this fraction of the retention time."""

log = logging.getLogger(__name__)


class Space:
    def __init__(self, redis: Client, retention_ms: int) -> None:
        self._redis = redis
        self._retention_ms = retention_ms
        self._used = 0.0
        self._eviction_cannot_help = False
        self._measure_again_at = 0.0
        self._evicting = threading.Lock()
        # The pass and its cursor. In a large store, one scan takes many calls.
        self._scan = 0, b"0"

    def require(self, *, essential: bool) -> None:
        """Raise unless there is space for a new job."""
        if time.monotonic() >= self._measure_again_at:
            self.free_up()
        if self._used > (REFUSE_HINTS_ABOVE if essential else REFUSE_OTHER_JOBS_ABOVE):
            raise StoreUnavailableError("Redis is too near its maxmemory to take new jobs")

    def free_up(self) -> None:
        """If memory is short, evict stored lines and ended jobs before they expire."""
        if self._measure() <= EVICT_ABOVE or self._eviction_cannot_help:
            self._scan = 0, b"0"
        elif self._evicting.acquire(blocking=False):
            try:
                self._evict()
            finally:
                self._evicting.release()

    def _evict(self) -> None:
        log.warning("Redis is near its maxmemory, so stored lines and ended jobs are dropped early")
        deadline = time.monotonic() + EVICT_SECONDS
        while time.monotonic() < deadline:
            index, cursor = self._scan
            max_ttl_ms = round(self._retention_ms * (1 - MIN_AGE_FRACTIONS[index]))
            cursor = self._redis.script("drop_expiring", cursor, max_ttl_ms)
            self._scan = (index + (cursor == b"0")) % len(MIN_AGE_FRACTIONS), cursor
            if self._measure() <= EVICT_ABOVE or self._scan == (0, b"0"):
                return

    def _measure(self) -> float:
        memory = self._redis.info("memory")  # A hosted Redis may leave out any field.
        limit = memory.get("maxmemory", 0)
        self._used = memory.get("used_memory", 0) / limit if limit else 0
        self._eviction_cannot_help = memory.get("used_memory_startup", 0) > limit
        self._measure_again_at = time.monotonic() + MEASURE_SECONDS
        return self._used
