"""`MonitorStore` in Redis."""

from collections.abc import Mapping

import orjson

from worker.jobs.record import Lane
from worker.stores.redis.connection import PREFIX, Connection, pairs


class RedisMonitor:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def beat(self, worker: str, lane: Lane, valid_seconds: float) -> None:
        self._connection.script("monitor", "beat", worker, lane, valid_seconds)

    def workers(self, lane: Lane) -> list[str]:
        return [name.decode() for name in self._connection.script("monitor", "workers", lane)]

    def count(self, batch_id: str, amounts: Mapping[str, float]) -> None:
        self._connection.script("monitor", "count", batch_id, orjson.dumps(amounts))

    def counts(self) -> dict[str, float]:
        stored = pairs(self._connection.call("HGETALL", f"{PREFIX}counters"))
        return {name: float(amount) for name, amount in stored.items()}
