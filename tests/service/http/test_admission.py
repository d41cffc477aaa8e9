"""The work that is accepted is bounded for every queue, every caller and the API's threads."""

import io
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import pytest

from tests.faults.trial import ENDLESS, hopeless
from tests.support.contract import problem
from tests.support.in_process import in_process
from tests.support.processes import PATIENCE, eventually
from worker.jobs import policy
from worker.jobs.policy import Queue
from worker.process.quotas import Quota, Quotas

PUBLIC = {"Authorization": "Bearer page"}
KEYS = {"public_keys": ("page",), "admin_key": "boss", "rate_by_key": 300}


@pytest.fixture
def start(settings, monkeypatch):
    """Starts an API on each back end. Every time slice is over at once, to keep tests quick."""
    monkeypatch.setattr(policy, "FIRST_SLICE_SECONDS", 1e-6)
    monkeypatch.setattr(policy, "SECOND_SLICE_SECONDS", 1e-6)
    with ExitStack() as stack:
        yield lambda **more: stack.enter_context(
            in_process(replace(settings, **more), working=False)
        )


def ask(api, body, address="10.0.0.1", headers=PUBLIC):
    return api.post(
        "/v1/hint", {"wait": 0} | body, headers=headers, environ_base={"REMOTE_ADDR": address}
    )


def long_search(number):
    return ENDLESS | {"time_limit": 120 - number / 1000}


def test_a_full_queue_refuses_new_jobs_but_not_stored_lines(start):
    api = start(queue_limit=1)
    assert ask(api, {"deal": 1}).status_code == 202
    api.run_jobs()
    assert ask(api, {"deal": 2}).status_code == 202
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


def job_at(api, accepted):
    return api.get(accepted.location, headers=PUBLIC).json


def test_a_caller_in_debt_can_still_fetch_and_cancel(start):
    api = start(**KEYS)
    first, *_, last = [ask(api, long_search(number), "127.0.0.1") for number in range(70)]
    problem(last, 429, "rate_limited")
    problem(api.get("/v1/deals/1", headers=PUBLIC), 429, "rate_limited")
    assert job_at(api, first)["state"] == "queued"
    assert api.delete(first.location, headers=PUBLIC).json["state"] == "cancelled"


def test_the_smallest_quota_runs_a_search_through_every_queue(start):
    api = start(rate_by_address=1)
    accepted = ask(api, {"deal": 1})
    api.run_jobs()
    assert job_at(api, accepted)["state"] == "done"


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


def test_queued_searches_stop_when_their_callers_points_run_out(start):
    api = start(rate_by_address=300)
    best = {"effort": "best", "time_limit": 0.01}
    first, shared, own = (ask(api, best | {"deal": deal}) for deal in (1, 2, 3))
    *_, sharing = (ask(api, best | {"deal": deal}, "10.0.0.2") for deal in (4, 5, 2))
    api.runner.run_next(Queue.BATCH)
    api.backend.quotas.charge(Quota("address:10.0.0.1", 300), 2000)
    api.run_jobs()
    assert job_at(api, first)["state"] == "done"
    assert job_at(api, own)["error"]["code"] == "rate_limited"
    assert job_at(api, shared)["error"]["code"] == "rate_limited"
    assert job_at(api, sharing)["state"] == "done"


def test_the_addresses_of_a_public_key_share_no_quota(start):
    api = start(public_keys=("page",), rate_by_address=60, rate_by_key=600)
    for number in range(20):
        padded = {"deal": 1, "history": " " * 99_000}
        statuses = [ask(api, padded, f"10.0.1.{number}").status_code for _ in range(7)]
        assert statuses[0] == 202
        assert statuses[-1] == 429


def test_a_secret_key_is_one_caller_with_the_keys_rate(start):
    api, secret = (
        start(api_keys=("k",), rate_by_address=1, rate_by_key=15),
        {"Authorization": "Bearer k"},
    )
    statuses = [ask(api, {"deal": 1}, f"10.0.0.{n // 2}", secret).status_code for n in range(4)]
    assert statuses == [202, 202, 202, 429]


def test_a_refused_requests_large_body_is_neither_read_nor_charged(start):
    api, body = start(rate_by_address=1), io.BytesIO(b" " * 10**6)
    ask(api, {"deal": 1}, "127.0.0.1")
    before = problem(api.get("/v1/deals/1"), 429, "rate_limited")["retry_after"]
    refusal = api.post("/v1/hint", input_stream=body, content_length=10**6)
    assert problem(refusal, 429, "rate_limited")["retry_after"] <= before
    assert body.tell() == 0


