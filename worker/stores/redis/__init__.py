"""The store in Redis. Each operation that must be atomic is a script in lua/."""

from contextlib import closing
from functools import cache

from worker.jobs.records import RETENTION_SECONDS
from worker.process.redis_url import DEFAULT_CONNECTIONS
from worker.stores.ports import Store
from worker.stores.redis.client import PREFIX, Client
from worker.stores.redis.dailies import DAILIES, RedisDailies
from worker.stores.redis.jobs import RedisJobs
from worker.stores.redis.lines import RedisLines
from worker.stores.redis.monitor import RedisMonitor
from worker.stores.redis.requirements import check_requirements
from worker.stores.redis.results import RedisResults
from worker.stores.redis.secrets import RedisSecrets
from worker.stores.redis.space import Space
from worker.stores.redis.stock import RedisStock


def redis_store(
    url: str,
    retention_seconds: float = RETENTION_SECONDS,
    connections: int = DEFAULT_CONNECTIONS,
    *,
    upgrade: bool = True,
) -> Store:
    redis = Client(url, connections, upgrade=upgrade)
    retention_ms = round(retention_seconds * 1000)
    space = Space(redis, retention_ms)
    jobs = RedisJobs(redis, space, retention_ms)
    check_requirements_once = cache(lambda: check_requirements(redis))  # A failure is not cached.

    def sweep() -> None:
        redis.check_format()  # If Redis was emptied, it has lost its format version too.
        space.free_up()

    def check() -> None:
        check_requirements_once()
        sweep()
        space.require(essential=True)
        redis.set(f"{PREFIX}writable", "", px=1000)

    def close() -> None:
        jobs.subscriber.close()
        redis.close()

    return Store(
        jobs=jobs,
        lines=RedisLines(redis, retention_ms),
        stock=RedisStock(redis),
        dailies=RedisDailies(redis),
        results=RedisResults(redis, space),
        secrets=RedisSecrets(redis),
        monitor=RedisMonitor(redis),
        check=check,
        sweep=sweep,
        close=close,
    )


def redis_has_store(url: str) -> bool:
    with closing(Client(url, DEFAULT_CONNECTIONS, upgrade=False)) as redis:
        return bool(redis.exists(f"{PREFIX}format", DAILIES))
