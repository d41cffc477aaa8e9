"""The store in Redis. Each step that must be atomic is a script in lua/."""

from functools import cache

from worker.jobs.record import KEPT_SECONDS
from worker.stores.ports import Store
from worker.stores.redis.connection import PREFIX, Connection
from worker.stores.redis.dailies import RedisDailies
from worker.stores.redis.fitness import check_fitness
from worker.stores.redis.jobs import RedisJobs
from worker.stores.redis.lines import RedisLines
from worker.stores.redis.monitor import RedisMonitor
from worker.stores.redis.results import RedisResults
from worker.stores.redis.room import Room
from worker.stores.redis.secrets import RedisSecrets
from worker.stores.redis.stock import RedisStock


def redis_store(url: str, kept_seconds: float = KEPT_SECONDS) -> Store:
    connection = Connection(url)
    kept_ms = round(kept_seconds * 1000)
    room = Room(connection, kept_ms)
    jobs = RedisJobs(connection, room, kept_ms)
    check_fitness_once = cache(lambda: check_fitness(connection))  # A failure is not cached.

    def sweep() -> None:
        connection.stamp_format()  # An emptied Redis has lost its stamp too.
        room.make()

    def check() -> None:
        check_fitness_once()
        sweep()
        room.require(essential=True)
        connection.call("SET", f"{PREFIX}writable", "", "PX", 1000)

    def close() -> None:
        jobs.close()
        connection.close()

    return Store(
        jobs=jobs,
        lines=RedisLines(connection, kept_ms),
        stock=RedisStock(connection),
        dailies=RedisDailies(connection),
        results=RedisResults(connection, room),
        secrets=RedisSecrets(connection),
        monitor=RedisMonitor(connection),
        check=check,
        sweep=sweep,
        close=close,
    )
