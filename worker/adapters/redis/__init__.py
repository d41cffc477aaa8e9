"""The store in Redis. Each step that must be atomic is a script in lua/."""

from worker.adapters.redis.connection import Connection
from worker.adapters.redis.deals import RedisDailies, RedisSecrets, RedisStock
from worker.adapters.redis.jobs import RedisJobs
from worker.adapters.redis.lines import RedisLines
from worker.adapters.redis.pulse import RedisPulse
from worker.adapters.redis.results import RedisResults
from worker.jobs import KEPT_SECONDS
from worker.ports import Store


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
        pulse=RedisPulse(connection),
        check=check,
        sweep=lambda: None,  # Redis drops what expires.
        close=close,
    )
