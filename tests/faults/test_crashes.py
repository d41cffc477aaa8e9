"""`kill -9` of each part, while one job runs and another waits."""

import os
import signal

import pytest

from tests.faults import failures
from tests.faults.trial import ENDLESS, SHORT_LEASE, brief, lasting
from tests.support.contract import problem
from tests.support.processes import eventually

RUNNING, WAITING = lasting(1, 2), brief(2)
SYNC_EVERY_WRITE = {"appendfsync": "always"}


@pytest.mark.parametrize(("back_end", "kill"), failures.WORKER_DEATHS)
def test_a_dead_workers_job_runs_again(deploy, back_end, kill):
    trial = deploy(back_end, **SHORT_LEASE)
    trial.report_win("early bird", 61_000)
    running, waiting = trial.start(RUNNING), trial.accept(WAITING)
    kill(trial.service)

    trial.assert_won_once(running, RUNNING)
    trial.assert_won_once(waiting, WAITING)
    assert trial.record(running).attempts == 2
    assert trial.report_win("early bird", 5_000)["elapsed_ms"] == 61_000
    trial.assert_works(3)
    assert all(line["level"] for worker in trial.service.workers for line in worker.log())


@pytest.mark.slow
def test_jobs_go_on_without_the_api(deploy):
    trial = deploy("redis")
    running, waiting = trial.start(RUNNING), trial.accept(WAITING)
    trial.service.api.kill()
    eventually(lambda: trial.record(waiting).state.ended, "the jobs to end")
    trial.service.api.start()

    trial.assert_won_once(running, RUNNING)
    trial.assert_won_once(waiting, WAITING)
    assert trial.record(running).attempts == 1


@pytest.mark.slow
def test_a_killed_redis_that_syncs_every_write_loses_nothing(deploy):
    trial = deploy("redis", redis=SYNC_EVERY_WRITE)
    running, waiting = trial.start(RUNNING), trial.accept(WAITING)
    trial.report_win("last second", 61_000)
    failures.kill_redis(trial.service)

    trial.assert_won_once(running, RUNNING)
    trial.assert_won_once(waiting, WAITING)
    assert trial.report_win("last second", 5_000)["elapsed_ms"] == 61_000
    trial.assert_works(3)


@pytest.mark.slow
def test_a_job_that_redis_had_not_synced_is_a_404_and_can_be_sent_again(deploy):
    """Cutting the end off Redis's file is what a power cut does under `appendfsync everysec`."""
    trial = deploy("redis", redis=SYNC_EVERY_WRITE)
    synced = trial.start(RUNNING)
    [journal] = (trial.service.folder / "redis").rglob("*.incr.aof")
    synced_bytes = journal.stat().st_size
    unsynced = trial.accept(WAITING)
    with failures.redis_down(trial.service):
        os.truncate(journal, synced_bytes)

    problem(trial.retry("GET", f"/v1/jobs/{unsynced}"), 404, "job_not_found")
    trial.assert_won_once(trial.accept(WAITING), WAITING)
    assert trial.ended(synced)["state"] == "done"


@pytest.mark.slow
def test_a_job_outlives_the_message_that_was_to_wake_a_worker(deploy):
    trial = deploy("redis", workers=[])
    job_id = trial.accept(WAITING)
    trial.service.redis.call("DEL", "freecell.batch")
    trial.service.add_worker("--queue=batch")
    trial.assert_won_once(job_id, WAITING)


@pytest.mark.slow
def test_a_job_that_kills_its_worker_fails_after_three_starts(deploy, back_end):
    trial = deploy(back_end, **SHORT_LEASE)
    killer = trial.accept(ENDLESS)
    for start in (1, 2, 3):
        failures.kill_whoever_runs(trial, killer, start)

    job = trial.ended(killer)
    assert job["state"] == "failed"
    assert job["error"]["code"] == "worker_lost"
    assert trial.record(killer).attempts == 3
    trial.assert_won_once(trial.accept(WAITING), WAITING)


@pytest.mark.slow
def test_a_worker_that_was_given_up_for_dead_cannot_end_its_job_a_second_time(deploy):
    trial = deploy("redis", workers=[["--queue=batch"]], **SHORT_LEASE)
    [sleeper] = trial.service.workers
    job_id = trial.start(RUNNING)
    os.killpg(sleeper.pid, signal.SIGSTOP)
    trial.service.add_worker("--queue=batch")
    first = trial.ended(job_id)
    os.killpg(sleeper.pid, signal.SIGCONT)

    assert sleeper.terminate() == 0
    assert trial.job(job_id) == first
    assert trial.record(job_id).attempts == 2
    assert eventually(trial.endings) == {job_id: 1}
