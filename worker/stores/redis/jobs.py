"""`JobStore` in Redis. Each method is one call of lua/jobs.lua."""

import secrets
from contextlib import AbstractContextManager
from typing import Any

import orjson

from freecell.wire import Answer
from freecell.wire.jobs import State
from worker.errors import Failure, JobError
from worker.jobs.policy import MAX_ATTEMPTS, Admission, Queue
from worker.jobs.ports import Added, Sleep
from worker.jobs.records import Backlog, Job, JobSpec, Slots, Task, encode_ending, encode_outcome
from worker.stores.redis.client import Argument, Client
from worker.stores.redis.space import Space
from worker.stores.redis.subscriber import POLL_SECONDS, Subscriber
from worker.stores.waiters import Waiters


class RedisJobs:
    def __init__(self, redis: Client, space: Space, retention_ms: int) -> None:
        self._redis = redis
        self._space = space
        self._retention_ms = retention_ms
        self._waiters = Waiters(POLL_SECONDS)
        self.subscriber = Subscriber(redis, self._waiters)

    def add(self, spec: JobSpec, admission: Admission) -> Added:
        self._space.require(essential=admission.essential)
        rule = orjson.dumps(admission._asdict())
        reply = self._call("add", *spec.encode(), rule, self._retention_ms).decode()
        if reply not in Added.__members__:
            raise JobError(Failure(reply))
        return Added[reply]

    def get(self, job_id: str, *, delete_if_ended: bool = False) -> Job | None:
        return _job(self._call("get", job_id, int(delete_if_ended)))

    def listen(self, job_id: str) -> AbstractContextManager[Sleep]:
        self.subscriber.start()
        return self._waiters.listen(job_id)

    def cancel(self, job_id: str, failure: Failure | None = None) -> Job | None:
        return _job(self._call("cancel", job_id, *encode_ending(failure), self._retention_ms))

    def claim(self, slots: Slots, lease_seconds: float) -> Task | None:
        lease = secrets.token_hex(8)
        if (reply := self._call("claim", *slots, lease, lease_seconds)) is None:
            return None
        key, spec, attempts = reply
        return Task(key.decode(), spec, slots.queue, attempts, lease)

    def renew(self, task: Task, lease_seconds: float) -> bool:
        return bool(self._call("renew", task.key, task.lease, lease_seconds))

    def finish(self, task: Task, state: State, outcome: Answer) -> int | None:
        encoded = encode_outcome(outcome)
        depth: int | None = self._call(
            "finish", task.key, task.lease, state, encoded, self._retention_ms
        )
        return depth

    def move(self, task: Task, admission: Admission) -> bool:
        rule = orjson.dumps(admission._asdict())
        return bool(self._call("move", task.key, task.lease, rule, self._retention_ms))

    def release(self, task: Task) -> None:
        self._call("release", task.key, task.lease)

    def reap(self) -> int:
        return int(self._call("reap", MAX_ATTEMPTS, self._retention_ms))

    def backlog(self, queue: Queue) -> Backlog:
        depth, oldest_seconds = self._call("backlog", queue)
        return Backlog(depth, float(oldest_seconds))

    def _call(self, method: str, *arguments: Argument) -> Any:
        return self._redis.script("jobs", method, *arguments)


def _job(reply: list[Any] | None) -> Job | None:
    if reply is None:
        return None
    spec, state, attempts, queue, outcome = reply
    return Job.decode(spec, state.decode(), int(attempts), queue and queue.decode(), outcome)
