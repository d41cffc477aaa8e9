"""Whether a Redis has all that the service relies on."""

import logging
import secrets
from typing import Final

from redis.exceptions import NoPermissionError

from worker.errors import StoreUnavailableError, UnfitStoreError
from worker.stores.redis.connection import PREFIX, Connection

OLDEST_VERSION: Final = (6, 2)
TRIALS: Final = (
    "SET K 1 PX 9000; GET K; GETEX K; INCRBY K 1; PEXPIRE K 9000; PTTL K; EXISTS K; DEL K; TIME;"
    "HSET K f 1; HGET K f; HMGET K f; HGETALL K; HKEYS K; HEXISTS K f; HINCRBY K f 1;"
    "HINCRBYFLOAT K f 1; HDEL K f; SADD K m; SCARD K; SMEMBERS K; SRANDMEMBER K; SPOP K;"
    "ZADD K 1 m; ZCARD K; ZCOUNT K 0 1; ZSCORE K m; ZSCAN K 0; ZRANGE K 0 0; ZRANGEBYSCORE K 0 1;"
    "ZPOPMIN K; ZREM K m; ZREMRANGEBYSCORE K 0 1; SCAN 0 COUNT 1;"
    "LPUSH Q 1 2; LLEN Q; LPOP Q; BRPOP Q 1"
)
"""Every command of the store and the queue, in an order that leaves no key behind."""

log = logging.getLogger(__name__)


def check_fitness(connection: Connection) -> None:
    """Raises `UnfitStoreError`, and warns of what only does harm."""
    server = connection.info("server")
    version, mode = server["redis_version"], server.get("redis_mode") or server["server_mode"]
    if tuple(map(int, version.split(".")[:2])) < OLDEST_VERSION:
        raise UnfitStoreError(f"Redis is version {version}, and the service needs 6.2 or later")
    if mode != "standalone":
        raise UnfitStoreError(f"Redis runs in {mode} mode, and the service needs a standalone one")
    name = secrets.token_hex(8)
    keys = {"K": f"{PREFIX}trial:{name}", "Q": f"freecell.trial.{name}"}
    for trial in TRIALS.split(";"):
        connection.call(*(keys.get(word, word) for word in trial.split()))
    _warn_of_eviction(connection)
    _warn_of_no_channel(connection)


def _warn_of_eviction(connection: Connection) -> None:
    memory = connection.info("memory")
    if int(memory.get("maxmemory", 0)) and memory["maxmemory_policy"].startswith("allkeys"):
        log.warning("Redis may evict daily results. Set its maxmemory-policy to noeviction")


def _warn_of_no_channel(connection: Connection) -> None:
    try:
        connection.call("PUBLISH", f"{PREFIX}ended", "")
    except StoreUnavailableError as error:
        if not isinstance(error.__cause__, NoPermissionError):
            raise
        log.warning("Hints are slower, as this Redis user lacks the channels &%s*", PREFIX)
