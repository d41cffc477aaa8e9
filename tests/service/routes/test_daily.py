"""The daily deal, its results and the stock, on both back ends and with a clock that we set."""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from itertools import product
from zoneinfo import ZoneInfo

import pytest

from freecell import Autoplay, Limit, Rules, Runs, deal, draw
from freecell.notation import replay, write_moves
from freecell.search import solver
from freecell.search.solver import solve
from tests.support.contract import problem
from tests.support.in_process import Clock, in_process
from tests.support.jobs import claim
from worker.features import stock
from worker.jobs.policy import Queue
from worker.jobs.records import JobSpec
from worker.shelves import Shelf
from worker.stores.backup import export_store

MONDAY = "2027-03-01"
ADMIN = {"Authorization": "Bearer boss"}
EASY_WEEK = ("easy",) * 7


@pytest.fixture
def clock():
    return Clock(f"{MONDAY}T12:00:00Z")


@pytest.fixture
def usual(settings):
    return replace(settings, admin_key="boss", days_ahead=3, stock_size=0, daily_pattern=EASY_WEEK)


@pytest.fixture
def api(usual, clock):
    with in_process(usual, clock) as started:
        yield started


@pytest.fixture
def win(api):
    """Posts a win of Monday's deal."""
    moves = write_moves(solve(deal(api.get("/v1/daily").json["deal"])).turns)

    def post(player, elapsed_ms=60_000, **fields):
        body = {"player": player, "moves": moves, "elapsed_ms": elapsed_ms} | fields
        return api.post(f"/v1/daily/{MONDAY}/results", body)

    post.moves = moves
    return post


def calendar(api):
    return api.get("/v1/daily/calendar?days=366", headers=ADMIN).json["days"]


def test_the_scheduler_keeps_the_days_ahead_by_the_weekly_pattern(usual, clock):
    pattern = ("easy", "medium", "hard", "medium", "easy", "easy", "easy")
    with in_process(replace(usual, daily_pattern=pattern), clock) as api:
        for _ in range(2):  # As from two schedulers.
            api.backend.schedule()
        assert api.store.jobs.backlog(Queue.CHORES).depth == 3
        api.run_jobs(Queue.CHORES)
        assert [day["difficulty"] for day in calendar(api)] == ["easy", "medium", "hard"]
        clock.set("2027-03-02T00:00:00Z")
        assert "freecell_daily_days_ready 2" in api.get("/metrics").text
        api.run_chores()
        assert [day["date"][-1] for day in calendar(api)] == ["2", "3", "4"]
        api.backend.schedule()
        assert api.store.jobs.backlog(Queue.CHORES).depth == 0


def test_stored_days_survive_a_restart_with_other_settings(usual, clock):
    with in_process(usual, clock) as api:
        api.run_chores()
        before = calendar(api)
    changed = replace(usual, daily_seed="new", daily_rules=Rules(take_back=True), days_ahead=4)
    with in_process(changed, clock) as api:
        api.run_chores()
        *kept, added = calendar(api)
    assert kept == before
    assert added["rules"]["take_back"]


def test_the_deals_follow_from_the_seed_alone(usual, clock, tmp_path):
    def deals(name, seed):
        own = replace(usual, redis_url=None, data_dir=tmp_path / name, daily_seed=seed)
        with in_process(own, clock) as api:
            api.run_chores()
            assert ("daily_seed" in api.store.secrets.all()) == (seed is None)
            return [day["deal"] for day in calendar(api)]

    assert deals("a", "seed") == deals("b", "seed")
    assert deals("c", None) != deals("d", None)


def test_the_first_requests_have_a_missed_day_made_and_agree(api):
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: api.get("/v1/daily").json, range(4))
    assert others == [first] * 3 == [api.get(f"/v1/daily/{MONDAY}").json] * 3
    assert solve(deal(first["deal"])).verdict == "solvable"
    assert first["par"] > 0


def test_the_future_and_a_past_that_had_no_deal_are_404(api, clock):
    api.run_chores()
    for path in ("2027-03-02", "2027-03-02/stats", "2027-02-28"):
        problem(api.get(f"/v1/daily/{path}"), 404, "daily_not_found")
    clock.set("2027-03-09T00:00:00Z")
    assert api.get("/v1/daily/2027-03-02").json["date"] == "2027-03-02"
    problem(api.get("/v1/daily/2027-03-08"), 404, "daily_not_found")


