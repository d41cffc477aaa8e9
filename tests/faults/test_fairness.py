"""A few hard or large requests do not stall the others, on real workers of both back ends."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.trial import SHORT_LEASE, hopeless
from tests.support.processes import eventually
from worker.jobs.policy import Queue

RARE_DEAL = "/v1/deals/random?game=bakers_game&cells=0&difficulty=easy&wait=0"


def test_an_easy_hint_passes_hard_ones_and_rare_deals(deploy, back_end):
    trial = deploy(back_end)
    service = trial.service
    hard = [trial.accept(hopeless(number), "hint") for number in range(4)]
    for _ in range(10):
        assert service.get(RARE_DEAL).status_code == 202

    reached_the_last_queue = set()

    def all_have_reached_it():
        for job in map(trial.record, hard):
            if job.queue is Queue.LAST_TURN:
                reached_the_last_queue.add(job.id)
        return reached_the_last_queue == set(hard)

    eventually(all_have_reached_it, "every hard hint to reach the last queue")
    eventually(lambda: trial.store.jobs.backlog(Queue.BATCH).depth, "deals to become batch work")
    assert service.post("/v1/hint", {"deal": 1, "wait": 25}).json()["verdict"] == "solvable"
    assert trial.record(hard[-1]).state == "queued"


def test_identical_hints_share_one_search_that_a_cancel_does_not_restart(deploy, back_end):
    trial = deploy(back_end)
    first, *ids = [
        trial.accept(hopeless(0, 4) | {"lang": lang}, "hint") for lang in ["en", "ru"] * 5
    ]
    trial.wait_until_running(first, Queue.LAST_TURN)
    trial.cancel(first)
    assert trial.job(ids[0])["state"] == "running"
    with ThreadPoolExecutor(9) as pool:
        results = [job["result"] for job in pool.map(trial.ended, ids)]
    assert all(result == results[0] for result in results)
    assert results[0]["verdict"] == "unknown"
    assert len(set(ids)) == 9
    assert results[0]["search"]["milliseconds"] >= 3990
    assert eventually(trial.endings, "the log line").total() == 1
    assert trial.log("Job stopped") == []


@pytest.mark.slow
def test_a_frozen_child_loses_its_slot_with_its_lease(deploy):
    trial = deploy("redis", workers=[["--queue=interactive"]], **SHORT_LEASE)
    frozen = trial.accept(hopeless(0, 4), "hint")
    trial.wait_until_running(frozen, Queue.LAST_TURN)
    os.kill(trial.service.workers[0].busiest_child(), signal.SIGSTOP)

    assert trial.ended(frozen)["result"]["verdict"] == "unknown"
    assert trial.record(frozen).attempts == 2
