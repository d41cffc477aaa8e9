"""Rate limits: a token bucket of points for each caller.

A bucket refills steadily, so it is stored as one number: the seconds until it is full again. Work
that is charged afterwards can overdraw it, and the debt lasts until the refill has paid it off.
Each process counts in memory and syncs with the store twice a second, so a request does not wait
for the store, and while the store is down each process counts by itself.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple, Protocol

from worker.errors import StoreUnavailableError


class Quota(NamedTuple):
    """A bucket that holds `points`, and refills in `seconds`."""

    subject: str
    points: int
    seconds: int = 60

    @property
    def bucket(self) -> str:
        """The bucket's name. It includes the rate, so that changing the rate clears old debts."""
        return f"{self.subject}:{self.points}"

    def refill_seconds(self, points: int) -> float:
        return points * self.seconds / self.points


class QuotaStore(Protocol):
    def charge(self, seconds: Mapping[str, float]) -> list[float]:
        """Add to each bucket's refill time, and return the seconds until each is full again."""


class Quotas:
    def __init__(self, store: QuotaStore) -> None:
        self._store = store
        self._full_at: dict[str, float] = {}
        self._unsent: defaultdict[str, float] = defaultdict(float)
        self._lock = threading.RLock()

    def admit(self, quota: Quota, points: int) -> bool:
        """Charge `points`, however many, unless the bucket has no point left."""
        with self._lock:
            if self.seconds_in_debt(quota):
                return False
            self.charge(quota, points)
            return True

    def charge(self, quota: Quota | None, points: int) -> None:
        """Charge `points`, even if that overdraws the bucket."""
        if quota:
            seconds = quota.refill_seconds(points)
            with self._lock:
                self._full_at[quota.bucket] = time.monotonic() + self._until_full(quota) + seconds
                self._unsent[quota.bucket] += seconds

    def seconds_in_debt(self, quota: Quota) -> float:
        """How long it takes until the bucket has a point again; 0 if it has one."""
        return max(self._until_full(quota) + quota.refill_seconds(1) - quota.seconds, 0)

    def debt(self, quota: Quota) -> float:
        """The points by which the bucket is overdrawn, with every process's charges."""
        self.charge(quota, 0)
        self.sync()
        return self.seconds_in_debt(quota) / quota.refill_seconds(1)

    def sync(self) -> None:
        """Send the latest charges, and read back the totals of those buckets."""
        with self._lock:
            sent, self._unsent = self._unsent, defaultdict(float)
        totals = []
        with suppress(StoreUnavailableError):
            totals = self._store.charge(sent) if sent else []
        now = time.monotonic()
        with self._lock:
            for bucket, seconds in zip(sent, totals, strict=False):
                self._full_at[bucket] = now + seconds + self._unsent.get(bucket, 0)
            self._full_at = {bucket: at for bucket, at in self._full_at.items() if at > now}

    def _until_full(self, quota: Quota) -> float:
        return max(self._full_at.get(quota.bucket, 0) - time.monotonic(), 0)
