"""A bounded pool of Redis connections, which follows a failover."""

import threading
from collections import deque
from queue import Empty, LifoQueue
from typing import Any, Final

from redis import BlockingConnectionPool, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from worker.process.redis_url import read_redis_url

TIMEOUT_SECONDS: Final = 1.0
HEALTH_CHECK_SECONDS: Final = 2
"""A connection that has been idle for this long is tested with a PING before it is used."""


class _FairQueue(LifoQueue[Any]):
    """The idle connections. Threads that wait for one get it in the order in which they came.

    With a plain queue, a running thread takes a freed connection before a waiting one wakes.
    """

    def __init__(self, maxsize: int) -> None:
        super().__init__(maxsize)
        self._waiting: deque[threading.Condition] = deque()

    def get(self, block: bool = True, timeout: float | None = None) -> Any:
        with self.mutex:
            own = threading.Condition(self.mutex)
            self._waiting.append(own)
            try:
                seconds = timeout if block else 0
                if not own.wait_for(lambda: self.queue and self._waiting[0] is own, seconds):
                    raise Empty
                return self.queue.pop()
            finally:
                self._waiting.remove(own)
                self._wake_first()

    def _put(self, item: Any) -> None:
        super()._put(item)
        self._wake_first()

    def _wake_first(self) -> None:
        if self._waiting and self.queue:
            self._waiting[0].notify()


class Pool(BlockingConnectionPool):
    """After a failover, only a new connection reaches the new primary."""

    def __init__(self, url: str, size: int) -> None:
        # By default, redis-py waits for a frozen server for ever, and retries a dead one.
        timeouts = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}
        fixed = {
            "retry": Retry(NoBackoff(), 0),
            "protocol": 2,
            "health_check_interval": HEALTH_CHECK_SECONDS,
            "max_connections": size,
            "queue_class": _FairQueue,
            "timeout": TIMEOUT_SECONDS,  # How long a thread waits for a free connection.
        }
        super().__init__(**timeouts | read_redis_url(url) | fixed)  # type: ignore[no-untyped-call]
        self.generation = 0
        self._generations: dict[object, int] = {}  # The one in which each connection was opened.

    def reconnect_all(self) -> None:
        """Replace each connection when it is next taken. Another thread may be using it now."""
        self.generation += 1

    def get_connection(self, *_: Any, **__: Any) -> Any:
        connection = super().get_connection()  # type: ignore[no-untyped-call]
        if self._generations.setdefault(connection, self.generation) == self.generation:
            try:
                connection.check_health()
            except RedisError:
                self.reconnect_all()
        if self._generations[connection] != self.generation:
            self._generations[connection] = self.generation
            connection.disconnect()  # Its next command connects again.
        return connection
