"""Searches that end early: by cancelling, by SIGTERM and at the memory cap."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from freecell.wire.jobs import State
from tests.faults.trial import ENDLESS, brief, hopeless, lasting
from tests.support.processes import PATIENCE, eventually
from worker.jobs.policy import Queue

SHORT = brief(9)
ANOTHER_ENDLESS = ENDLESS | {"time_limit": 119}
DRAIN_SECONDS = 3


def test_cancelling_stops_a_running_search_and_frees_its_worker(deploy, back_end):
    trial = deploy(back_end)
    running, never_run = trial.start(ENDLESS), trial.accept(ANOTHER_ENDLESS)
    behind = trial.accept(SHORT)

    assert trial.cancel(never_run)["state"] == "cancelled"
    assert trial.cancel(running)["state"] == "cancelled"
    trial.assert_won_once(behind, SHORT)
    assert [line["job"] for line in trial.log("Job stopped")] == [running]
    assert trial.job(running)["state"] == "cancelled"
    assert trial.record(never_run).attempts == 0


@pytest.mark.slow
def test_sigterm_lets_short_jobs_end_and_puts_long_ones_back(deploy, back_end):
    trial = deploy(back_end, workers=[[]], concurrency=2, drain_seconds=DRAIN_SECONDS)
    service = trial.service
    runs_jobs = service.workers[0] if service.redis else service.api
    long = trial.start(ENDLESS)
    short, waiting = trial.start(lasting(1, 1.5)), trial.accept(ANOTHER_ENDLESS)

    with closing(HTTPConnection("127.0.0.1", service.api.port, timeout=PATIENCE)) as watcher:
        watcher.request("GET", "/healthz")  # Now the server has taken the connection.
        watcher.getresponse().read()
        watcher.request("GET", f"/v1/jobs/{long}?wait={DRAIN_SECONDS + 3}")
        runs_jobs.signal(signal.SIGTERM)
        assert json.load(watcher.getresponse())["state"] == "queued"

    assert runs_jobs.wait() == 0
    records = [trial.record(job_id) for job_id in (short, long, waiting)]
    assert [(record.state, record.attempts) for record in records] == [
        (State.DONE, 1),
        (State.QUEUED, 0),
        (State.QUEUED, 0),
    ]
    assert trial.store.monitor.workers(Queue.BATCH) == []

    runs_jobs.start()
    assert trial.wait_for_start(long, 1).state is State.RUNNING


def test_sigterm_lets_a_waiting_request_have_its_answer(deploy, back_end):
    trial = deploy(back_end)
    service = trial.service
    trial.start(lasting(1, 3))
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(service.post, "/v1/solve", SHORT | {"wait": 25})
        eventually(lambda: trial.store.jobs.backlog(Queue.BATCH).depth, "the request's job")
        service.api.signal(signal.SIGTERM)
        assert asking.result().json()["verdict"] == "solvable"
    assert service.api.wait() == 0


@pytest.mark.slow
def test_a_search_at_its_memory_cap_answers_unknown(deploy, back_end):
    trial = deploy(back_end, memory_mb=16)
    job_id = trial.accept(hopeless(0, 120))

    result = trial.ended(job_id)["result"]  # Long before the time limit, or this gives up.
    assert result["verdict"] == "unknown"
    assert result["moves"] == []
    assert trial.record(job_id).attempts == 1
    trial.assert_won_once(trial.accept(SHORT), SHORT)
