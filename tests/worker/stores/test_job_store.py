"""The life of a job in `JobStore`, on both back ends."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from freecell.wire.jobs import State
from tests.support.jobs import add, admission, claim, claim_all, hint, id_of, status
from tests.support.processes import eventually
from worker.bootstrap import open_store
from worker.jobs.policy import MAX_ATTEMPTS, Queue
from worker.jobs.ports import Added
from worker.jobs.records import Caller, Job, JobSpec, Slots
from worker.process.quotas import Quota
from worker.stores.redis import redis_store
from worker.stores.sqlite import sqlite_store

LONG = 600
EXPIRED = -1


@pytest.fixture
def jobs(store):
    return store.jobs


def test_a_job_goes_from_queued_through_running_to_done(jobs):
    spec = JobSpec(hint(1), "id", Caller("key:a", 0, "ru", Quota("key:a", 60)), "♠ 'r1'")
    assert jobs.add(spec, admission()) is Added.NEW_TASK
    assert jobs.get("id") == Job("id", "hint", "ru", State.QUEUED, 0, Queue.INTERACTIVE)
    task = claim(jobs)
    assert JobSpec.decode(task.spec).encode() == spec.encode()
    assert jobs.get("id") == Job("id", "hint", "ru", State.RUNNING, 1, Queue.INTERACTIVE)
    assert jobs.finish(task, State.DONE, {"verdict": "solvable"}) == 0
    assert jobs.get("id") == Job("id", "hint", "ru", State.DONE, 1, None, {"verdict": "solvable"})


def test_an_unknown_job_is_none(jobs):
    assert jobs.get("x") is jobs.cancel("x") is None


def test_an_id_is_taken_once_even_in_a_full_queue(jobs):
    again = JobSpec(hint(2), add(jobs), Caller(lang="ru"))
    assert jobs.add(again, admission(max_depth=1)) is Added.ID_TAKEN
    assert jobs.get(again.id).lang is None
    assert jobs.backlog(Queue.INTERACTIVE).depth == 1


def test_each_queue_is_served_oldest_first(jobs):
    batch = add(jobs, Queue.BATCH)
    ids = [add(jobs) for _ in range(5)]
    assert claim_all(jobs) == ids
    assert claim_all(jobs, Queue.BATCH) == [batch]


def test_racing_workers_claim_each_task_once(jobs, settings):
    ids = [add(jobs) for _ in range(40)]

    def drain(_):
        with closing(open_store(settings)) as own:
            return claim_all(own.jobs)

    with ThreadPoolExecutor(4) as pool:
        claimed = [job_id for some in pool.map(drain, range(4)) for job_id in some]
    assert sorted(claimed) == sorted(ids)


def test_a_worker_gets_no_more_tasks_of_a_queue_than_it_has_slots(jobs):
    for queue in [Queue.LAST_TURN] * 5 + [Queue.BATCH]:
        add(jobs, queue)
    ours = Slots("ours", Queue.LAST_TURN, 2)
    first, second, third = (jobs.claim(ours, LONG) for _ in range(3))
    assert bool(first)
    assert bool(second)
    assert third is None
    assert jobs.claim(Slots("theirs", Queue.LAST_TURN, 1), LONG)
    assert jobs.claim(Slots("ours", Queue.BATCH, 1), LONG)
    jobs.finish(first, State.DONE, {})
    assert jobs.claim(ours, LONG)
    jobs.renew(second, EXPIRED)  # As when its process is frozen.
    assert jobs.claim(ours, LONG)


def test_a_job_ends_once(jobs):
    job_id = add(jobs)
    task = claim(jobs)
    jobs.finish(task, State.DONE, {"first": True})
    assert jobs.finish(task, State.FAILED, {"first": False}) is None
    assert not jobs.move(task, admission(Queue.LAST_TURN))
    jobs.release(task)
    jobs.cancel(job_id)
    assert status(jobs, job_id) == (State.DONE, 1, {"first": True})
    assert claim(jobs) is claim(jobs, Queue.LAST_TURN) is None


def test_a_task_whose_lease_expired_runs_next_and_its_old_worker_is_ignored(jobs):
    job_id = add(jobs)
    lost = claim(jobs, lease_seconds=EXPIRED)
    add(jobs)
    assert jobs.reap() == 1
    again = claim(jobs)
    assert id_of(again) == job_id
    assert again.attempts == 2
    assert not jobs.renew(lost, LONG)
    assert jobs.finish(lost, State.DONE, {}) is None
    assert jobs.finish(again, State.DONE, {}) == 1


def test_a_renewed_lease_is_not_reaped(jobs):
    add(jobs)
    assert jobs.renew(claim(jobs, lease_seconds=EXPIRED), LONG)
    assert jobs.reap() == 0


def test_a_task_fails_with_all_its_jobs_after_three_lost_workers(jobs):
    ids = [add(jobs, deal=1) for _ in range(2)]
    for _ in range(MAX_ATTEMPTS):
        assert claim(jobs, lease_seconds=EXPIRED)
        assert jobs.reap() == 1
    assert [status(jobs, job_id) for job_id in ids] == [
        (State.FAILED, 3, {"code": "worker_lost"})
    ] * 2
    assert claim(jobs) is None


def test_a_released_task_has_lost_no_attempt(jobs):
    add(jobs)
    jobs.release(claim(jobs, lease_seconds=EXPIRED))
    assert jobs.reap() == 0
    assert claim(jobs).attempts == 1


def test_a_cancelled_job_neither_starts_nor_finishes(jobs):
    running, queued = add(jobs, deal=1), add(jobs)
    task = claim(jobs, lease_seconds=EXPIRED)
    assert jobs.cancel(running).state is jobs.cancel(queued).state is State.CANCELLED
    assert jobs.reap() == 0
    assert claim(jobs) is None
    add(jobs, deal=1)  # The same question again is a new task, which the old worker does not hold.
    assert claim(jobs)
    assert not jobs.renew(task, LONG)
    assert jobs.finish(task, State.DONE, {}) is None


def test_listeners_are_woken_when_the_job_ends(jobs, monkeypatch):
    monkeypatch.setattr("worker.stores.redis.subscriber.POLL_SECONDS", LONG)
    jobs._waiters.poll_seconds = LONG  # So that only a notification can wake them.
    job_id, listening = add(jobs), threading.Barrier(3)

    def wait():
        with jobs.listen(job_id) as sleep:
            listening.wait()
            while not jobs.get(job_id).state.ended:
                sleep(50)
        return jobs.get(job_id).outcome

    with ThreadPoolExecutor(2) as pool:
        waits = [pool.submit(wait) for _ in range(2)]
        listening.wait()
        time.sleep(0.2)
        jobs.finish(claim(jobs), State.DONE, {"a": 1})
        assert [wait.result(40) for wait in waits] == [{"a": 1}] * 2


def test_only_an_ended_job_is_deleted(jobs):
    job_id = add(jobs)
    assert jobs.get(job_id, delete_if_ended=True).state is State.QUEUED
    jobs.cancel(job_id)
    assert jobs.get(job_id, delete_if_ended=True).state is State.CANCELLED
    assert jobs.get(job_id) is None


def test_the_backlog_counts_waiting_tasks_and_their_age(jobs):
    assert jobs.backlog(Queue.BATCH) == (0, 0)
    add(jobs, Queue.BATCH)
    time.sleep(0.03)
    add(jobs, Queue.BATCH)
    depth, age = jobs.backlog(Queue.BATCH)
    assert depth == 2
    assert 0.03 <= age < 600


def test_an_ended_job_expires_and_frees_its_id_but_a_waiting_one_stays(settings):
    url = settings.redis_url
    with closing(redis_store(url, 0.05) if url else sqlite_store(settings.data_dir, 0.05)) as store:
        waiting, ended = add(store.jobs), add(store.jobs)
        store.jobs.cancel(ended)
        eventually(lambda: store.jobs.get(ended) is None)
        assert store.jobs.add(JobSpec(hint(1), ended), admission()) is Added.NEW_TASK
        store.sweep()
        assert store.jobs.get(waiting).state is store.jobs.get(ended).state is State.QUEUED


def test_a_connection_that_redis_has_closed_is_opened_again(empty_redis):
    with closing(redis_store(empty_redis.url)) as store:
        job_id = add(store.jobs)
        empty_redis.call("CLIENT", "KILL", "TYPE", "normal")
        empty_redis.call("SCRIPT", "FLUSH")
        assert store.jobs.get(job_id).state is State.QUEUED


def test_a_clock_that_is_set_back_strands_no_task_worker_or_quota(tmp_path, monkeypatch):
    with closing(sqlite_store(tmp_path)) as store:
        job_id = add(store.jobs)
        claim(store.jobs, lease_seconds=8)
        store.monitor.heartbeat("dead", "batch", 6)
        store.monitor.charge({"ann": 5})
        yesterday = time.time() - 86_400
        monkeypatch.setattr(time, "time", lambda: yesterday)
        store.sweep()
        assert store.jobs.reap() == 1
        assert claim_all(store.jobs) == [job_id]
        assert store.monitor.workers("batch") == []
        assert store.monitor.charge({"ann": 1}) == [1]
