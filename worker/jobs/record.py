"""The job record. It is the truth about a job; a queue message only wakes a worker."""

import secrets
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Final, NamedTuple, Self, TypeAlias

import orjson

from freecell.wire import Answer, Json
from freecell.wire.encoding import pack, unpack
from freecell.wire.jobs import State
from freecell.wire.questions import Kind
from worker.process import logs

ShouldStop: TypeAlias = Callable[[], bool]
Handler: TypeAlias = Callable[[Json, ShouldStop], Answer]
"""Turns a payload into a result. It may run twice for one job, so it must be idempotent."""

MAX_ATTEMPTS: Final = 3
KEPT_SECONDS: Final = 3600
"""How long an ended job, or a line that nobody uses, stays in the store."""

UNWATCHED_SECONDS: Final = 3600
"""A job that nobody waits for lets others pass that came up to so much later, and no longer."""

_COMPRESSED_ABOVE_BYTES: Final = 4096


class Lane(StrEnum):
    """The queues. Each has its own slots, so slow work cannot hold up quick work."""

    INTERACTIVE = "interactive"  # A player is waiting, and nearly always one short turn will do.
    SECOND_TURN = "second_turn"
    LAST_TURN = "last_turn"
    BATCH = "batch"  # A caller's long search, or a rare wish for a deal.
    CHORES = "chores"  # Filling the stock and the calendar.


TURN_SECONDS: Final = {Lane.INTERACTIVE: 0.03, Lane.SECOND_TURN: 0.5}
"""Of processor time, for a job that has a later lane. There it starts afresh."""


class Failure(StrEnum):
    """Why a job failed; the `code` in its outcome."""

    WORKER_LOST = "worker_lost"
    OUT_OF_MEMORY = "out_of_memory"
    DISPLACED = "job_displaced"
    NO_DEAL_FOUND = "no_deal_found"
    NO_WIN_FOUND = "no_win_found"
    DAY_LOCKED = "day_locked"
    INTERNAL_ERROR = "internal_error"


WORTH_A_RETRY: Final = frozenset({Failure.WORKER_LOST, Failure.OUT_OF_MEMORY, Failure.DISPLACED})


class Admission(IntEnum):
    ID_TAKEN = 0
    QUEUED = 1
    JOINED = 2  # A twin is in hand, and its outcome will be this job's too.


@dataclass(frozen=True, slots=True)
class Order:
    """What a job is to do. It never changes."""

    kind: str
    lane: Lane
    payload: Json
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    request_id: str | None = field(default_factory=logs.request_id.get)
    lang: str | None = None
    later: tuple[Lane, ...] = ()  # Where it goes on when a turn is over.
    head_start: float = 0  # It queues as if it had come so many seconds earlier.
    question: str | None = None  # Jobs with the same one are twins.
    payers: tuple[str, ...] = ()

    @property
    def essential(self) -> bool:
        """Whether a store that is short of room should take it before others."""
        return self.kind in {Kind.HINT, Kind.RESCUE, "daily"} and self.lane is not Lane.BATCH

    def delay(self, watched: bool) -> float:
        """From its coming until it is due."""
        return (0 if watched else UNWATCHED_SECONDS) - self.head_start

    def encode(self) -> bytes:
        return orjson.dumps(self)

    @classmethod
    def decode(cls, encoded: bytes) -> Self:
        fields = orjson.loads(encoded)
        later, payers = map(Lane, fields.get("later", ())), fields.get("payers", ())
        return cls(
            **fields | {"lane": Lane(fields["lane"]), "later": (*later,), "payers": (*payers,)}
        )


@dataclass(frozen=True, slots=True)
class Job:
    """An order and how far it has come. `outcome` is the result, or the error if it failed."""

    order: Order
    state: State = State.QUEUED
    attempts: int = 0
    outcome: Json | None = None
    turn: int = 0  # How many lanes it has left behind.

    @property
    def id(self) -> str:
        return self.order.id

    @property
    def lane(self) -> Lane:
        return (self.order.lane, *self.order.later)[self.turn]

    @property
    def next_lane(self) -> Lane | None:
        return next(iter(self.order.later[self.turn :]), None)

    @property
    def worth_a_retry(self) -> bool:
        return self.state is State.FAILED and (self.outcome or {}).get("code") in WORTH_A_RETRY

    @classmethod
    def decode(
        cls, encoded: bytes, state: str, attempts: int, outcome: bytes | None, lane: str
    ) -> Self:
        order = Order.decode(encoded)
        turn = order.later.index(Lane(lane)) + 1 if lane in order.later else 0
        return cls(
            order, State(state), attempts, decode_outcome(outcome) if outcome else None, turn
        )


def encode_outcome(outcome: Answer) -> bytes:
    """A long review shrinks to a thirtieth. A hint is not worth the time."""
    packed = pack(outcome)
    return zlib.compress(packed, 3) if len(packed) > _COMPRESSED_ABOVE_BYTES else packed


def decode_outcome(encoded: bytes) -> Json:
    return unpack(encoded if encoded.startswith(b"{") else zlib.decompress(encoded))


class Chore(NamedTuple):
    """A job that the scheduler needs. One of a kind and a purpose is in hand at a time."""

    kind: str
    purpose: str
    payload: Json


class Backlog(NamedTuple):
    """The jobs that wait in one lane. Twins count as one."""

    depth: int
    oldest_seconds: float  # Of the job at the front.
