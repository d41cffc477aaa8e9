"""The work that is accepted is bounded for every queue, every caller and the API's threads."""

import io
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import replace

import pytest

from tests.faults.trial import ENDLESS, hopeless
from tests.support.contract import problem
from tests.support.in_process import in_process
from tests.support.processes import PATIENCE
from worker.jobs import policy
from worker.jobs.policy import Queue
from worker.process.quotas import Quota, Quotas

PUBLIC = {"Authorization": "Bearer page"}
KEYS = {"public_keys": ("page",), "admin_key": "boss", "rate_by_key": 300}


@pytest.fixture
def start(settings, monkeypatch):
    """Starts an API on each back end. Every time slice is over at once, to keep tests quick."""
    monkeypatch.setattr(policy, "FIRST_SLICE_SECONDS", -1)
    monkeypatch.setattr(policy, "SECOND_SLICE_SECONDS", -1)
    with ExitStack() as stack:
        yield lambda **more: stack.enter_context(
            in_process(replace(settings, **more), working=False)
        )


def ask(api, body, **options):
    return api.post("/v1/hint", body | {"wait": 0}, headers=PUBLIC, **options)


def long_search(number):
    return ENDLESS | {"time_limit": 120 - number / 1000}


def test_a_full_queue_refuses_new_jobs_but_not_stored_lines(start):
    api = start(queue_limit=1)
    assert ask(api, {"deal": 1}).status_code == 202
    api.run_jobs()
    assert api.post("/v1/hint", {"deal": 2, "wait": 0.01}).status_code == 202
    problem(ask(api, {"deal": 3}), 503, "queue_full")
    assert ask(api, {"deal": 1}).json["search"]["cached"]


@pytest.mark.parametrize("full", [Queue.SECOND_TURN, Queue.LAST_TURN])
def test_the_later_queues_are_bounded_and_an_easy_hint_is_still_accepted(start, full):
    api, locations = start(queue_limit=5), []
    for number in range(12):
        locations.append(ask(api, hopeless(number)).location)
        api.run_jobs(*list(Queue)[: list(Queue).index(full)])
    assert api.store.jobs.backlog(full).depth == 5
    jobs = [api.get(location).json for location in locations]
    assert [job["state"] for job in jobs] == ["queued"] * 5 + ["failed"] * 7
    assert jobs[-1]["error"]["status"] == 503
    assert jobs[-1]["error"]["code"] == "queue_full"
    assert ask(api, {"deal": 1}).status_code == 202


def test_the_scheduler_keeps_to_the_queue_limit_and_still_fills_the_calendar(start):
    api = start(queue_limit=2, days_ahead=3, stock_size=0, daily_pattern=("easy",) * 7)
    api.backend.schedule()
    assert api.store.jobs.backlog(Queue.CHORES).depth == 2
    for _ in range(2):
        api.run_chores()
    assert api.backend.tracks.named("main").dailies.days_ready() == 3


def test_a_small_quota_starts_one_search_of_any_length_and_can_always_cancel(start):
    api = start(**KEYS)
    first, *others = [ask(api, long_search(number)) for number in range(70)]
    assert first.status_code == 202
    for refusal in others:
        problem(refusal, 429, "rate_limited")
    assert api.store.jobs.backlog(Queue.BATCH).depth == 1
    problem(api.get("/v1/deals/1", headers=PUBLIC), 429, "rate_limited")
    assert api.get(first.location, headers=PUBLIC).json["state"] == "queued"
    assert api.delete(first.location, headers=PUBLIC).json["state"] == "cancelled"


def test_the_smallest_quota_starts_a_search_too(start):
    assert ask(start(rate_by_address=1), long_search(0)).status_code == 202


def test_a_long_search_holds_up_no_hint_of_its_caller_and_no_day_of_the_admin(start):
    api = start(**KEYS)
    assert [ask(api, body).status_code for body in (long_search(0), {"deal": 1})] == [202, 202]
    day = api.app.test_client().put(
        f"/v1/daily/{api.backend.dates.today()}",
        json={"deal": 1, "replace": True, "wait": 0},
        headers={"Authorization": "Bearer boss"},
    )
    api.run_jobs(Queue.INTERACTIVE, Queue.SECOND_TURN, Queue.LAST_TURN)
    assert api.store.jobs.get(day.json["id"]).state == "done"


