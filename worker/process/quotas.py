"""Rate limits: a token bucket of points for each address or key.

A bucket holds a minute's points and refills steadily. It is stored as one number, the seconds until
it is full again. Work that is charged afterwards can overdraw it, and the debt then lasts until the
refill has paid it off. Each process counts in memory and syncs with the store twice a second, so a
request does not wait for the store, and while the store is down each process counts by itself.
"""

import math
import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Final, NamedTuple, Protocol

from worker.errors import StoreUnavailableError

BUCKET_SECONDS: Final = 60


class Quota(NamedTuple):
    subject: str  # An address or a key's name.
    points_per_minute: int

    @property
    def bucket(self) -> str:
        """The bucket's name. It includes the rate, so that changing the rate clears old debts."""
        return f"{self.subject}:{self.points_per_minute}"

    def refill_seconds(self, points: int) -> float:
        return points * BUCKET_SECONDS / self.points_per_minute


class QuotaStore(Protocol):
    def charge(self, seconds: Mapping[str, float]) -> list[float]:
        """Add to each bucket's refill time, and return the seconds until each is full again."""


class Quotas:
    def __init__(self, store: QuotaStore) -> None:
        self._store = store
        self._full_at: dict[str, float] = {}
        self._unsent: defaultdict[str, float] = defaultdict(float)
        self._lock = threading.RLock()

    def admit(self, quotas: Sequence[Quota], points: int) -> bool:
        """Charge `points`, however many, unless one of the buckets has no point left."""
        with self._lock:
            if self.seconds_in_debt(quotas):
                return False
            self.charge(quotas, points)
            return True

    def charge(self, quotas: Iterable[Quota], points: int) -> None:
        """Charge `points`, even if that overdraws a bucket."""
        with self._lock:
            for quota in quotas:
                seconds = quota.refill_seconds(points)
                self._full_at[quota.bucket] = time.monotonic() + self._until_full(quota) + seconds
                self._unsent[quota.bucket] += seconds

    def seconds_in_debt(self, quotas: Iterable[Quota]) -> float:
        """How long it takes until every bucket has a point again; 0 if they all have one."""
        waits = (
            self._until_full(quota) + quota.refill_seconds(1) - BUCKET_SECONDS for quota in quotas
        )
        return max((0, *waits))

    def credit(self, quota: Quota) -> int:
        """The points in the bucket. They are negative while it is overdrawn."""
        return math.ceil((BUCKET_SECONDS - self._until_full(quota)) / quota.refill_seconds(1))

    def sync(self, also: Iterable[Quota] = ()) -> None:
        """Send the latest charges, and read back the totals of those buckets and of `also`."""
        with self._lock:
            self.charge(also, 0)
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
