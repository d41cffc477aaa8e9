"""Days that an admin sets and drops, on both back ends."""

import io
import random
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date

import pytest

from freecell import Position, Rules, deal, solve, write_moves
from freecell.game.cards import DECK
from freecell.wire.parts import position_json
from tests.support.contract import assert_fits_exactly, problem
from tests.support.deployment import Deployment
from tests.support.in_process import Clock, in_process
from worker.process.settings import Settings
from worker.stores.backup import export_store, read_backup
from worker.stores.restore import import_backup

TODAY, TOMORROW = "2027-03-01", "2027-03-02"
ADMIN = {"Authorization": "Bearer boss"}
CARDS = random.Random(1).sample(DECK, len(DECK))
OWN = Position([CARDS[index::8] for index in range(8)], rules=Rules(take_back=True))
OWN_DAY = {"position": position_json(OWN), "rules": {"take_back": True}, "label": "<b>№ 7</b>"}


@pytest.fixture
def clock():
    return Clock(f"{TODAY}T12:00:00Z")


@pytest.fixture
def usual(settings):
    return replace(
        settings, admin_key="boss", days_ahead=2, stock_size=0, daily_pattern=("easy",) * 7
    )


@pytest.fixture
def api(usual, clock):
    with in_process(usual, clock) as started:
        yield started


def put(api, day, body, headers=ADMIN):
    return api.app.test_client().put(f"/v1/daily/{day}", json=body, headers=headers)


def drop(api, day, headers=ADMIN):
    return api.app.test_client().delete(f"/v1/daily/{day}", headers=headers)


def win(api, position, player="ann"):
    result = {"player": player, "moves": write_moves(solve(position).turns), "elapsed_ms": 9000}
    return api.post(f"/v1/daily/{TODAY}/results", result)


def calendar(api):
    return api.get("/v1/daily/calendar", headers=ADMIN).json["days"]


def test_a_games_own_position_becomes_a_day_and_is_won(api, clock):
    clock.set("2027-02-28T12:00:00Z")
    api.run_chores()
    day = put(api, TODAY, OWN_DAY).json
    assert day["deal"] is None
    assert day["numbering"] is None
    assert day["label"] == OWN_DAY["label"]
    assert day["position"] == OWN_DAY["position"]
    assert Rules(**day["rules"]) == OWN.rules
    assert 0 <= day["score"] <= 100
    assert_fits_exactly(api.get("/openapi.json").json, "Daily", day)
    problem(api.get(f"/v1/daily/{TODAY}"), 404, "daily_not_found")
    clock.set(f"{TODAY}T00:00:00Z")
    api.run_chores()
    assert api.get("/v1/daily").json == day
    assert win(api, OWN).json["accepted"]


def test_a_dropped_day_is_made_again_under_todays_settings(api, usual, clock):
    assert put(api, TOMORROW, {"deal": 617, "label": 12}).json["label"] == 12
    assert [drop(api, TOMORROW).json["dropped"] for _ in range(2)] == [True, False]
    with in_process(replace(usual, daily_rules=Rules(runs="linear")), clock) as changed:
        changed.run_chores()
    again = calendar(api)[1]
    assert again["rules"]["runs"] == "linear"
    assert again["label"] is None
    assert again["numbering"] == "microsoft"


def test_today_is_replaced_only_if_told_and_only_until_its_first_result(api):
    cached = deal(api.get("/v1/daily").json["deal"])
    problem(put(api, TODAY, {"deal": 2}), 409, "day_locked")
    for day in (OWN_DAY, {"deal": 2}):
        assert put(api, TODAY, day | {"replace": True}).status_code == 200
    for replaced in (cached, OWN):
        problem(win(api, replaced), 409, "daily_replaced")
    assert win(api, deal(3)).status_code == 422
    assert win(api, deal(2)).json["stats"]["players"] == 1
    problem(put(api, TODAY, {"deal": 3, "replace": True}), 409, "day_locked")
    assert put(api, TODAY, {"deal": 2, "replace": True}).json == api.get("/v1/daily").json


