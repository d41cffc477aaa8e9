"""Which job runs next, and how twins share one run, on both back ends."""

import time

import pytest

from freecell.wire.jobs import State
from worker.errors import QueueFullError
from worker.jobs.record import MAX_ATTEMPTS, UNWATCHED_SECONDS, Admission, Job, Lane, Order
from worker.stores.sqlite import sqlite_store

LANE, LATER = Lane.INTERACTIVE, Lane.SECOND_TURN


@pytest.fixture
def jobs(store):
    return store.jobs


def add(jobs, *, watched=True, depth=100, **more):
    order = Order("hint", LANE, {}, later=(LATER,), **more)
    assert jobs.add(order, depth, watched=watched)
    return order


def claim_all(jobs, lane=LANE):
    return [job.order for job in iter(lambda: jobs.claim(lane, 600), None)]


def test_jobs_that_nobody_waits_for_come_last_until_they_are_polled(jobs):
    unwatched, polled, left = add(jobs, watched=False), add(jobs, watched=False), add(jobs)
    fresh = add(jobs)
    jobs.watch(Job(polled), watched=True)
    jobs.watch(Job(left), watched=False)
    assert claim_all(jobs) == [polled, fresh, unwatched, left]


def test_an_unwatched_job_lets_others_pass_only_for_so_long(jobs):
    old = add(jobs, watched=False, head_start=UNWATCHED_SECONDS + 1)
    fresh = add(jobs)
    assert claim_all(jobs) == [old, fresh]


def test_in_a_full_lane_a_watched_job_displaces_the_last_unwatched_one(jobs):
    first, last = add(jobs, watched=False), add(jobs, watched=False)
    with pytest.raises(QueueFullError):
        add(jobs, watched=False, depth=2)
    fresh = add(jobs, depth=2)
    assert jobs.get(last.id) == Job(last, State.FAILED, 0, {"code": "job_displaced"})
    assert claim_all(jobs) == [fresh, first]


def test_twins_run_once_and_all_get_the_outcome(jobs):
    early = [add(jobs, question="q") for _ in range(2)]
    assert jobs.backlog(LANE).depth == 1
    held = jobs.claim(LANE, 600)
    late = Order("hint", LANE, {}, later=(LATER,), question="q")
    assert jobs.add(late, 100) is Admission.JOINED
    assert (claim_all(jobs), jobs.backlog(LANE).depth) == ([], 0)
    jobs.release(held, LATER)
    assert {jobs.get(order.id).lane for order in (*early, late)} == {LATER}
    held = jobs.claim(LATER, 600)
    assert (held.attempts, held.next_lane, claim_all(jobs, LATER)) == (1, None, [])
    jobs.finish(held, State.DONE, {"a": 1})
    assert [jobs.get(order.id).outcome for order in (*early, late)] == [{"a": 1}] * 3
    assert jobs.add(Order("hint", LANE, {}, question="q"), 100) is Admission.QUEUED


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize("cancelled", [0, 1])
def test_one_twins_cancel_does_not_end_the_other(jobs, running, cancelled):
    orders = [add(jobs, question="q") for _ in range(2)]
    jobs.release(jobs.claim(LANE, 600), LATER)
    held = jobs.claim(LATER, 600) if running else None
    gone = orders.pop(cancelled)
    assert jobs.cancel(gone.id).state is State.CANCELLED
    if not (held and jobs.renew(held, 600)):
        held = jobs.claim(LATER, 600)
    assert jobs.finish(held, State.DONE, {"a": 1})
    assert (jobs.get(gone.id).state, jobs.get(orders[0].id).state) == (State.CANCELLED, State.DONE)


def test_a_watched_twin_brings_an_unwatched_job_forward(jobs):
    other = add(jobs, watched=False)
    add(jobs, watched=False, question="q")
    add(jobs, question="q")
    assert [order.question for order in claim_all(jobs)] == ["q", other.question]


def test_twins_are_bounded_too(jobs):
    add(jobs, question="q")
    with pytest.raises(QueueFullError):
        add(jobs, question="q", depth=1)


def test_a_job_that_kills_its_workers_fails_with_its_twins(jobs):
    orders = [add(jobs, question="q") for _ in range(2)]
    for _ in range(MAX_ATTEMPTS):
        assert jobs.claim(LANE, -1)
        jobs.reap()
    assert [jobs.get(order.id).outcome for order in orders] == [{"code": "worker_lost"}] * 2


def test_a_clock_that_is_set_back_strands_no_job_worker_or_allowance(tmp_path, monkeypatch):
    store = sqlite_store(tmp_path)
    order = add(store.jobs)
    store.jobs.claim(LANE, 8)
    store.monitor.beat("dead", LANE, 6)
    store.monitor.spend({"ann": 5})
    yesterday = time.time() - 86_400
    monkeypatch.setattr(time, "time", lambda: yesterday)
    store.sweep()
    assert (store.jobs.reap(), claim_all(store.jobs)) == (1, [order])
    assert (store.monitor.workers(LANE), store.monitor.spend({"ann": 1})) == ([], [(1, 60)])
    store.close()
