"""A few hard or large requests do not stall the others, on real workers of both back ends."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.processes import eventually
from worker.jobs.record import Lane

RARE_WISH = "/v1/deals/random?game=bakers_game&cells=0&difficulty=easy&wait=0"


def hopeless(number, seconds=5):
    """Proving it lost takes gigabytes. Each `number` is another question."""
    return {"deal": 982, "rules": {"cells": 2}, "time_limit": seconds - number / 1000}


def test_an_easy_hint_passes_hard_ones_and_rare_wishes(deploy, back_end):
    trial = deploy(back_end)
    service = trial.service
    hard = [trial.accept(hopeless(number), "hint") for number in range(6)]
    for _ in range(20):
        assert service.get(RARE_WISH).status_code == 202
    assert service.post("/v1/hint", {"deal": 1, "wait": 25}).json()["verdict"] == "solvable"
    assert not trial.record(hard[-1]).state.ended
    eventually(lambda: trial.store.jobs.backlog(Lane.BATCH).depth, "wishes to become batch work")

    def is_past_its_short_turns(job_id):
        job = trial.record(job_id)  # On a starved host, a job's whole time may pass in those.
        return job.lane is Lane.LAST_TURN or job.state.ended

    eventually(lambda: all(map(is_past_its_short_turns, hard)), "last turns")
    assert sum(trial.record(it).state == "running" for it in hard) <= 1


def test_identical_hard_hints_share_one_search_that_gets_its_whole_time(deploy, back_end):
    trial = deploy(back_end)
    ids = [trial.accept(hopeless(0, 3) | {"lang": lang}, "hint") for lang in ["en", "ru"] * 5]
    trial.cancel(ids.pop(0))
    with ThreadPoolExecutor(9) as pool:
        results = [job["result"] for job in pool.map(trial.ended, ids)]
    assert all(result == results[0] for result in results)
    assert (results[0]["verdict"], len(set(ids))) == ("unknown", 9)
    assert results[0]["search"]["milliseconds"] >= 2990
    eventually(trial.endings, "the log line")
    assert trial.endings().total() == 1
