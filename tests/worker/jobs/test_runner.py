"""A job's run, and the contract of `Queue`, on both back ends."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from freecell.wire.jobs import State
from tests.support.processes import PATIENCE, eventually
from worker.bootstrap import connect
from worker.errors import StoreUnavailableError
from worker.jobs import leases
from worker.jobs.leases import Closing
from worker.jobs.record import Job, Lane, Order
from worker.jobs.runner import Runner
from worker.process.counters import Counters, Metric

LANE = Lane.INTERACTIVE


@pytest.fixture
def backend(settings):
    with connect(settings) as connected:
        yield connected


def prepare(backend, handler, closing=None):
    order = Order("test", LANE, {"n": 2})
    backend.jobs.submit(order)
    return order, Runner(backend.workplace({"test": handler}), closing or Closing())


def run_and_interrupt(backend, interrupt, closing=None):
    """Runs a job that only ends when it is told to stop."""
    started = threading.Event()

    def endless(_, should_stop):
        started.set()
        eventually(should_stop)
        return {"cut": "short"}

    order, runner = prepare(backend, endless, closing)
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(runner.run_next, LANE)
        assert started.wait(PATIENCE)
        runner.leases.renew_all()
        assert not run.done()
        interrupt(order)
        runner.leases.renew_all()
        run.result(PATIENCE)
    return backend.store.jobs.get(order.id)


def test_a_job_gets_its_handlers_result(backend):
    order, runner = prepare(backend, lambda payload, _: {"n": payload["n"] * 2})
    for _ in range(2):  # The second call is a doubled wake-up.
        runner.run_next(LANE)
    assert backend.store.jobs.get(order.id) == Job(order, State.DONE, 1, {"n": 4})


@pytest.mark.parametrize(
    ("error", "code"), [(MemoryError, "out_of_memory"), (ZeroDivisionError, "internal_error")]
)
def test_an_exception_fails_the_job_and_spares_the_worker(backend, error, code):
    def broken(*_):
        raise error

    order, runner = prepare(backend, broken)
    runner.run_next(LANE)
    assert backend.store.jobs.get(order.id) == Job(order, State.FAILED, 1, {"code": code})


def test_a_job_outlasts_the_stores_absence(backend):
    troubles = [StoreUnavailableError()]

    def needs_the_store(*_):
        if troubles:
            raise troubles.pop()
        return {"ok": True}

    order, runner = prepare(backend, needs_the_store)
    runner.run_next(LANE)
    assert backend.store.jobs.get(order.id) == Job(order, State.DONE, 1, {"ok": True})


def test_cancelling_stops_a_running_job(backend):
    job = run_and_interrupt(backend, lambda order: backend.store.jobs.cancel(order.id))
    assert (job.state, job.outcome) == (State.CANCELLED, None)


def test_closing_puts_an_unfinished_job_back(backend):
    closing = Closing()
    job = run_and_interrupt(backend, lambda _: closing.announce(0), closing)
    assert (job.state, job.attempts) == (State.QUEUED, 0)


def test_a_stuck_job_is_left_to_the_reaper(backend, monkeypatch):
    job = run_and_interrupt(backend, lambda _: monkeypatch.setattr(leases, "STUCK_SECONDS", 0))
    assert (job.state, job.attempts) == (State.RUNNING, 1)


def test_each_new_job_wakes_its_own_lane_once(backend):
    order = Order("test", Lane.BATCH, {})
    assert [backend.jobs.submit(order) for _ in range(2)] == [True, False]
    assert [lane for lane in Lane for _ in range(backend.queue.pending(lane))] == [Lane.BATCH]


def test_cancelling_takes_back_only_its_own_wake_up(backend):
    kept, cancelled = Order("test", LANE, {}), Order("test", LANE, {})
    for order in (kept, cancelled):
        backend.jobs.submit(order)
    for _ in range(2):
        assert backend.jobs.cancel(cancelled.id).state is State.CANCELLED
    assert backend.queue.pending(LANE) == 1


def test_upkeep_makes_up_for_lost_wake_ups_and_no_more(backend):
    for _ in range(3):
        backend.store.jobs.add(Order("test", LANE, {}), max_depth=10)
    backend.store.jobs.claim(LANE, lease_seconds=-1)
    upkeep = backend.upkeep([LANE])
    for _ in range(2):
        upkeep.round()
    assert backend.queue.pending(LANE) == 3
    assert len(backend.store.monitor.workers(LANE)) == 1
    upkeep.leave()
    assert backend.store.monitor.workers(LANE) == []


def test_counts_wait_for_a_store_that_is_away(store):
    class Away:
        counts = store.monitor.counts

        def count(self, *_):
            raise StoreUnavailableError

    monitor = Away()
    counters = Counters(monitor)
    for _ in range(3):
        counters.add(Metric.JOBS, "hint", "done")
        counters.flush()
    monitor.count = store.monitor.count
    assert counters.totals() == {("jobs", "hint", "done"): 3}
