"""Every scheduling decision: where a job runs, for how long, and when it is refused.

The dispatcher, the runner and the stores only carry these out. docs/queue.md has the diagram.
"""

import math
from collections.abc import Mapping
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

UNWATCHED_DELAY_SECONDS: Final = 3600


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
            return [Stage(Queue.SECOND_TURN, FIRST_SLICE_SECONDS), Stage(Queue.BATCH)]
        case MakeDaily(overdue=True):
            return [Stage(Queue.INTERACTIVE)]
        case MakeDaily() | Restock():
            return [Stage(Queue.CHORES)]
        case _:
            return [short, *later]


def remaining_stages(payload: Payload, queue: Queue) -> list[Stage]:
    """The stages from `queue` on."""
    return list(dropwhile(lambda stage: stage.queue is not queue, stages(payload)))


def sort_delay(watched: bool) -> int:
    """Seconds added to a task's enqueue time when its queue is sorted.

    A task is *watched* while a caller waits for it or polls it. Watched tasks run first, unless
    an unwatched one has waited for an hour.
    """
    return 0 if watched else UNWATCHED_DELAY_SECONDS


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


# What is accepted, and what it costs. Rate limits are counted in points; see quotas.py.

LOOKUP_POINTS: Final = 1
SEARCH_POINTS: Final = 5
POLL_GRACE_SECONDS: Final = 5
"""A caller whose wait has run out usually polls at once, so its task is not displaced yet."""

INCLUDED_WORK_SECONDS: Final = 0.025
"""A request's flat price covers this much CPU time in each slice."""


def points_for_work(seconds: float) -> int:
    """A point for each millisecond of a worker's time that the request's price does not cover."""
    return max(int((seconds - INCLUDED_WORK_SECONDS) * 1000), 0)


class Admission(NamedTuple):
    """The one rule for entering a queue, whether a task is new or has used up a time slice.

    The store applies it atomically:
    1. If the deposits held against a subject (an address or a key) add up to its `credit`, the
       task is refused with `rate_limited`.
    2. If `max_depth` tasks are waiting, the task is refused with `queue_full`. But a watched task
       displaces the last one, if nobody has watched that one for `grace_seconds`.
    3. The task is queued, and `deposit` points are held against each subject until it ends.
    """

    queue: Queue
    max_depth: int
    deposit: int
    credit: Mapping[str, int]  # Each subject's balance at submission. Empty with no deposit.
    essential: bool  # Whether a store that is short of space should still take the task.
    grace_seconds: float = POLL_GRACE_SECONDS


def admission(
    payload: Payload, stage: Stage, max_depth: int, credit: Mapping[str, int]
) -> Admission:
    """Build the rule for entering `stage`. With no time slice, the time limit is the deposit."""
    time_limit = payload.time_limit if isinstance(payload, Question) else DEFAULT_TIME_LIMIT
    deposit = points_for_work(time_limit) if math.isinf(stage.slice_seconds) else 0
    for_a_player = isinstance(payload, HintQuestion | RescueQuestion | MakeDaily)
    essential = for_a_player and stage.queue is not Queue.BATCH
    return Admission(stage.queue, max_depth, deposit, credit if deposit else {}, essential)


def may_wait(queue: Queue, busy_threads: int, threads: int) -> bool:
    """Whether a request may hold its API thread to wait for a job in `queue`.

    A quarter of the threads always stay free for stored hints, look-ups and refusals. Waiting
    for slow jobs stops much earlier, which leaves at least half of the threads for new hints.
    """
    quarter = threads // 4
    return busy_threads <= (threads - quarter if queue is Queue.INTERACTIVE else quarter)