@pytest.mark.parametrize(
    ("zone", "now", "next_at", "seconds"),
    [
        ("UTC", "2027-03-01T23:59:58.5Z", "2027-03-02T00:00:00+00:00", 1),
        ("Pacific/Kiritimati", "2027-03-01T10:00:00Z", "2027-03-03T00:00:00+14:00", 86_400),
        ("Etc/GMT+12", "2027-03-01T11:00:00Z", "2027-03-01T00:00:00-12:00", 3600),
        ("Europe/Berlin", "2027-03-27T23:00:00Z", "2027-03-29T00:00:00+02:00", 23 * 3600),
        ("America/Havana", "2027-03-14T04:00:00Z", "2027-03-14T01:00:00-04:00", 3600),
    ],
)
def test_the_day_and_its_cache_end_at_the_zones_midnight(usual, zone, now, next_at, seconds):
    clock = Clock(now)
    with in_process(replace(usual, timezone=ZoneInfo(zone)), clock) as api:
        today = api.get("/v1/daily")
        assert today.json["timezone"] == zone
        assert today.json["next_at"] == next_at
        assert today.headers["Cache-Control"] == f"public, max-age={seconds}"
        clock.set(next_at)
        assert today.expires == clock()
        tomorrow = api.get("/v1/daily").json
    assert (date.fromisoformat(tomorrow["date"]) - date.fromisoformat(today.json["date"])).days == 1


def test_statistics_for_no_player_and_for_one(api, win):
    empty = api.get(f"/v1/daily/{MONDAY}/stats").json
    assert empty["players"] == 0
    assert empty["median_ms"] is None
    assert empty["best_ms"] is None
    assert {bar["players"] for bar in empty["histogram"]} == {0}
    stats = win("ann", 60_000).json["stats"]
    assert stats["players"] == 1
    assert stats["median_ms"] == 60_000
    assert stats["best_ms"] == 60_000
    assert stats["faster_than_percent"] is None
    assert [bar["from_ms"] for bar in stats["histogram"] if bar["players"]] == [60_000]


def test_a_player_is_compared_with_the_others_in_their_group(win):
    for number, elapsed_ms in enumerate([5000, 100_000, 86_400_000]):
        win(f"p{number}", elapsed_ms)
    assert win("helped", 6000, assisted=True).json["stats"]["faster_than_percent"] is None
    stats = win("ann", 100_000).json["stats"]
    assert stats["players"] == 4
    assert stats["median_ms"] == 100_000
    assert stats["best_ms"] == 5000
    assert stats["faster_than_percent"] == 33.3
    assert sum(bar["players"] for bar in stats["histogram"]) == 4
    assert stats["assisted"]["players"] == 1
    assert stats["assisted"]["best_ms"] == 6000


def test_a_first_win_counts_once_even_when_retries_race(api, win):
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: win("Ann Lee", 90_000).json, range(6)))
    assert sum(answer["accepted"] for answer in answers) == 1
    later = win("Ann Lee", 9000, assisted=True).json
    assert later["accepted"] is False
    assert later["elapsed_ms"] == 90_000
    assert later["stats"]["players"] == 1
    export_store(api.store, everything := io.BytesIO())
    assert b'"result"' in everything.getvalue()
    assert b"Ann Lee" not in everything.getvalue()


def test_only_a_plausible_win_counts(api, win):
    problem(win("a", moves=win.moves.rpartition(" ")[0]), 422, "not_a_win")
    assert problem(win("a", moves="ab"), 422, "empty_source")["index"] == 0
    for response in (win("a", 4999), win("a", 86_400_001), win(""), win("a" * 257), win(7)):
        problem(response, 422, "invalid_field")
    assert api.get(f"/v1/daily/{MONDAY}/stats").json["players"] == 0


def test_a_game_played_without_autoplay_counts_too(api, win):
    start = deal(api.get("/v1/daily").json["deal"], Rules(autoplay="off"))
    moves = write_moves(solve(start).turns)
    assert replay(start, moves).position.won
    assert win("ann", moves=moves, auto_moves="listed").json["accepted"]


def test_results_are_taken_for_an_hour_after_midnight(win, clock):
    clock.set("2027-03-02T00:59:59Z")
    assert win("ann").json["stats"]["date"] == MONDAY
    clock.set("2027-03-02T01:00:00Z")
    problem(win("bob"), 422, "day_closed")


