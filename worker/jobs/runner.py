"""The worker's side of the job queue: it claims a task, runs it and stores the outcome."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final, NamedTuple, TypeAlias

from freecell.game.errors import NoDealError
from freecell.wire import Answer
from freecell.wire.jobs import State
from worker.errors import Failure, JobError, StoreUnavailableError
from worker.jobs import policy
from worker.jobs.leases import Leases, Shutdown
from worker.jobs.payloads import Payload
from worker.jobs.policy import Queue
from worker.jobs.ports import Broker, JobStore
from worker.jobs.records import JobSpec, Slots, Task
from worker.process.background import log_errors
from worker.process.counters import Counters, Metric
from worker.process.logs import fields, request_id
from worker.process.quotas import Quotas
from worker.process.settings import Settings

ShouldStop: TypeAlias = Callable[[], bool]
Execute: TypeAlias = Callable[[Payload, ShouldStop], Answer]
"""Computes a payload's result. It may run more than once for a task, so it must be idempotent."""

STORE_RETRY_SECONDS: Final = 0.5

log = logging.getLogger(__name__)


class WorkerContext(NamedTuple):
    name: str  # The same in all processes of one worker, which share its concurrency slots.
    settings: Settings
    jobs: JobStore
    broker: Broker
    counters: Counters
    quotas: Quotas
    execute: Execute
    record_activity: Callable[[Queue], None]  # Tells health checks that the queue is being served.


class _Outcome(NamedTuple):
    state: State
    result: Answer


class _SliceOverError(Exception):
    """Raised by `should_stop`. It unwinds the search, so nothing half-finished is stored."""


class Runner:
    def __init__(self, context: WorkerContext, shutdown: Shutdown) -> None:
        self._context = context
        self._jobs = context.jobs
        self._shutdown = shutdown
        self._leases = Leases(context.jobs, context.settings.lease_seconds, shutdown)
        self._slots = {
            queue: Slots(
                context.name, queue, policy.concurrency(queue, context.settings.concurrency)
            )
            for queue in Queue
        }

    def run_queue(self, queue: Queue) -> None:
        """Handle a wake-up message: run the queue's tasks until there is none to claim."""
        with log_errors():  # A task that is left behind is reaped when its lease expires.
            while self.run_next(queue) and not self._shutdown.requested:
                pass

    def run_next(self, queue: Queue) -> bool:
        """Claim and run one task. Returns whether another one may be waiting."""
        self._context.record_activity(queue)
        if self._shutdown.deadline_passed:
            return False
        task = self._jobs.claim(self._slots[queue], self._context.settings.lease_seconds)
        if task is None:
            return False
        with self._leases.hold(task) as stop:
            spec = JobSpec.decode(task.spec)
            token = request_id.set(spec.request_id)
            try:
                return self._run(task, spec, stop)
            finally:
                request_id.reset(token)

    def renew_leases(self) -> None:
        self._leases.renew_all()
        for task in self._leases.tasks:
            self._context.record_activity(task.queue)

    def _run(self, task: Task, spec: JobSpec, stop: threading.Event) -> bool:
        """Run the task, and retry while the store is unavailable. False if its queue is empty."""
        started = time.monotonic()
        stage, *later_stages = policy.remaining_stages(spec.payload, task.queue)
        if task.queue is not Queue.INTERACTIVE and self._is_in_debt(spec):
            self._jobs.cancel(spec.id, Failure.RATE_LIMITED)
            self._move(task, spec, stage)  # Another caller may share the task.
            return True
        outcome = None
        while not stop.is_set():
            with suppress(StoreUnavailableError):
                outcome = outcome or self._run_slice(spec, stage.slice_seconds, stop)
                if stop.is_set():  # Discard the result of an interrupted search.
                    break
                if outcome is None:
                    self._move(task, spec, later_stages[0])
                    return True
                depth = self._jobs.finish(task, *outcome)
                if depth is not None:
                    self._report(task, spec, outcome, time.monotonic() - started)
                return depth != 0
            stop.wait(STORE_RETRY_SECONDS)
        log.info("Job stopped", extra=fields(job=spec.id, kind=spec.payload.kind))
        if self._shutdown.deadline_passed:
            self._jobs.release(task)
        return True

    def _run_slice(self, spec: JobSpec, seconds: float, stop: threading.Event) -> _Outcome | None:
        """Run the payload and charge for the time. None if the time slice ran out first."""
        started = time.thread_time()  # CPU time, so that a busy host makes no easy job look hard.

        def should_stop() -> bool:
            if time.thread_time() - started > seconds:
                raise _SliceOverError
            return stop.is_set()

        try:
            return _Outcome(State.DONE, self._context.execute(spec.payload, should_stop))
        except _SliceOverError:
            return None
        except StoreUnavailableError:
            raise
        except Exception as error:
            return _Outcome(State.FAILED, {"code": _failure_for(error, spec)})
        finally:
            if points := policy.points_for_work(time.thread_time() - started):
                self._context.quotas.charge(spec.caller.quota, points)
                self._context.quotas.sync()  # The caller's next slice may run in another process.

    def _is_in_debt(self, spec: JobSpec) -> bool:
        quota = spec.caller.quota
        return quota is not None and self._context.quotas.debt(quota) > policy.MAX_DEBT_POINTS

    def _move(self, task: Task, spec: JobSpec, stage: policy.Stage) -> None:
        max_depth = self._context.settings.queue_limit
        if self._jobs.move(task, policy.admission(spec.payload, stage, max_depth)):
            self._context.broker.wake(stage.queue)
        else:
            log.info("Job not admitted", extra=fields(job=spec.id, queue=stage.queue))

    def _report(self, task: Task, spec: JobSpec, outcome: _Outcome, seconds: float) -> None:
        kind, (state, result) = spec.payload.kind, outcome
        self._context.counters.add(Metric.JOBS, kind, state)
        if "verdict" in result:
            self._context.counters.add(Metric.VERDICTS, kind, result["verdict"])
        chore_done = task.queue is Queue.CHORES and state is State.DONE
        about = {"job": spec.id, "kind": kind, "state": state, "attempt": task.attempts}
        level = logging.DEBUG if chore_done else logging.INFO
        log.log(level, "Job ended", extra=fields(**about, ms=round(seconds * 1000, 1)))
        # The scheduler reuses a chore's id. A failed job keeps the id until it expires,
        # so the scheduler waits an hour before it tries that work again.
        if chore_done:
            self._jobs.get(spec.id, delete_if_ended=True)


def _failure_for(error: Exception, spec: JobSpec) -> Failure:
    match error:
        case JobError():
            return error.failure
        case NoDealError():
            return Failure(error.code)
        case MemoryError():
            return Failure.OUT_OF_MEMORY
    log.error("Job crashed", exc_info=error, extra=fields(job=spec.id, kind=spec.payload.kind))
    return Failure.INTERNAL_ERROR
