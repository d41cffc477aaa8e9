"""Every scheduling decision: where a job runs, for how long, and whose turn it is.

The dispatcher, the runner and the stores only carry these out. docs/queue.md has the diagram.
"""

import math
from enum import StrEnum
from itertools import dropwhile
from typing import Final, NamedTuple

from freecell import Effort
from freecell.search.cores import usable_cores
from freecell.wire.questions import (
    DEFAULT_TIME_LIMIT,
    HintQuestion,
    Question,
    RescueQuestion,
    ReviewQuestion,
)
from worker.jobs.payloads import DrawDeal, MakeDaily, Payload, Restock


class Queue(StrEnum):
    """Each has its own concurrency, so slow work cannot hold up quick work.

    The values are stored and are the labels of metrics, so they cannot be renamed.
    """

    INTERACTIVE = "interactive"
    SECOND_TURN = "second_turn"
    LAST_TURN = "last_turn"
    BATCH = "batch"
    CHORES = "chores"


POOLS: Final = {
    "interactive": (Queue.INTERACTIVE, Queue.SECOND_TURN, Queue.LAST_TURN),
    "batch": (Queue.BATCH, Queue.CHORES),
}
"""The queues that each value of `freecell-worker --queue` serves."""

LOW_PRIORITY_QUEUES: Final = POOLS["batch"]

MAX_ATTEMPTS: Final = 3
"""A task fails once it has lost its worker this many times."""

# Where a task runs, and for how long.

FIRST_SLICE_SECONDS: Final = 0.03
SECOND_SLICE_SECONDS: Final = 0.5
MAX_MOVES_OF_A_QUICK_REVIEW: Final = 100
"""Formatting a longer review takes more than a short slice, and cannot be interrupted."""


class Stage(NamedTuple):
    """A queue, and the CPU time that a task gets there before it restarts in the next queue."""

    queue: Queue
    slice_seconds: float = math.inf


def stages(payload: Payload) -> list[Stage]:
    """The queues that a task goes through. Most tasks end in their first time slice."""
    short = Stage(Queue.INTERACTIVE, FIRST_SLICE_SECONDS)
    later = [Stage(Queue.SECOND_TURN, SECOND_SLICE_SECONDS), Stage(Queue.LAST_TURN)]
    match payload:
        case Question() if payload.effort == Effort.BEST or payload.time_limit > DEFAULT_TIME_LIMIT:
            return [Stage(Queue.BATCH)]
        case ReviewQuestion() if payload.game.past.history().sent > MAX_MOVES_OF_A_QUICK_REVIEW:
            return later
        case DrawDeal():  # It stays out of the interactive queue, so that it never delays a hint.
            return [later[0], Stage(Queue.BATCH)]
        case MakeDaily(overdue=True):
            return [Stage(Queue.INTERACTIVE)]
        case MakeDaily() | Restock():
            return [Stage(Queue.CHORES)]
        case _:
            return [short, *later]


def remaining_stages(payload: Payload, queue: Queue) -> list[Stage]:
    """The stages from `queue` on."""
    return list(dropwhile(lambda stage: stage.queue is not queue, stages(payload)))


BACKED_UP_SECONDS: Final = 0.015
"""If a task has waited this long, no worker is idle, and new tasks need no wake-up message."""


def concurrency(queue: Queue, configured: int | None) -> int:
    """How many of the queue's tasks one worker runs at once."""
    cores = usable_cores()
    if queue is Queue.INTERACTIVE:
        return configured or min(2 * cores, 16)
    half = max(cores // 2, 1)
    wanted = configured or min(half, 4)
    # A player's hard search should have a core to itself, as its time limit is wall time.
    return wanted if queue in LOW_PRIORITY_QUEUES else min(wanted, half)


# Fair shares.


class Admission(NamedTuple):
    """The one rule for entering a queue, whether a task is new or has used up a time slice.

    It is start-time fair queueing, and the store applies it atomically:
    1. Tasks run in the order of their *turns*. The queue's clock is the turn that started last.
    2. A task's turn is its caller's previous turn plus that task's `cost`, or the clock if that is
       later. So a caller with nothing queued goes next. Each arrival adds 1 to the clock, which
       keeps such callers in order.
    3. If `max_depth` tasks are waiting, the one with the latest turn fails with `queue_full`.
    A task that several callers share has the earliest of their turns.
    """

    queue: Queue
    cost: int  # The most microseconds that the task can take there.
    max_depth: int
    essential: bool  # Whether a store that is short of space should still take the task.


def admission(payload: Payload, stage: Stage, max_depth: int) -> Admission:
    time_limit = payload.time_limit if isinstance(payload, Question) else DEFAULT_TIME_LIMIT
    # The limit does not cover the time to read and answer a question, so it has a floor.
    seconds = min(stage.slice_seconds, max(time_limit, SECOND_SLICE_SECONDS))
    for_a_player = isinstance(payload, HintQuestion | RescueQuestion | MakeDaily)
    essential = for_a_player and stage.queue is not Queue.BATCH
    return Admission(stage.queue, round(seconds * 1e6), max_depth, essential)


REQUEST_THREADS: Final = 0.75
"""The fraction of an API process's threads for searches and polls. The rest serve look-ups."""

SLOW_WAIT_THREADS: Final = 0.25
"""The fraction that may wait for jobs outside `interactive`. It leaves half of all for hints.

While either fraction is full, a caller who holds more than an equal part of it may not wait.
"""

# What work costs. Rate limits are counted in points; see quotas.py.

LOOKUP_POINTS: Final = 1
SEARCH_POINTS: Final = 5
INCLUDED_WORK_SECONDS: Final = 0.025
"""A request's flat price covers this much CPU time in each slice."""

MAX_DEBT_POINTS: Final = 1000
"""A longer slice starts only if its caller owes less. That is more than the earlier slices cost."""


def points_for_work(seconds: float) -> int:
    """A point for each millisecond of a worker's time that the request's price does not cover."""
    return max(int((seconds - INCLUDED_WORK_SECONDS) * 1000), 0)
