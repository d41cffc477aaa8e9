"""The job record. It is the truth about a job; a queue message only wakes a worker."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Final, NamedTuple, Self, TypeAlias

import orjson

from freecell.wire import Answer, Json
from freecell.wire.encoding import unpack
from freecell.wire.jobs import State
from worker.process import logs

ShouldStop: TypeAlias = Callable[[], bool]
Handler: TypeAlias = Callable[[Json, ShouldStop], Answer]
"""Turns a payload into a result. It may run twice for one job, so it must be idempotent."""

MAX_ATTEMPTS: Final = 3
KEPT_SECONDS: Final = 3600
"""How long an ended job, or a line that nobody uses, stays in the store."""


class Lane(StrEnum):
    """The queues. Each has its own workers, so slow work cannot hold up quick work."""

    INTERACTIVE = "interactive"  # A player is waiting.
    BATCH = "batch"  # A caller's long search.
    CHORES = "chores"  # Filling the stock and the calendar, on the batch workers.


class Failure(StrEnum):
    """Why a job failed; the `code` in its outcome."""

    WORKER_LOST = "worker_lost"
    OUT_OF_MEMORY = "out_of_memory"
    NO_DEAL_FOUND = "no_deal_found"
    NO_WIN_FOUND = "no_win_found"
    DAY_LOCKED = "day_locked"
    INTERNAL_ERROR = "internal_error"


@dataclass(frozen=True, slots=True)
class Order:
    """What a job is to do. It never changes."""

    kind: str
    lane: Lane
    payload: Json
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    request_id: str | None = field(default_factory=logs.request_id.get)
    lang: str | None = None

    def encode(self) -> bytes:
        return orjson.dumps(self)

    @classmethod
    def decode(cls, encoded: bytes) -> Self:
        fields = orjson.loads(encoded)
        return cls(**fields | {"lane": Lane(fields["lane"])})


@dataclass(frozen=True, slots=True)
class Job:
    """An order and how far it has come. `outcome` is the result, or the error if it failed."""

    order: Order
    state: State = State.QUEUED
    attempts: int = 0
    outcome: Json | None = None

    @property
    def id(self) -> str:
        return self.order.id

    @classmethod
    def decode(cls, order: bytes, state: str, attempts: int, outcome: bytes | None) -> Self:
        return cls(
            Order.decode(order), State(state), attempts, unpack(outcome) if outcome else None
        )


class Backlog(NamedTuple):
    """The jobs that wait in one lane."""

    depth: int
    oldest_seconds: float
