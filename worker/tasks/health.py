"""How the whole service stands, for probes and metrics."""

import time
from contextlib import suppress
from typing import Final

from worker.errors import StoreUnavailableError
from worker.jobs.record import Backlog, Lane
from worker.stores.ports import Store

ALIVE_SECONDS: Final = 6.0
PULSE_SECONDS: Final = 1.0


class Health:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._next_pulse = dict.fromkeys(Lane, 0.0)

    def check_store(self) -> None:
        self._store.check()

    def pulse(self, lane: Lane) -> None:
        """For the code that runs jobs, whenever it is called to the lane or busy in it."""
        if time.monotonic() >= self._next_pulse[lane]:
            self._next_pulse[lane] = time.monotonic() + PULSE_SECONDS
            with suppress(StoreUnavailableError):
                self._store.monitor.beat("any", f"{lane}:served", ALIVE_SECONDS)

    def live_workers(self, lane: Lane) -> list[str]:
        """Those with a heartbeat; but none unless the lane's calls are being answered."""
        monitor = self._store.monitor
        return monitor.workers(lane) if monitor.workers(f"{lane}:served") else []

    def backlog(self, lane: Lane) -> Backlog:
        return self._store.jobs.backlog(lane)

    def stock_sizes(self) -> dict[str, int]:
        return {shelf.key: size for shelf, size in self._store.stock.sizes().items()}
