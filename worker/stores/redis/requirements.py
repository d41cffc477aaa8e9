"""Checks that a Redis has everything that the service needs."""

import logging
import secrets
from typing import Final

from redis.exceptions import NoPermissionError

from worker.errors import StoreUnavailableError
from worker.stores.redis.client import PREFIX, Client
from worker.stores.redis.subscriber import CHANNEL

PROBES: Final = (
    "SET K 1 PX 9000; GET K; GETEX K; EXPIRE K 9; PEXPIRE K 9000; PTTL K; EXISTS K;"
    "DEL K; TIME;"
    "HSET K f 1; HGET K f; HMGET K f; HGETALL K; HKEYS K; HEXISTS K f; HINCRBY K f 1;"
    "HINCRBYFLOAT K f 1; HDEL K f; SADD K m; SCARD K; SMEMBERS K; SRANDMEMBER K; SPOP K; SREM K m;"
    "ZADD K 1 m; ZCARD K; ZCOUNT K 0 1; ZSCORE K m; ZSCAN K 0; ZRANGE K 0 0; ZRANGEBYSCORE K 0 1;"
    "ZPOPMIN K; ZREM K m; ZREMRANGEBYSCORE K 0 1; ZREMRANGEBYRANK K 0 1; UNLINK K;"
    "SCAN 0 COUNT 1;"
    "LPUSH Q 1; LLEN Q; BRPOP Q 1; EVAL return 0"
)
"""Every command that the store and Celery use, in an order that leaves no key behind."""

log = logging.getLogger(__name__)


def check_requirements(redis: Client) -> None:
    """Raise `UnusableStoreError` if the service cannot work, and warn of lesser problems."""
    redis.check_server()
    name = secrets.token_hex(8)
    keys = {"K": f"{PREFIX}probe:{name}", "Q": f"freecell.probe.{name}"}
    for probe in PROBES.split(";"):
        redis.probe(*(keys.get(word, word) for word in probe.split()))
    _warn_of_data_loss(redis)
    _warn_of_no_channel(redis)


def _warn_of_data_loss(redis: Client) -> None:
    info = redis.info()  # A hosted Redis may leave out any field.
    if info.get("maxmemory") and info.get("maxmemory_policy", "").startswith("allkeys"):
        log.warning("Redis may evict daily results. Set its maxmemory-policy to noeviction")
    if info.get("aof_enabled") == 0:
        log.warning(
            "Redis keeps no append-only file, so a crash loses daily deals and results."
            " Set its appendonly to yes"
        )


def _warn_of_no_channel(redis: Client) -> None:
    try:
        redis.execute_command("PUBLISH", CHANNEL, "")
    except StoreUnavailableError as error:
        if not isinstance(error.__cause__, NoPermissionError):
            raise
        log.warning("Hints are slower, as this Redis user lacks the channels &%s*", PREFIX)
