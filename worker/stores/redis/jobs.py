"""`JobStore` in Redis; the steps themselves are in lua/jobs.lua."""

import logging
import re
import threading
import time
from contextlib import closing
from typing import Any, Final

from redis import RedisError

from freecell.wire import Answer
from freecell.wire.encoding import pack
from freecell.wire.jobs import State
from worker.errors import QueueFullError, StoreUnavailableError
from worker.jobs.record import MAX_ATTEMPTS, Backlog, Failure, Job, Lane, Order
from worker.stores.redis.connection import PREFIX, Argument, Connection
from worker.stores.waiters import Waiters

ROOM_FOR_NEW_JOBS: Final = 0.85
"""The share of `maxmemory` above which the rest is kept for accepted jobs and daily results."""

log = logging.getLogger(__name__)


class RedisJobs:
    def __init__(self, connection: Connection, kept_ms: int) -> None:
        self._connection = connection
        self._kept_ms = kept_ms
        self._waiters = Waiters(self.get, look_every=0.5)
        self._listener = threading.Thread(target=self._listen, name="job-news", daemon=True)
        self._starting = threading.Lock()
        self._closed = threading.Event()
        self._room_known_until = 0.0

    def add(self, order: Order, max_depth: int) -> bool:
        self.check_room()
        reply: bytes = self._step("add", order.id, order.lane, order.encode(), max_depth)
        if reply == b"full":
            raise QueueFullError(order.lane)
        return reply == b"added"

    def get(self, job_id: str) -> Job | None:
        return _job(self._step("get", job_id))

    def wait(self, job_id: str, seconds: float) -> Job | None:
        with self._starting:
            if self._listener.ident is None:
                self._listener.start()
        return self._waiters.wait(job_id, seconds)

    def claim(self, lane: Lane, lease_seconds: float) -> Job | None:
        return _job(self._step("claim", lane, lease_seconds))

    def renew(self, held: Job, lease_seconds: float) -> bool:
        return bool(self._step("renew", held.id, held.attempts, lease_seconds))

    def finish(self, held: Job, state: State, outcome: Answer) -> bool:
        encoded = pack(outcome)
        return bool(self._step("finish", held.id, held.attempts, state, encoded, self._kept_ms))

    def release(self, held: Job) -> None:
        self._step("release", held.id, held.attempts)

    def cancel(self, job_id: str) -> Job | None:
        return _job(self._step("cancel", job_id, self._kept_ms))

    def forget(self, job_id: str) -> None:
        self._step("forget", job_id)

    def reap(self) -> int:
        lost = pack({"code": Failure.WORKER_LOST})
        return int(self._step("reap", MAX_ATTEMPTS, lost, self._kept_ms))

    def backlog(self, lane: Lane) -> Backlog:
        depth, oldest_seconds = self._step("backlog", lane)
        return Backlog(depth, float(oldest_seconds))

    def close(self) -> None:
        self._closed.set()
        if self._listener.ident is not None:
            self._listener.join()

    def check_room(self) -> None:
        if time.monotonic() < self._room_known_until:
            return
        report = self._connection.call("INFO", "memory")
        sizes = dict(re.findall(rb"^(used_memory|maxmemory):(\d+)", report, re.MULTILINE))
        if 0 < int(sizes.get(b"maxmemory", 0)) * ROOM_FOR_NEW_JOBS < int(sizes[b"used_memory"]):
            raise StoreUnavailableError("Redis is too near its maxmemory to take new jobs")
        self._room_known_until = time.monotonic() + 0.5

    def _step(self, name: str, *arguments: Argument) -> Any:
        return self._connection.script("jobs", name, *arguments)

    def _listen(self) -> None:
        """One subscription serves all of a process's waiters."""
        while not self._closed.is_set():
            try:
                self._pass_on_news()
            except (RedisError, OSError) as error:
                log.debug("No news of jobs: %s", error)
                self._closed.wait(0.2)

    def _pass_on_news(self) -> None:
        with closing(self._connection.subscriber()) as subscriber:
            subscriber.subscribe(f"{PREFIX}ended")
            while not self._closed.is_set():
                match subscriber.get_message(timeout=0.1):
                    case {"type": "message", "data": job_id}:
                        self._waiters.notify(job_id.decode())
                    case {"type": "subscribe"}:  # Any job may have ended before this.
                        self._waiters.notify_all()


def _job(reply: list[Any] | None) -> Job | None:
    if reply is None:
        return None
    order, state, attempts, outcome = reply
    return Job.decode(order, state.decode(), int(attempts), outcome)
