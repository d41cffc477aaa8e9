"""How the whole service stands, for probes and metrics."""

from worker.jobs.record import Backlog, Lane
from worker.stores.ports import Store


class Health:
    def __init__(self, store: Store) -> None:
        self._store = store

    def check_store(self) -> None:
        self._store.check()

    def live_workers(self, lane: Lane) -> int:
        return len(self._store.monitor.workers(lane))

    def backlog(self, lane: Lane) -> Backlog:
        return self._store.jobs.backlog(lane)

    def stock_sizes(self) -> dict[str, int]:
        return {shelf.key: size for shelf, size in self._store.stock.sizes().items()}