def test_what_a_long_search_did_not_use_is_given_back(start):
    api = start(**KEYS)
    api.delete(ask(api, long_search(0)).location, headers=PUBLIC)
    quick = ask(api, {"deal": 1, "effort": "fast", "time_limit": 120})
    problem(ask(api, long_search(1)), 429, "rate_limited")
    api.run_jobs()
    assert quick.status_code == 202
    assert ask(api, long_search(1)).status_code == 202


def test_hints_that_turn_out_hard_need_a_deposit_too(start):
    api = start(**KEYS)
    locations = [ask(api, hopeless(number)).location for number in range(3)]
    api.run_jobs(Queue.INTERACTIVE, Queue.SECOND_TURN)
    jobs = [api.get(location, headers=PUBLIC).json for location in locations]
    assert [job.get("error", {}).get("code") for job in jobs] == [None, *["rate_limited"] * 2]


def test_a_workers_time_becomes_a_debt_that_outlasts_the_minute(start):
    api, worker = start(rate_by_address=30), start()
    accepted = ask(api, ENDLESS | {"time_limit": 0.5})
    worker.run_jobs()
    for refusal in (ask(api, long_search(0)), api.get("/v1/deals/1")):
        assert problem(refusal, 429, "rate_limited")["retry_after"] > 60
    assert api.get(accepted.location).json["state"] == "done"


def test_keys_cannot_be_guessed_without_limit_on_the_job_routes(start):
    api = start(api_keys=("k",), rate_by_address=1)
    assert [api.get("/v1/jobs/1").status_code for _ in range(2)] == [401, 429]


def test_processes_share_a_quota_once_they_have_synced(store):
    first, second = Quotas(store.monitor), Quotas(store.monitor)
    ann, bob = [Quota("ann", 9)], [Quota("bob", 9)]
    for process in (first, second):
        assert process.admit(ann, 4)
        process.sync()
    assert [second.admit(ann, 1), second.admit(ann, 1), second.admit(bob, 9)] == [True, False, True]
    assert 0 < second.seconds_in_debt(ann) <= 60 / 9


def test_a_quota_refills_steadily_up_to_a_minutes_points(store, monkeypatch):
    quotas, ann, now = Quotas(store.monitor), Quota("ann", 60), [1000.0]
    monkeypatch.setattr("worker.process.quotas.time.monotonic", lambda: now[0])
    quotas.charge([ann], 200)
    for seconds, credit in [(0, -140), (150, 10), (1000, 60)]:
        now[0] = 1000.0 + seconds
        assert quotas.credit(ann) == credit


@contextmanager
def busy_threads(api, count):
    """Real requests, which are stuck reading their bodies."""
    reading, go_on = threading.Barrier(count + 1, timeout=PATIENCE), threading.Event()

    class SlowBody(io.BytesIO):
        def readinto(self, buffer):
            if not go_on.is_set():
                reading.wait()
                go_on.wait(PATIENCE)
            return super().readinto(buffer)

    with ThreadPoolExecutor(count) as pool:
        for _ in range(count):
            pool.submit(api.post, "/v1/inspect", input_stream=SlowBody(b'{"deal": 1}'))
        reading.wait()
        try:
            yield
        finally:
            go_on.set()


def test_with_most_threads_busy_only_a_new_search_is_refused_and_like_any_error(start, caplog):
    caplog.set_level("INFO")
    origin = "https://game.example"
    api = start(threads=4, cors_origins=(origin,))
    ask(api, {"deal": 1})
    api.run_jobs()
    with busy_threads(api, 3):
        refusal = api.post("/v1/hint", {"deal": 2, "lang": "ru"}, headers={"Origin": origin})
        assert problem(refusal, 503, "queue_full")["title"] == "Сервис недоступен"
        assert refusal.headers["Access-Control-Allow-Origin"] == origin
        assert caplog.records[-1].fields["status"] == 503
        assert api.post("/v1/hint", {"deal": 1}).json["search"]["cached"]
        assert api.post("/v1/inspect", {"deal": 1}).status_code == 200
    with busy_threads(api, 2):
        assert api.post("/v1/hint", {"deal": 2, "wait": 0.01}).status_code == 202


def test_with_a_quarter_of_the_threads_busy_nobody_waits_for_a_slow_job(start, monkeypatch):
    api = start(threads=4)
    monkeypatch.setattr(
        api.store.jobs, "listen", lambda _: nullcontext(lambda _: pytest.fail("It waited"))
    )
    with busy_threads(api, 1):
        accepted = api.post("/v1/hint", {"deal": 1, "effort": "best", "wait": 25})
        assert api.get(accepted.location + "?wait=25").json["state"] == "queued"
