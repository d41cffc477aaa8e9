"""`JobStore` in Redis; the steps themselves are in lua/jobs.lua."""

import logging
import threading
from contextlib import closing
from typing import Any, Final

from redis import RedisError
from redis.exceptions import NoPermissionError

from freecell.wire import Answer
from freecell.wire.jobs import State
from worker.errors import QueueFullError
from worker.jobs.record import (
    MAX_ATTEMPTS,
    Admission,
    Backlog,
    Failure,
    Job,
    Lane,
    Order,
    encode_outcome,
)
from worker.stores.redis.connection import PREFIX, Argument, Connection
from worker.stores.redis.room import Room
from worker.stores.waiters import Waiters

LOOK_SECONDS: Final = 0.5
LOOK_SECONDS_WITHOUT_NEWS: Final = 0.005

log = logging.getLogger(__name__)


class RedisJobs:
    def __init__(self, connection: Connection, room: Room, kept_ms: int) -> None:
        self._connection = connection
        self._room = room
        self._kept_ms = kept_ms
        self._waiters = Waiters(self.get, look_every=LOOK_SECONDS)
        self._listener = threading.Thread(target=self._listen, name="job-news", daemon=True)
        self._starting = threading.Lock()
        self._closed = threading.Event()

    def add(self, order: Order, max_depth: int, *, watched: bool = True) -> Admission:
        self._room.require(essential=order.essential)
        job = order.id, order.lane, order.encode(), order.question or "", order.delay(watched)
        displaced = encode_outcome({"code": Failure.DISPLACED}) if watched else b""
        reply = self._step("add", *job, max_depth, displaced, self._kept_ms)
        if reply is None:
            raise QueueFullError(order.lane)
        return Admission[reply.decode()]

    def watch(self, job: Job, *, watched: bool) -> None:
        self._step("watch", job.id, job.order.delay(watched))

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
        encoded = encode_outcome(outcome)
        return bool(self._step("finish", held.id, held.attempts, state, encoded, self._kept_ms))

    def release(self, held: Job, lane: Lane | None = None) -> None:
        self._step("release", held.id, held.attempts, lane or held.lane)

    def cancel(self, job_id: str) -> Job | None:
        return _job(self._step("cancel", job_id, self._kept_ms))

    def forget(self, job_id: str) -> None:
        self._step("forget", job_id)

    def reap(self) -> int:
        lost = encode_outcome({"code": Failure.WORKER_LOST})
        return int(self._step("reap", MAX_ATTEMPTS, lost, self._kept_ms))

    def backlog(self, lane: Lane) -> Backlog:
        depth, oldest_seconds = self._step("backlog", lane)
        return Backlog(depth, float(oldest_seconds))

    def close(self) -> None:
        self._closed.set()
        if self._listener.ident is not None:
            self._listener.join()

    def _step(self, name: str, *arguments: Argument) -> Any:
        return self._connection.script("jobs", name, *arguments)

    def _listen(self) -> None:
        """One subscription serves all of a process's waiters."""
        while not self._closed.is_set():
            try:
                self._pass_on_news()
            except NoPermissionError:
                self._waiters.look_every = LOOK_SECONDS_WITHOUT_NEWS
                self._waiters.notify_all()
                self._closed.wait(5)
            except (RedisError, OSError) as error:
                log.debug("No news of jobs: %s", error)
                self._closed.wait(0.2)

    def _pass_on_news(self) -> None:
        generation = self._connection.generation
        with closing(self._connection.subscriber()) as subscriber:
            subscriber.subscribe(f"{PREFIX}ended")
            while not self._closed.is_set() and generation == self._connection.generation:
                match subscriber.get_message(timeout=0.1):
                    case {"type": "message", "data": job_id}:
                        self._waiters.notify(job_id.decode())
                    case {"type": "subscribe"}:  # Any job may have ended before this.
                        self._waiters.look_every = LOOK_SECONDS
                        self._waiters.notify_all()


def _job(reply: list[Any] | None) -> Job | None:
    if reply is None:
        return None
    order, state, attempts, outcome, lane = reply
    return Job.decode(order, state.decode(), int(attempts), outcome, lane.decode())
