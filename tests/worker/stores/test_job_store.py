"""The contract of `JobStore`, on both back ends."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from freecell.wire.jobs import State
from tests.support.processes import eventually
from worker.bootstrap import open_store
from worker.errors import QueueFullError
from worker.jobs.record import MAX_ATTEMPTS, Job, Lane, Order
from worker.stores.redis import redis_store
from worker.stores.sqlite import sqlite_store

LONG = 600
OVER = -1


@pytest.fixture
def jobs(store):
    return store.jobs


def add(jobs, lane=Lane.INTERACTIVE):
    order = Order("hint", lane, {"deal": 1, "note": "♠ 'x'"}, request_id="r1", lang="ru")
    assert jobs.add(order, max_depth=1000)
    return order


def test_a_job_goes_from_queued_through_running_to_done(jobs):
    order = add(jobs)
    assert jobs.get(order.id) == Job(order, State.QUEUED, 0)
    held = jobs.claim(Lane.INTERACTIVE, LONG)
    assert held == jobs.get(order.id) == Job(order, State.RUNNING, 1)
    assert jobs.finish(held, State.DONE, {"verdict": "solvable"})
    assert jobs.get(order.id) == Job(order, State.DONE, 1, {"verdict": "solvable"})


def test_an_unknown_job_is_none(jobs):
    assert jobs.get("x") is jobs.wait("x", LONG) is jobs.cancel("x") is None


def test_an_id_is_taken_once_even_in_a_full_queue(jobs):
    order = add(jobs)
    assert not jobs.add(Order("solve", Lane.INTERACTIVE, {}, id=order.id), max_depth=1)
    assert jobs.get(order.id).order == order
    assert jobs.backlog(Lane.INTERACTIVE).depth == 1


def test_a_full_lane_refuses_and_leaves_the_others_open(jobs):
    add(jobs)
    refused = Order("hint", Lane.INTERACTIVE, {})
    with pytest.raises(QueueFullError):
        jobs.add(refused, max_depth=1)
    assert jobs.get(refused.id) is None
    assert jobs.add(Order("hint", Lane.BATCH, {}), max_depth=1)


def test_each_lane_is_served_oldest_first(jobs):
    batch = add(jobs, Lane.BATCH)
    orders = [add(jobs) for _ in range(5)]
    assert [jobs.claim(Lane.INTERACTIVE, LONG).order for _ in orders] == orders
    assert jobs.claim(Lane.INTERACTIVE, LONG) is None
    assert jobs.claim(Lane.BATCH, LONG).order == batch


def test_racing_workers_claim_each_job_once(jobs, settings):
    ids = [add(jobs).id for _ in range(40)]

    def drain(_):
        with closing(open_store(settings)) as own:
            return [job.id for job in iter(lambda: own.jobs.claim(Lane.INTERACTIVE, LONG), None)]

    with ThreadPoolExecutor(4) as pool:
        claimed = [job_id for some in pool.map(drain, range(4)) for job_id in some]
    assert sorted(claimed) == sorted(ids)


def test_a_job_ends_once(jobs):
    order = add(jobs)
    held = jobs.claim(Lane.INTERACTIVE, LONG)
    jobs.finish(held, State.DONE, {"first": True})
    assert not jobs.finish(held, State.FAILED, {"first": False})
    jobs.release(held)
    assert jobs.cancel(order.id) == Job(order, State.DONE, 1, {"first": True})


def test_an_overdue_job_goes_back_to_the_front_and_its_old_holder_is_shut_out(jobs):
    order = add(jobs)
    lost = jobs.claim(Lane.INTERACTIVE, OVER)
    add(jobs)
    assert jobs.reap() == 1
    again = jobs.claim(Lane.INTERACTIVE, LONG)
    assert (again.id, again.attempts) == (order.id, 2)
    assert not jobs.renew(lost, LONG)
    assert not jobs.finish(lost, State.DONE, {})
    assert jobs.finish(again, State.DONE, {})


def test_a_renewed_lease_is_not_reaped(jobs):
    add(jobs)
    held = jobs.claim(Lane.INTERACTIVE, OVER)
    assert jobs.renew(held, LONG)
    assert jobs.reap() == 0


def test_a_job_fails_after_three_lost_workers(jobs):
    order = add(jobs)
    for _ in range(MAX_ATTEMPTS):
        assert jobs.claim(Lane.INTERACTIVE, OVER)
        assert jobs.reap() == 1
    assert jobs.get(order.id) == Job(order, State.FAILED, 3, {"code": "worker_lost"})
    assert jobs.claim(Lane.INTERACTIVE, LONG) is None


def test_a_released_job_has_lost_no_attempt(jobs):
    order = add(jobs)
    jobs.release(jobs.claim(Lane.INTERACTIVE, OVER))
    assert jobs.reap() == 0
    assert jobs.claim(Lane.INTERACTIVE, LONG) == Job(order, State.RUNNING, 1)


def test_a_cancelled_job_neither_starts_nor_finishes(jobs):
    running, queued = add(jobs), add(jobs)
    held = jobs.claim(Lane.INTERACTIVE, OVER)
    assert jobs.cancel(running.id).state is jobs.cancel(queued.id).state is State.CANCELLED
    assert not jobs.renew(held, LONG)
    assert not jobs.finish(held, State.DONE, {})
    assert jobs.reap() == 0
    assert jobs.claim(Lane.INTERACTIVE, LONG) is None


def test_waiting_ends_with_the_job_or_the_time(jobs, settings):
    order = add(jobs)
    assert jobs.wait(order.id, 0.05).state is State.QUEUED
    with ThreadPoolExecutor(2) as pool, closing(open_store(settings)) as elsewhere:
        waits = [pool.submit(jobs.wait, order.id, 50) for _ in range(2)]
        time.sleep(0.05)
        elsewhere.jobs.finish(elsewhere.jobs.claim(Lane.INTERACTIVE, LONG), State.DONE, {"a": 1})
        assert [wait.result(40).outcome for wait in waits] == [{"a": 1}] * 2


def test_only_an_ended_job_is_forgotten(jobs):
    order = add(jobs)
    jobs.forget(order.id)
    assert jobs.cancel(order.id)
    jobs.forget(order.id)
    assert jobs.get(order.id) is None


def test_the_backlog_counts_waiting_jobs_and_their_age(jobs):
    assert jobs.backlog(Lane.BATCH) == (0, 0)
    add(jobs, Lane.BATCH)
    time.sleep(0.03)
    add(jobs, Lane.BATCH)
    depth, age = jobs.backlog(Lane.BATCH)
    assert depth == 2
    assert 0.03 <= age < 600


def test_an_ended_job_expires_and_frees_its_id_but_a_waiting_one_stays(settings):
    url = settings.redis_url
    with closing(redis_store(url, 0.05) if url else sqlite_store(settings.data_dir, 0.05)) as store:
        waiting, ended = add(store.jobs), add(store.jobs)
        store.jobs.cancel(ended.id)
        eventually(lambda: store.jobs.get(ended.id) is None)
        assert store.jobs.add(ended, max_depth=10)
        store.sweep()
        assert store.jobs.get(waiting.id).state is store.jobs.get(ended.id).state is State.QUEUED


def test_a_link_that_redis_has_closed_is_opened_again(empty_redis):
    with closing(redis_store(empty_redis.url)) as store:
        order = add(store.jobs)
        empty_redis.call("CLIENT", "KILL", "TYPE", "normal")
        empty_redis.call("SCRIPT", "FLUSH")
        assert store.jobs.get(order.id) == Job(order)
