"""The stores in aa4434b/ were written by that release, with jobs in every state and queue.

Beside each store, a JSON Lines file says what it holds. The saved files never change.
"""

import json
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from freecell.wire.questions import Question
from tests.released.answers import contains
from tests.support.in_process import Clock, in_process
from tests.support.redis_server import RedisServer
from worker.jobs.policy import Queue
from worker.process.settings import Settings

SAVED = Path(__file__).with_name("aa4434b")
ADMIN = {"Authorization": "Bearer boss"}


@pytest.fixture
def api(back_end, tmp_path):
    where = {"data_dir": shutil.copytree(SAVED, tmp_path / "saved")}
    with ExitStack() as stack:
        if back_end == "redis":
            redis = RedisServer(where["data_dir"], appendonly="no")
            stack.callback(redis.kill)
            where["redis_url"] = redis.start().url
        settings = Settings(admin_key="boss", daily_pattern=("easy",) * 7, **where)
        clock = Clock("2027-03-01T12:00:00Z")
        yield stack.enter_context(in_process(settings, clock, working=False))


def saved(back_end, kind):
    lines = (SAVED / f"{back_end}.jsonl").read_text(encoding="utf-8").splitlines()
    found = [record[kind] for record in map(json.loads, lines) if kind in record]
    assert found
    return found


def test_the_days_results_and_lines_are_there(api, back_end):
    [today] = saved(back_end, "daily")
    assert contains(api.get("/v1/daily").json, today)
    assert api.get("/v1/daily/2027-03-01/stats").json["best_ms"] == 61_000
    assert api.post("/v1/hint", {"deal": 617, "wait": 0}).json["search"]["cached"]


def test_ended_jobs_give_the_same_answers(api, back_end):
    for job in saved(back_end, "ended"):
        assert contains(api.get(f"/v1/jobs/{job['id']}").json, job)


def test_unfinished_jobs_run_to_their_end(api, back_end):
    assert api.store.jobs.reap() == 1
    api.run_jobs(*Queue)
    for job in saved(back_end, "unfinished"):
        ended = api.get(f"/v1/jobs/{job['id']}").json
        assert contains(ended, {"state": "done", "result": job["result"]}), job["about"]
    days = api.get("/v1/daily/calendar", headers=ADMIN).json["days"]
    assert [day["date"][-2:] for day in days] == ["01", "02", "03", "09"]
    assert list(api.store.stock.sizes().values()).count(2) == 1


def test_a_retry_finds_the_job_of_its_idempotency_key(api, back_end):
    [job] = [job for job in saved(back_end, "unfinished") if "Idempotency" in job["about"]]
    retry = api.post("/v1/hint", {"deal": 6, "wait": 0}, headers={"Idempotency-Key": "retry"})
    assert retry.json["id"] == job["id"]


def test_a_retry_finds_its_job_when_a_release_stores_questions_otherwise(api, monkeypatch):
    def send(body):
        return api.post("/v1/hint", body | {"wait": 0}, headers={"Idempotency-Key": "k"}).json["id"]

    first = send({"deal": 7, "effort": "fast"})
    stored = Question.to_json
    monkeypatch.setattr(Question, "to_json", lambda question: stored(question) | {"new": 1})
    assert send({"effort": "fast", "deal": 7, "lang": "ru"}) == first
    assert send({"deal": 8, "effort": "fast"}) != first
