"""`MonitorStore` in Redis."""

from collections.abc import Mapping

import orjson

from worker.process.allowances import WINDOW_SECONDS, Spent
from worker.stores.redis.connection import PREFIX, Connection, pairs


class RedisMonitor:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def beat(self, worker: str, roll: str, valid_seconds: float) -> None:
        self._connection.script("monitor", "beat", worker, roll, valid_seconds)

    def workers(self, roll: str) -> list[str]:
        return [name.decode() for name in self._connection.script("monitor", "workers", roll)]

    def count(self, batch_id: str, amounts: Mapping[str, float]) -> None:
        self._connection.script("monitor", "count", batch_id, orjson.dumps(amounts))

    def counts(self) -> dict[str, float]:
        stored = pairs(self._connection.call("HGETALL", f"{PREFIX}counters"))
        return {name: float(amount) for name, amount in stored.items()}

    def spend(self, points: Mapping[str, int]) -> list[Spent]:
        listed = orjson.dumps(list(points.items()))
        rows = self._connection.script("monitor", "spend", listed, WINDOW_SECONDS * 1000)
        return [Spent(total, left_ms / 1000) for total, left_ms in rows]
