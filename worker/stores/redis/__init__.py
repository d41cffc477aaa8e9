"""The store in Redis. Each step that must be atomic is a script in lua/."""

from worker.jobs.record import KEPT_SECONDS
from worker.stores.ports import Store
from worker.stores.redis.connection import Connection
from worker.stores.redis.dailies import RedisDailies
from worker.stores.redis.jobs import RedisJobs
from worker.stores.redis.lines import RedisLines
from worker.stores.redis.monitor import RedisMonitor
from worker.stores.redis.results import RedisResults
from worker.stores.redis.secrets import RedisSecrets
from worker.stores.redis.stock import RedisStock


def redis_store(url: str, kept_seconds: float = KEPT_SECONDS) -> Store:
    connection = Connection(url)
    kept_ms = round(kept_seconds * 1000)
    jobs = RedisJobs(connection, kept_ms)

    def check() -> None:
        connection.check()
        jobs.check_room()

    def close() -> None:
        jobs.close()
        connection.close()

    return Store(
        jobs=jobs,
        lines=RedisLines(connection, kept_ms),
        stock=RedisStock(connection),
        dailies=RedisDailies(connection),
        results=RedisResults(connection),
        secrets=RedisSecrets(connection),
        monitor=RedisMonitor(connection),
        check=check,
        sweep=lambda: None,  # Redis drops what expires.
        close=close,
    )
