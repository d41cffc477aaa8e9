"""One Redis subscription per process, which wakes the requests whose jobs have ended."""

import logging
import threading
from contextlib import closing
from typing import Final

from redis import RedisError
from redis.client import PubSub
from redis.exceptions import NoPermissionError

from worker.stores.redis.client import PREFIX, Client
from worker.stores.waiters import Waiters

CHANNEL: Final = f"{PREFIX}ended"
POLL_SECONDS: Final = 0.5
POLL_SECONDS_WITHOUT_CHANNEL: Final = 0.005

log = logging.getLogger(__name__)


class Subscriber:
    def __init__(self, redis: Client, waiters: Waiters) -> None:
        self._redis = redis
        self._waiters = waiters
        self._thread = threading.Thread(target=self._run, name="subscriber", daemon=True)
        self._starting = threading.Lock()
        self._closed = threading.Event()

    def start(self) -> None:
        """Start on first use, since workers never wait for a job."""
        with self._starting:
            if self._thread.ident is None:
                self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if self._thread.ident is not None:
            self._thread.join()

    def _run(self) -> None:
        while not self._closed.is_set():
            try:
                self._listen()
            except NoPermissionError:
                self._poll_every(POLL_SECONDS_WITHOUT_CHANNEL)
                self._closed.wait(5)
            except (RedisError, OSError) as error:
                log.debug("The subscription to ended jobs failed: %s", error)
                self._closed.wait(0.2)

    def _listen(self) -> None:
        pool = self._redis.pool
        generation = pool.generation
        with closing(PubSub(pool)) as pubsub:
            pubsub.subscribe(CHANNEL)
            while not self._closed.is_set() and generation == pool.generation:
                match pubsub.get_message(timeout=0.1):
                    case {"type": "message", "data": job_id}:
                        self._waiters.notify(job_id.decode())
                    case {"type": "subscribe"}:
                        self._poll_every(POLL_SECONDS)

    def _poll_every(self, seconds: float) -> None:
        self._waiters.poll_seconds = seconds
        self._waiters.notify_all()  # A job may have ended while nobody was subscribed.