def test_the_grace_can_cover_a_player_who_was_offline(usual, clock, win):
    with in_process(replace(usual, daily_grace_hours=48), clock) as patient:

        def send(player):
            body = {"player": player, "moves": win.moves, "elapsed_ms": 60_000}
            return patient.post(f"/v1/daily/{MONDAY}/results", body)

        assert patient.get("/v1/daily").json["closes_at"] == "2027-03-04T00:00:00+00:00"
        clock.set("2027-03-03T23:59:59Z")
        assert send("ann").json["accepted"]
        clock.set("2027-03-04T00:00:00Z")
        assert problem(send("bob"), 422, "day_closed")["grace_minutes"] == 48 * 60


@pytest.mark.parametrize("zone", ["__init__/x", "Europe", "tzdata.zi", "a/" * 31, "a%00", "../x"])
def test_a_name_that_is_no_time_zone_is_refused(api, zone):
    assert (
        problem(api.get(f"/v1/daily?timezone={zone}"), 422, "invalid_field")["field"] == "timezone"
    )


def test_the_query_that_a_fetch_adds_to_avoid_a_cache_is_ignored(api):
    assert api.get("/v1/daily?_=1&_=2").json == api.get("/v1/daily").json
    assert api.post("/v1/inspect?_=1", {"deal": 1}).status_code == 200


def test_a_result_that_counts_gets_its_receipt_after_the_day_has_closed(win, clock):
    win("ann", 90_000)
    win("bob", 60_000)
    clock.set("2027-04-02T00:00:00Z")
    receipt = win("ann").json
    assert receipt["accepted"] is False
    assert receipt["rank"] == 2


def test_a_stocked_deal_needs_no_worker_however_many_ask(usual, monkeypatch):
    monkeypatch.setattr(stock, "DEFAULT_SHELVES", stock.DEFAULT_SHELVES[1:2])
    with in_process(replace(usual, stock_size=20, days_ahead=0), working=False) as api:
        while sum(api.store.stock.sizes().values()) < 20:
            api.run_chores()
        answers = [api.get("/v1/deals/random?difficulty=easy&wait=0").json for _ in range(40)]
        assert {answer["difficulty"] for answer in answers} == {"easy"}
        assert solve(deal(answers[-1]["deal"])).verdict == "solvable"


def test_a_small_stock_never_deals_one_deal_for_ever(usual, monkeypatch):
    monkeypatch.setattr(stock, "DEFAULT_SHELVES", stock.DEFAULT_SHELVES[:1])
    with in_process(replace(usual, stock_size=1, days_ahead=0), working=False) as api:
        dealt = set()
        for _ in range(3):
            api.run_chores()
            dealt.add(api.get("/v1/deals/random?wait=0").json["deal"])
        assert len(dealt) == 3


def test_other_shelves_are_refilled_a_few_at_a_time_and_never_before_the_classic_ones(usual):
    with in_process(replace(usual, stock_size=100, days_ahead=0), working=False) as api:
        for autoplay, runs in product(Autoplay, Runs):
            shelf = Shelf(Rules(cells=5, autoplay=autoplay, runs=runs), None)
            api.store.stock.order(shelf, 4, 100, 500)
        for _ in range(3):
            api.backend.schedule()
        tasks = iter(lambda: claim(api.store.jobs, Queue.CHORES), None)
        is_classic = [JobSpec.decode(task.spec).payload.shelf.rules == Rules() for task in tasks]
        assert is_classic == [True] * 20 + [False] * stock.OTHER_JOBS_PER_ROUND


def test_a_new_shelf_takes_the_place_of_one_that_nobody_uses(usual, monkeypatch):
    monkeypatch.setattr(stock, "MAX_SHELVES", 1)
    monkeypatch.setattr(stock, "DEFAULT_SHELVES", ())
    with in_process(replace(usual, stock_size=1)) as api:
        for cells in (5, 6):
            assert api.get(f"/v1/deals/random?cells={cells}&wait=25").status_code == 200
        assert [shelf.rules.cells for shelf in api.store.stock.sizes()] == [6]


