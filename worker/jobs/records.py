"""Jobs and tasks, as the store keeps them.

A *task* is the work that a worker runs. A *job* is one caller's handle on a task, with its own id.
Duplicate jobs, which ask the same question at the same time, share one task.
"""

import secrets
import zlib
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Final, NamedTuple, Self

import orjson

from freecell.wire import Answer, Json
from freecell.wire.encoding import pack, unpack
from freecell.wire.jobs import State
from freecell.wire.questions import Question
from worker.errors import Failure
from worker.jobs.payloads import PAYLOAD_TYPES, JobKind, Payload
from worker.jobs.policy import Queue
from worker.process import logs
from worker.process.quotas import Quota

RETENTION_SECONDS: Final = 3600
"""How long an ended job, or a stored win that nobody uses, stays in the store."""

_COMPRESS_ABOVE_BYTES: Final = 4096


class Caller(NamedTuple):
    """Who asks for a job: an address or a key, or else the service itself."""

    name: str = "service"
    wait: float = 0  # Seconds.
    lang: str | None = None
    quota: Quota | None = None  # It is charged for the worker's CPU time.


class EncodedSpec(NamedTuple):
    job_id: str
    task_key: str  # Equal for duplicate jobs.
    caller: str
    data: bytes


def new_job_id() -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True, slots=True)
class JobSpec:
    """What a job is to do, and for whom. A task has the spec of the job whose turn it took."""

    payload: Payload
    id: str = field(default_factory=new_job_id)
    caller: Caller = field(default_factory=Caller)
    request_id: str | None = field(default_factory=logs.request_id.get)

    def encode(self) -> EncodedSpec:
        kind, payload, caller = self.payload.kind, self.payload.to_json(), self.caller
        task_key = self.id
        if isinstance(self.payload, Question):
            task_key = blake2b(orjson.dumps([kind, payload]), digest_size=16).hexdigest()
        fields = {
            "kind": kind,
            "payload": payload,
            "id": self.id,
            "request_id": self.request_id,
            "caller": caller.name,
            "lang": caller.lang,
            "quota": caller.quota and tuple(caller.quota),
        }
        return EncodedSpec(self.id, task_key, caller.name, orjson.dumps(fields))

    @classmethod
    def decode(cls, data: bytes) -> Self:
        fields = orjson.loads(data)
        payload = PAYLOAD_TYPES[fields["kind"]].from_json(fields["payload"])
        quota = fields["quota"] and Quota(*fields["quota"])
        caller = Caller(fields["caller"], lang=fields["lang"], quota=quota)
        return cls(payload, fields["id"], caller, fields["request_id"])


@dataclass(frozen=True, slots=True)
class Job:
    """A job as its caller sees it. Until it ends, it shows its task's state and queue."""

    id: str
    kind: JobKind
    lang: str | None
    state: State = State.QUEUED
    attempts: int = 0
    queue: Queue | None = None  # None once it has ended.
    outcome: Json | None = None  # The result, or the error's `code` if it failed.

    @property
    def failure(self) -> Failure | None:
        failed = self.state is State.FAILED and self.outcome
        return Failure(failed["code"]) if failed else None

    @classmethod
    def decode(
        cls, spec: bytes, state: str, attempts: int, queue: str | None, outcome: bytes | None
    ) -> Self:
        fields = orjson.loads(spec)
        return cls(
            id=fields["id"],
            kind=PAYLOAD_TYPES[fields["kind"]].kind,
            lang=fields["lang"],
            state=State(state),
            attempts=attempts,
            queue=Queue(queue) if queue else None,
            outcome=decode_outcome(outcome) if outcome else None,
        )


class Task(NamedTuple):
    """A task that a worker has claimed."""

    key: str
    spec: bytes  # An encoded `JobSpec`.
    queue: Queue
    attempts: int
    lease: str  # A random token. The store ignores a worker whose token is out of date.


class Slots(NamedTuple):
    """A worker's concurrency in one queue: it holds at most `limit` leases there."""

    worker: str
    queue: Queue
    limit: int


class Backlog(NamedTuple):
    """The tasks that wait in one queue."""

    depth: int
    oldest_seconds: float  # The age of the task at the front.


def encode_outcome(outcome: Answer) -> bytes:
    """Compression shrinks a long review to a thirtieth, but is not worth its time for a hint."""
    packed = pack(outcome)
    return zlib.compress(packed, 3) if len(packed) > _COMPRESS_ABOVE_BYTES else packed


def encode_ending(failure: Failure | None) -> tuple[State, bytes]:
    """The state and the outcome of a job that fails or, with no `failure`, is cancelled."""
    return (State.FAILED, encode_outcome({"code": failure})) if failure else (State.CANCELLED, b"")


def decode_outcome(encoded: bytes) -> Json:
    return unpack(encoded if encoded.startswith(b"{") else zlib.decompress(encoded))