def test_a_newcomers_hard_hint_passes_all_that_another_address_has_queued(start):
    api = start(queue_limit=5, **KEYS)
    bulk = [ask(api, {"deal": number}) for number in range(1, 9)]
    api.run_jobs(Queue.INTERACTIVE, Queue.SECOND_TURN)
    api.runner.run_next(Queue.LAST_TURN)
    honest = ask(api, {"deal": 100}, "10.0.0.2")
    api.run_jobs(Queue.INTERACTIVE, Queue.SECOND_TURN)
    api.runner.run_next(Queue.LAST_TURN)
    assert job_at(api, honest)["state"] == "done"
    assert job_at(api, bulk[1])["state"] == "queued"


def test_a_workers_time_becomes_a_debt_that_outlasts_the_minute(start):
    api, worker = start(rate_by_address=30), start()
    accepted = ask(api, ENDLESS | {"time_limit": 0.5})
    worker.run_jobs()
    ask(api, {"deal": 1})
    api.backend.quotas.sync()
    assert problem(ask(api, long_search(0)), 429, "rate_limited")["retry_after"] > 60
    assert api.get(accepted.location).json["state"] == "done"


def test_keys_cannot_be_guessed_without_limit_on_the_job_routes(start):
    api = start(api_keys=("k",), rate_by_address=1)
    assert [api.get("/v1/jobs/1").status_code for _ in range(2)] == [401, 429]


def test_processes_share_a_quota_once_they_have_synced(store):
    first, second = Quotas(store.monitor), Quotas(store.monitor)
    ann, bob = Quota("ann", 9), Quota("bob", 9)
    for process in (first, second):
        assert process.admit(ann, 4)
        process.sync()
    assert [second.admit(ann, 1), second.admit(ann, 1), second.admit(bob, 9)] == [True, False, True]
    assert 0 < second.seconds_in_debt(ann) <= 60 / 9


def test_a_quota_refills_steadily_up_to_a_minutes_points(store, monkeypatch):
    quotas, ann, now = Quotas(store.monitor), Quota("ann", 60), [1000.0]
    monkeypatch.setattr("worker.process.quotas.time.monotonic", lambda: now[0])
    quotas.charge(ann, 200)
    assert quotas.seconds_in_debt(ann) == 141
    now[0] += 1000
    assert [quotas.admit(ann, 1) for _ in range(61)] == [True] * 60 + [False]


@contextmanager
def waiting_requests(api, count, body):
    """Real requests from one address, which wait for their jobs."""
    with ThreadPoolExecutor(count) as pool:
        asking = [pool.submit(ask, api, body | {"wait": 25}) for _ in range(count)]
        eventually(lambda: api.backend.jobs.threads.total + sum(map(Future.done, asking)) == count)
        try:
            yield asking
        finally:
            eventually(lambda: api.run_jobs() or all(map(Future.done, asking)))


def test_with_the_threads_taken_only_their_holder_is_refused_and_like_any_error(start, caplog):
    caplog.set_level("INFO")
    origin = "https://game.example"
    api = start(threads=4, cors_origins=(origin,))
    with waiting_requests(api, 3, {"deal": 1}):
        refusal = ask(api, {"deal": "not read", "lang": "ru"}, headers={"Origin": origin})
        assert problem(refusal, 503, "queue_full")["title"] == "Сервис недоступен"
        assert refusal.headers["Access-Control-Allow-Origin"] == origin
        assert caplog.records[-1].fields["status"] == 503
        assert ask(api, {"deal": 2}, "10.0.0.2").status_code == 202
        look_up = api.post("/v1/inspect", {"deal": 1}, environ_base={"REMOTE_ADDR": "10.0.0.1"})
        assert look_up.status_code == 200


@pytest.mark.parametrize(("effort", "places"), [("normal", 6), ("best", 2)])
def test_a_caller_gives_up_waiting_threads_when_another_needs_one(start, effort, places):
    api, body = start(threads=8), {"effort": effort, "time_limit": 0.05}
    with waiting_requests(api, places, body | {"deal": 1}) as asking, ThreadPoolExecutor() as pool:
        assert not any(map(Future.done, asking))
        honest = pool.submit(ask, api, body | {"deal": 2, "wait": 25}, "10.0.0.2")
        assert next(as_completed(asking, PATIENCE)).result().status_code == 202
        assert not honest.done()
        eventually(lambda: api.run_jobs() or honest.done())  # Its job may not be queued yet.
        assert honest.result().status_code == 200
