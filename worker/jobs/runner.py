"""Runs one job from claim to outcome, the same way on both back ends."""

import logging
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Final, NamedTuple

from freecell.game.errors import NoDealError
from freecell.wire import Answer
from freecell.wire.jobs import State
from worker.errors import JobFailedError, StoreUnavailableError
from worker.jobs.leases import LEASE_SECONDS, Closing, Leases
from worker.jobs.ports import JobStore, Queue
from worker.jobs.record import Failure, Handler, Job, Lane
from worker.jobs.turns import Slots, Turn, TurnOverError
from worker.process.allowances import Allowances
from worker.process.background import attempt
from worker.process.counters import Counters, Metric
from worker.process.logs import fields, request_id

RETRY_SECONDS: Final = 0.5
MOST_IN_A_ROW: Final = 30

log = logging.getLogger(__name__)


class Workplace(NamedTuple):
    jobs: JobStore
    queue: Queue
    handlers: Mapping[str, Handler]
    counters: Counters
    allowances: Allowances
    pulse: Callable[[Lane], None]  # Reports that the lane is being served.


class Runner:
    def __init__(self, workplace: Workplace, closing: Closing, slots: Slots | None = None) -> None:
        self._jobs, self._queue, self._handlers, self._counters, self._allowances, self._pulse = (
            workplace
        )
        self._closing = closing
        self._slots = slots or Slots({})
        self.leases = Leases(self._jobs, closing)

    def run_next(self, lane: Lane) -> None:
        """Run the lane's next job, if it has one. Whatever goes wrong, the reaper mends."""
        attempt(lambda: self._answer_call(lane))

    def run_while_called(self, lane: Lane) -> None:
        """In a rush it takes further calls itself: Celery's handing over is a fifth of a hint."""
        self.run_next(lane)
        with suppress(StoreUnavailableError):
            for _ in range(MOST_IN_A_ROW if lane is Lane.INTERACTIVE else 0):
                if self._closing.announced or not self._queue.withdraw(lane):
                    return
                self.run_next(lane)

    def keep_alive(self) -> None:
        self.leases.renew_all()
        for job in self.leases.held:
            self._pulse(job.lane)

    def _answer_call(self, lane: Lane) -> None:
        self._pulse(lane)
        with self._slots.take(lane) as taken:
            job = self._jobs.claim(lane, LEASE_SECONDS) if taken and not self._closing.due else None
            if job is None:
                return
            token = request_id.set(job.order.request_id)
            try:
                with self.leases.hold(job) as stop:
                    self._see_through(job, stop)
            finally:
                request_id.reset(token)
        # Calls that came while the lane had no free slot are gone.
        waiting = lane is not Lane.INTERACTIVE and self._jobs.backlog(lane).depth
        if waiting and not self._queue.pending(lane):
            self._queue.wake(lane)

    def _see_through(self, job: Job, stop: threading.Event) -> None:
        turn = Turn(job, stop.is_set)
        try:
            self._work_until_stored(job, turn, stop)
        except TurnOverError:
            assert job.next_lane
            self._jobs.release(job, job.next_lane)
            self._queue.wake(job.next_lane)
        finally:
            self._allowances.charge_for_work(job.order.payers, turn.seconds)

    def _work_until_stored(self, job: Job, turn: Turn, stop: threading.Event) -> None:
        """While the store is away, keep the job and any outcome, and try again."""
        started = time.monotonic()
        ending = None
        while not stop.is_set():
            with suppress(StoreUnavailableError):
                ending = ending or self._work(job, turn)
                if not stop.is_set():  # Or else the outcome is that of a search cut short.
                    self._finish(job, *ending, time.monotonic() - started)
                    return
            stop.wait(RETRY_SECONDS)
        log.info("Job stopped", extra=fields(job=job.id, kind=job.order.kind))
        if self._closing.due:
            self._jobs.release(job)

    def _work(self, job: Job, turn: Turn) -> tuple[State, Answer]:
        try:
            return State.DONE, self._handlers[job.order.kind](job.order.payload, turn.should_stop)
        except (StoreUnavailableError, TurnOverError):
            raise
        except JobFailedError as error:
            return State.FAILED, {"code": error.args[0]}
        except NoDealError:
            return State.FAILED, {"code": Failure.NO_DEAL_FOUND}
        except MemoryError:
            return State.FAILED, {"code": Failure.OUT_OF_MEMORY}
        except Exception:
            log.exception("Job crashed", extra=fields(job=job.id, kind=job.order.kind))
            return State.FAILED, {"code": Failure.INTERNAL_ERROR}

    def _finish(self, job: Job, state: State, outcome: Answer, seconds: float) -> None:
        if not self._jobs.finish(job, state, outcome):
            return
        order = job.order
        chore = order.lane is Lane.CHORES
        self._counters.add(Metric.JOBS, order.kind, state)
        log.log(
            logging.DEBUG if chore and state is State.DONE else logging.INFO,
            "Job ended",
            extra=fields(
                job=job.id,
                kind=order.kind,
                state=state,
                attempt=job.attempts,
                ms=round(seconds * 1000, 1),
            ),
        )
        # This frees its id for the next round. A failed chore stays, and so pauses for an hour.
        if chore and state is State.DONE:
            self._jobs.forget(job.id)