@pytest.mark.parametrize(
    ("day", "body", "status", "code"),
    [
        (TODAY, {"deal": 1}, 409, "day_locked"),
        ("9999-12-31", {"deal": 1}, 422, "invalid_field"),
        (TOMORROW, {"deal": 11982}, 422, "no_win_found"),
        (TOMORROW, {}, 422, "deal_or_position"),
        (TOMORROW, {"deal": 1, "label": "x" * 257}, 422, "invalid_field"),
        (TOMORROW, {"deal": 1, "label": True}, 422, "invalid_field"),
        (TOMORROW, {"deal": 1, "history": "1a"}, 422, "unknown_field"),
    ],
)
def test_a_refused_day_changes_nothing(api, day, body, status, code):
    refusal = problem(put(api, day, body | {"lang": "ru"}), status, code)
    assert re.search("[а-я]", refusal["detail"])
    assert calendar(api) == []


def test_only_the_admin_changes_days_and_only_coming_ones_are_dropped(api):
    for response in (put(api, TOMORROW, {"nonsense": 1}, {}), drop(api, TOMORROW, {})):
        problem(response, 401, "admin_key_required")
    for day in (TODAY, "2027-02-28"):
        problem(drop(api, day), 409, "day_locked")


def test_a_job_that_waited_past_midnight_leaves_the_day_alone(usual, clock):
    with in_process(usual, clock, working=False) as api:
        api.run_chores()
        location = put(api, TOMORROW, {"deal": 1, "wait": 0}).location
        clock.set(f"{TOMORROW}T00:00:01Z")
        before = api.get("/v1/daily").json
        api.run_jobs()
        assert api.get(location).json["error"]["code"] == "day_locked"
        assert api.get("/v1/daily").json == before


@pytest.mark.parametrize("day", ["2027-02-01", TODAY, TOMORROW])
def test_of_two_changes_that_wait_the_later_stands(usual, clock, day):
    with in_process(usual, clock, working=False) as api:
        for number in (1, 2):
            assert (
                put(api, day, {"deal": number, "replace": day == TODAY, "wait": 0}).status_code
                == 202
            )
        api.run_jobs()
        assert api.store.dailies.get(date.fromisoformat(day)).deal.start == 2


def test_a_result_that_is_overtaken_by_a_replacement_is_not_counted(api, monkeypatch):
    put(api, TODAY, {"deal": 1, "replace": True})
    record = api.backend.tracks.named("main").results.record

    def replace_first(*result):
        assert put(api, TODAY, {"deal": 2, "replace": True}).status_code == 200
        return record(*result)

    monkeypatch.setattr(api.backend.tracks.named("main").results, "record", replace_first)
    problem(win(api, deal(1)), 409, "daily_replaced")
    assert api.get(f"/v1/daily/{TODAY}/stats").json["players"] == 0


def test_racing_requests_the_scheduler_and_a_first_result_leave_one_whole_day(tmp_path, back_end):
    settings = {"admin_key": "boss", "days_ahead": 30, "daily_pattern": "easy," * 7}
    with Deployment(tmp_path, back_end, **settings) as service, ThreadPoolExecutor(8) as pool:
        first = service.get("/v1/daily").json()
        path, moves = f"/v1/daily/{first['date']}", write_moves(solve(deal(first["deal"])).turns)
        coming = f"/v1/daily/{date.fromordinal(date.fromisoformat(first['date']).toordinal() + 9)}"

        def set_day(path, number):
            body = {"deal": number, "label": number, "replace": True, "wait": 25}
            return service.request("PUT", path, json=body, headers=ADMIN)

        todays = [pool.submit(set_day, path, number) for number in (1, 2, 3)]
        result = service.post(
            f"{path}/results", {"player": "a", "moves": moves, "elapsed_ms": 9000}
        )
        later = [answer.json() for answer in pool.map(set_day, [coming] * 3, (4, 5, 6))]
        stored = [answer.result().json() for answer in todays if answer.result().ok]
        days = service.get("/v1/daily/calendar", headers=ADMIN).json()["days"]
    assert days[0] in ([first] if result.ok else stored)
    assert result.ok != bool(stored)
    assert result.ok or result.json()["code"] == "daily_replaced"
    assert next(day for day in days if coming.endswith(day["date"])) in later


def test_such_days_survive_a_backup(api, clock, tmp_path):
    for day in ({"deal": 1}, OWN_DAY):
        put(api, TODAY, day | {"replace": True})
    export_store(api.store, backup := io.BytesIO())
    with in_process(Settings(data_dir=tmp_path / "other"), clock) as other:
        import_backup(other.store, read_backup(io.BytesIO(backup.getvalue())))
        assert other.get("/v1/daily").json == api.get("/v1/daily").json
        problem(win(other, deal(1)), 409, "daily_replaced")
