"""Each folder here has the stores that one release wrote, with jobs in every state.

Beside each store, a JSON Lines file has that release's answers. The saved files never change.
What would have expired within an hour was given a date far ahead before it was saved.
"""

import io
import json
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.in_process import Clock, in_process
from tests.support.redis_server import RedisServer
from worker.jobs.policy import Queue
from worker.process.settings import Settings
from worker.stores.backup import export_store, read_backup
from worker.stores.restore import import_backup

HERE = Path(__file__).parent
ADMIN = {"Authorization": "Bearer boss"}
TRACKS = '{"towers": {"rules": {"game": "seahaven_towers"}}}'
BEST_MS = {"aa4434b": 61_000, "c1f012c": 50_000}

with_tracks = pytest.mark.parametrize("release", ["c1f012c"], indirect=True)


@pytest.fixture(params=["aa4434b", "c1f012c"])
def release(request):
    return HERE / request.param


@pytest.fixture
def api(release, back_end, tmp_path):
    where = {"data_dir": shutil.copytree(release, tmp_path / "saved")}
    with ExitStack() as stack:
        if back_end == "redis":
            redis = RedisServer(where["data_dir"], appendonly="no")
            stack.callback(redis.kill)
            where["redis_url"] = redis.start().url
        settings = Settings(
            admin_key="boss",
            daily_pattern=("easy",) * 7,
            daily_tracks=TRACKS,
            days_ahead=2,
            stock_size=1,
            **where,
        )
        clock = Clock("2027-03-01T12:00:00Z")
        yield stack.enter_context(in_process(settings, clock, working=False))


@pytest.fixture
def saved(release, back_end):
    lines = (release / f"{back_end}.jsonl").read_text(encoding="utf-8").splitlines()

    def records_of(kind):
        found = [record[kind] for record in map(json.loads, lines) if kind in record]
        assert found
        return found

    return records_of


def contains(answer, released):
    """Whether `answer` has all that `released` has. Later releases may add fields."""
    if isinstance(released, dict):
        return all(name in answer and contains(answer[name], released[name]) for name in released)
    if isinstance(released, list):
        return len(answer) == len(released) and all(map(contains, answer, released))
    return answer == released


def exported_records(store):
    file = io.BytesIO()
    export_store(store, file)
    return file.getvalue().splitlines()[1:]


def test_todays_deal_and_its_results_are_there(api, release, saved):
    [today] = saved("daily")
    assert contains(api.get("/v1/daily").json, today)
    assert api.get("/v1/daily/2027-03-01/stats").json["best_ms"] == BEST_MS[release.name]


@with_tracks
def test_every_track_has_its_days_and_statistics(api, saved):
    for record in saved("get"):
        answer = api.get(record["path"], headers=ADMIN).json
        assert contains(answer, record["answer"]), record["path"]


@with_tracks
def test_a_player_keeps_rank_and_streak(api, saved):
    [result] = saved("result")
    receipt = api.post("/v1/daily/2027-03-01/results", result["body"]).json
    assert contains(receipt, result["receipt"])
    assert receipt["streak"] == 2


@with_tracks
def test_the_store_exports_what_its_release_exported(api, release):
    assert exported_records(api.store) == (release / "export.jsonl").read_bytes().splitlines()[1:]


@with_tracks
def test_the_export_is_imported_whole(store, release):
    lines = (release / "export.jsonl").read_bytes().splitlines()
    import_backup(store, read_backup(lines))
    assert exported_records(store) == lines[1:]


def test_ended_jobs_give_the_same_answers(api, saved):
    for job in saved("ended"):
        assert contains(api.get(f"/v1/jobs/{job['id']}", headers=ADMIN).json, job)


def test_unfinished_jobs_fail_with_a_code_that_allows_a_retry(api, saved):
    for job in saved("unfinished"):
        ended = api.get(f"/v1/jobs/{job['id']}", headers=ADMIN).json
        assert ended["state"] == "failed", job["about"]
        assert ended["error"]["status"] == 503
        assert ended["error"]["code"] == "service_upgraded"


def test_a_retry_with_the_same_idempotency_key_is_answered(api):
    retry = api.post("/v1/hint", {"deal": 6, "wait": 0}, headers={"Idempotency-Key": "retry"})
    api.run_jobs()
    assert api.get(retry.location).json["result"]["verdict"] == "solvable"


def test_no_old_task_is_left_and_the_scheduler_goes_on_at_once(api):
    assert api.store.jobs.reap() == 0
    assert sum(api.store.jobs.backlog(queue).depth for queue in Queue) == 0
    api.run_chores()
    for track in ("main", "towers"):
        days = api.get(f"/v1/daily/calendar?track={track}", headers=ADMIN).json["days"]
        assert [day["date"] for day in days] == ["2027-03-01", "2027-03-02"]
