"""`MonitorStore` in Redis."""

from collections.abc import Mapping

import orjson

from worker.stores.redis.client import PREFIX, Client


class RedisMonitor:
    def __init__(self, redis: Client) -> None:
        self._redis = redis

    def heartbeat(self, worker: str, group: str, valid_seconds: float) -> None:
        self._redis.script("monitor", "heartbeat", worker, group, valid_seconds)

    def workers(self, group: str) -> list[str]:
        return [name.decode() for name in self._redis.script("monitor", "workers", group)]

    def count(self, batch_id: str, amounts: Mapping[str, float]) -> None:
        self._redis.script("monitor", "count", batch_id, orjson.dumps(amounts))

    def counts(self) -> dict[str, float]:
        stored = self._redis.execute_command("HGETALL", f"{PREFIX}counters")
        return {name.decode(): float(amount) for name, amount in stored.items()}

    def charge(self, seconds: Mapping[str, float]) -> list[float]:
        totals = self._redis.script("monitor", "charge", orjson.dumps(list(seconds.items())))
        return list(map(float, totals))
