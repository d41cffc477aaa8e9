"""How a worker runs tasks, on both back ends."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from freecell.wire.jobs import State
from tests.support.jobs import add, claim, hint, status
from tests.support.processes import PATIENCE, eventually
from worker.bootstrap import connect
from worker.errors import StoreUnavailableError
from worker.jobs import leases, policy
from worker.jobs.leases import Shutdown
from worker.jobs.policy import Queue
from worker.jobs.records import JobSpec
from worker.jobs.runner import Runner
from worker.process.counters import Counters, Metric

QUEUE = Queue.BATCH  # A hint at effort `best` starts here, and has no time slice.


class RecordingBroker(list):
    wake = list.append


@pytest.fixture
def backend(settings):
    with connect(replace(settings, concurrency=2)) as connected:
        yield connected


@pytest.fixture
def jobs(backend):
    return backend.store.jobs


def runner_of(backend, execute, shutdown=None, **changes):
    context = backend.worker_context("test")._replace(execute=execute, **changes)
    return Runner(context, shutdown or Shutdown())


def run_and_interrupt(backend, interrupt, shutdown=None):
    """Run a job that only ends when it is told to stop."""
    started = threading.Event()

    def endless(_, should_stop):
        started.set()
        eventually(should_stop)
        return {"cut": "short"}

    job_id, runner = (
        add(backend.store.jobs, QUEUE, effort="best"),
        runner_of(backend, endless, shutdown),
    )
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(runner.run_next, QUEUE)
        assert started.wait(PATIENCE)
        runner.renew_leases()
        assert not run.done()
        interrupt(job_id)
        runner.renew_leases()
        run.result(PATIENCE)
    return status(backend.store.jobs, job_id)


def test_one_message_runs_every_waiting_task_and_a_repeated_one_does_nothing(backend, jobs):
    ids, seen = [add(jobs, QUEUE, effort="best", deal=number) for number in (1, 2)], []
    runner = runner_of(backend, lambda payload, _: seen.append(payload) or {"n": len(seen)})
    for _ in range(2):
        runner.run_queue(QUEUE)
    assert [question.game.position for question in seen] == [
        hint(1).game.position,
        hint(2).game.position,
    ]
    assert [status(jobs, job_id) for job_id in ids] == [(State.DONE, 1, {"n": n}) for n in (1, 2)]


def test_a_task_that_outlasts_its_time_slices_moves_on_and_then_has_all_its_time(backend, jobs):
    def busy(_, should_stop):
        until = time.thread_time() + policy.SECOND_SLICE_SECONDS * 1.1
        while time.thread_time() < until:
            should_stop()
        return {}

    job_id, broker = add(jobs), RecordingBroker()
    runner = runner_of(backend, busy, broker=broker)
    for queue in (Queue.INTERACTIVE, Queue.SECOND_TURN, Queue.LAST_TURN):
        assert jobs.get(job_id).queue is queue
        runner.run_queue(queue)
    assert status(jobs, job_id) == (State.DONE, 1, {})
    assert broker == [Queue.SECOND_TURN, Queue.LAST_TURN]


def test_an_answer_that_is_ready_after_its_time_slice_is_not_computed_again(
    backend, jobs, monkeypatch
):
    """The search fits in the slice, and writing its answer then overruns it."""
    clock, search = [0.0], "worker.features.searches.answer"
    monkeypatch.setattr(time, "thread_time", lambda: clock[0])
    monkeypatch.setattr(search, lambda *_, **__: clock.insert(0, 1.0) or {"verdict": "solvable"})
    job_id = add(jobs)
    runner_of(backend, backend.execute).run_queue(Queue.INTERACTIVE)
    assert status(jobs, job_id) == (State.DONE, 1, {"verdict": "solvable"})
    assert backend.counters.totals()["verdicts", "hint", "solvable"] == 1


@pytest.mark.parametrize(
    ("error", "code"), [(MemoryError, "out_of_memory"), (ZeroDivisionError, "internal_error")]
)
def test_an_exception_fails_the_job_and_spares_the_worker(backend, jobs, error, code):
    def broken(*_):
        raise error

    job_id = add(jobs)
    runner_of(backend, broken).run_queue(Queue.INTERACTIVE)
    assert status(jobs, job_id) == (State.FAILED, 1, {"code": code})


def test_a_task_is_tried_again_when_the_store_is_back(backend, jobs):
    errors = [StoreUnavailableError()]

    def needs_the_store(*_):
        if errors:
            raise errors.pop()
        return {"ok": True}

    job_id = add(jobs)
    runner_of(backend, needs_the_store).run_queue(Queue.INTERACTIVE)
    assert status(jobs, job_id) == (State.DONE, 1, {"ok": True})


def test_cancelling_stops_a_running_job(backend):
    assert run_and_interrupt(backend, backend.jobs.cancel) == (State.CANCELLED, 1, None)


def test_a_shutdown_puts_an_unfinished_job_back(backend):
    shutdown = Shutdown()
    ended = run_and_interrupt(backend, lambda _: shutdown.request(0), shutdown)
    assert ended == (State.QUEUED, 0, None)


def test_a_stuck_job_is_left_until_its_lease_expires(backend, monkeypatch):
    ended = run_and_interrupt(backend, lambda _: monkeypatch.setattr(leases, "STUCK_SECONDS", 0))
    assert ended == (State.RUNNING, 1, None)


def test_only_a_new_task_wakes_a_worker(backend, monkeypatch):
    woken, spec = [], JobSpec(hint(1))
    monkeypatch.setattr(backend.broker, "wake", woken.append)
    for each in (spec, spec, JobSpec(hint(1))):
        backend.jobs.submit(each)
    assert woken == [Queue.INTERACTIVE]


def test_no_worker_is_woken_while_the_queue_is_backed_up(backend, monkeypatch):
    woken = []
    monkeypatch.setattr(backend.broker, "wake", woken.append)
    with backend.jobs.threads.hold("ann"), backend.jobs.threads.hold("ann"):
        backend.jobs.submit(JobSpec(hint(1)))
        assert woken == [Queue.INTERACTIVE]
        time.sleep(20 * policy.BACKED_UP_SECONDS)
        backend.jobs.submit(JobSpec(hint(2)))
        assert woken == [Queue.INTERACTIVE]


def test_a_slow_request_does_not_take_its_own_task_for_a_backlog(backend, monkeypatch):
    woken, backlog = [], backend.store.jobs.backlog

    def late_backlog(queue):
        time.sleep(3 * policy.BACKED_UP_SECONDS)
        return backlog(queue)

    monkeypatch.setattr(backend.broker, "wake", woken.append)
    monkeypatch.setattr(backend.store.jobs, "backlog", late_backlog)
    with backend.jobs.threads.hold("ann"), backend.jobs.threads.hold("ann"):
        backend.jobs.submit(JobSpec(hint(1)))
    assert woken == [Queue.INTERACTIVE]


def test_housekeeping_reaps_and_wakes_a_worker_for_each_slot_that_has_work(backend, jobs):
    for queue in (Queue.INTERACTIVE, Queue.INTERACTIVE, QUEUE, QUEUE, QUEUE):
        add(jobs, queue)
    claim(jobs, lease_seconds=-1)
    queues, broker = [Queue.INTERACTIVE, QUEUE, Queue.CHORES], RecordingBroker()
    housekeeping = replace(backend.housekeeping(queues), broker=broker)
    housekeeping.run()
    assert broker == [Queue.INTERACTIVE, Queue.INTERACTIVE, QUEUE, QUEUE, Queue.CHORES]
    assert len(backend.store.monitor.workers(QUEUE)) == 1
    housekeeping.deregister()
    assert backend.store.monitor.workers(QUEUE) == []


def test_counts_are_kept_while_the_store_is_unavailable(store):
    class Unavailable:
        counts = store.monitor.counts

        def count(self, *_):
            raise StoreUnavailableError

    monitor = Unavailable()
    counters = Counters(monitor)
    for _ in range(3):
        counters.add(Metric.JOBS, "hint", "done")
        counters.flush()
    monitor.count = store.monitor.count
    assert counters.totals() == {("jobs", "hint", "done"): 3}