def test_a_shelf_costs_only_a_few_draws_for_each_request(usual, monkeypatch):
    draws, only_deal = [], draw(max_deal=1)
    monkeypatch.setattr(stock, "DEFAULT_SHELVES", ())
    monkeypatch.setattr(stock, "draw", lambda *_, **__: draws.append(1) or only_deal)
    with in_process(replace(usual, stock_size=100, days_ahead=0), working=False) as api:
        api.get("/v1/deals/random?max_deal=32000&wait=0")
        api.run_jobs()
        for _ in range(10):
            api.run_chores()
    assert len(draws) == 1 + stock.DRAWS_PER_REQUEST


def test_maintenance_jobs_keep_to_the_cap_on_memory(usual, monkeypatch):
    caps = set()
    real = solver.open_search

    def open_search(rules, effort, limit, *more, **named):
        caps.add(limit.memory_mb)
        return real(rules, effort, limit, *more, **named)

    monkeypatch.setattr(solver, "open_search", open_search)
    monkeypatch.setattr(stock, "DEFAULT_SHELVES", stock.DEFAULT_SHELVES[:1])
    with in_process(replace(usual, stock_size=1, days_ahead=1, memory_mb=7), working=False) as api:
        api.run_chores()
    assert caps == {7}


def test_a_new_kind_of_deal_is_a_job_once_and_is_then_kept_in_stock(usual, monkeypatch):
    monkeypatch.setattr(stock, "DEFAULT_SHELVES", ())
    path = "/v1/deals/random?game=eight_off&wait=0"
    with in_process(replace(usual, stock_size=3, days_ahead=0), working=False) as api:
        location = api.get(path).location
        api.run_jobs()
        assert api.get(location).json["result"]["rules"]["game"] == "eight_off"
        for _ in range(3):
            api.run_chores()
        assert list(api.store.stock.sizes().values()) == [3]
        assert len({api.get(path).json["deal"] for _ in range(3)}) == 3


def test_random_deals_never_enter_the_queue_of_hints(usual):
    with in_process(usual, working=False) as api:
        for _ in range(10):
            assert api.get("/v1/deals/random?cells=1&wait=0").status_code == 202
        depths = [
            api.store.jobs.backlog(queue).depth for queue in (Queue.INTERACTIVE, Queue.SECOND_TURN)
        ]
        assert depths == [0, 10]


def test_each_set_of_rules_has_a_shelf_of_its_own(usual, monkeypatch):
    monkeypatch.setattr(stock, "DEFAULT_SHELVES", ())
    queries = [{}, {"runs": "single"}, {"autoplay": "all"}, {"game": "forecell", "runs": "cells"}]
    with in_process(replace(usual, stock_size=2, days_ahead=0), working=False) as api:
        for query in queries:
            assert api.get("/v1/deals/random", query_string=query | {"wait": 0}).status_code == 202
            api.run_jobs()
            api.run_chores()
        for query in queries:
            stocked = api.get("/v1/deals/random", query_string=query | {"wait": 0}).json
            assert Rules(**stocked["rules"]) == Rules(**query)


def test_a_day_is_made_and_won_under_any_rules(usual, clock):
    rules = Rules("forecell", autoplay="two_ahead", runs="single")
    with in_process(replace(usual, daily_rules=rules, daily_pattern=None), clock) as api:
        daily = api.get("/v1/daily").json
        assert Rules(**daily["rules"]) == rules
        moves = write_moves(solve(deal(daily["deal"], rules)).turns)
        result = {"player": "ann", "moves": moves, "elapsed_ms": 9000}
        assert api.post(f"/v1/daily/{MONDAY}/results", result).json["accepted"]


def test_a_deal_that_is_not_found_in_time_is_an_error_and_opens_no_shelf(usual, monkeypatch):
    monkeypatch.setattr(stock, "DRAW_LIMIT", Limit(positions=1))
    with in_process(replace(usual, stock_size=3)) as api:
        problem(api.get("/v1/deals/random?game=bakers_game&cells=0&wait=25"), 422, "no_deal_found")
        assert api.store.stock.sizes() == {}


def test_an_unchecked_deal_is_any_of_the_first_million(api):
    numbers = {api.get("/v1/deals/random?solvable=false").json["deal"] for _ in range(20)}
    assert len(numbers) > 10
    assert all(1 <= number <= 999_999 for number in numbers)


def test_before_the_stock_is_filled_each_request_gets_a_deal_of_its_own(usual):
    with in_process(replace(usual, stock_size=100)) as api:
        assert len({api.get("/v1/deals/random?wait=25").json["deal"] for _ in range(3)}) == 3
