"""Tracks, local dates, past days, ranks and streaks, on both back ends and with a set clock."""

import io
import json
from dataclasses import replace
from datetime import date, timedelta
from itertools import permutations
from zoneinfo import ZoneInfo

import pytest
from click.testing import CliRunner

from freecell import Rules, deal, solve, write_moves
from freecell.cli import main
from freecell.wire.games import read_game
from freecell.wire.parts import move_to_play_json
from tests.support.contract import problem
from tests.support.in_process import Clock, in_process
from tests.support.jobs import claim
from worker.errors import SettingError
from worker.process.settings import Settings
from worker.stores.backup import export_store, read_backup
from worker.stores.format import Result
from worker.stores.restore import import_backup
from worker.stores.signing import Secret, secret, sign

TODAY, TOMORROW = "2027-03-01", "2027-03-02"
ADMIN = {"Authorization": "Bearer boss"}
EASY = ["easy"] * 7
TRACKS = {"small": {"rules": {"cells": 2}, "pattern": ["medium"] * 7}, "more": {"pattern": EASY}}


@pytest.fixture
def clock():
    return Clock(f"{TODAY}T12:00:00Z")


@pytest.fixture
def usual(settings):
    daily = {"daily_pattern": tuple(EASY), "daily_seed": "s", "daily_tracks": json.dumps(TRACKS)}
    return replace(settings, admin_key="boss", days_ahead=2, stock_size=0, **daily)


@pytest.fixture
def api(usual, clock):
    with in_process(usual, clock) as started:
        yield started


@pytest.fixture
def local(usual, clock):
    with in_process(replace(usual, daily_local_dates=True), clock) as started:
        yield started


def put(api, day, body, track="main"):
    return api.app.test_client().put(f"/v1/daily/{day}?track={track}", json=body, headers=ADMIN)


def win(api, day=TODAY, track="main", **fields):
    daily = api.get(f"/v1/daily/{day}?track={track}").json
    game = read_game({name: daily[name] for name in ("position", "rules")})
    moves = write_moves(solve(game.position, "fast").turns)
    body = {"player": "ann", "moves": moves, "elapsed_ms": 9000} | fields
    return api.post(f"/v1/daily/{day}/results?track={track}", body)


def deals(api, track):
    days = api.get(f"/v1/daily/calendar?track={track}", headers=ADMIN).json["days"]
    return [day["deal"] for day in days]


def test_each_track_has_its_own_deals_rules_and_results(api):
    main_day, small, more = (
        api.get(f"/v1/daily?track={track}").json for track in ("main", *TRACKS)
    )
    assert api.get("/v1/daily").json == main_day
    assert small["track"] == "small"
    assert small["rules"]["cells"] == 2
    assert small["difficulty"] == "medium"
    assert len({main_day["id"], small["id"], more["id"]}) == 3
    assert win(api, track="small").json["accepted"]
    stats = (api.get(f"/v1/daily/{TODAY}/stats?track={track}").json for track in ("small", "main"))
    assert [each["players"] for each in stats] == [1, 0]
    assert put(api, TODAY, {"deal": 2, "replace": True}).status_code == 200
    problem(put(api, TODAY, {"deal": 2, "replace": True}, "small"), 409, "day_locked")


def test_an_unknown_track_is_a_404_on_every_route(api):
    result = {"player": "ann", "moves": "", "elapsed_ms": 9000}
    for method, path, body in [
        *(("GET", path, None) for path in ("", "/calendar", f"/{TODAY}", f"/{TODAY}/stats")),
        ("PUT", f"/{TOMORROW}", {"deal": 1}),
        ("DELETE", f"/{TOMORROW}", None),
        ("POST", f"/{TODAY}/results", result),
    ]:
        response = api.app.test_client().open(
            f"/v1/daily{path}?track=odd", method=method, json=body, headers=ADMIN
        )
        problem(response, 404, "track_not_found")


def test_the_scheduler_fills_each_track_as_the_command_does_whichever_others_exist(api):
    api.run_chores()
    metrics = api.get("/metrics", headers=ADMIN).text
    for name, track in TRACKS.items():
        arguments = ["daily", "--from", TODAY, "--days", "2", "--seed", "s", "--track", name]
        alone = {"FREECELL_DAILY_TRACKS": json.dumps({name: track})}
        days = json.loads(CliRunner().invoke(main, arguments, env=alone).stdout)["days"]
        assert [day["deal"] for day in days] == deals(api, name)
        assert f'freecell_track_days_ready{{track="{name}"}} 2.0' in metrics


def test_a_removed_track_keeps_its_results_in_the_store_and_in_a_backup(
    api, usual, clock, tmp_path
):
    stats = win(api, track="small").json["stats"]
    backup = io.BytesIO()
    with in_process(replace(usual, daily_tracks="{}"), clock) as without:
        problem(without.get("/v1/daily?track=small"), 404, "track_not_found")
        export_store(without.store, backup)
    with in_process(replace(usual, redis_url=None, data_dir=tmp_path / "new"), clock) as restored:
        import_backup(restored.store, read_backup(backup.getvalue().splitlines()))
        again = win(restored, track="small").json
    assert again["accepted"] is False
    assert again["stats"] == stats


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[]", "must be a JSON object"),
        ('{"main": {}}', "built in"),
        ('{"A/b": {}}', "a track's name"),
        ('{"a": {"cells": 2}}', "Unknown field: a.cells"),
        ('{"a": {"rules": {"cells": 2}, "pattern": ["hard"]}}', "track a: A weekly pattern has 7"),
    ],
)
def test_a_wrong_track_stops_the_start(text, cause):
    with pytest.raises(SettingError, match=f"DAILY_TRACKS: .*{cause}"):
        Settings.from_environment({"FREECELL_DAILY_TRACKS": text})


def test_a_date_opens_when_it_begins_at_utc_plus_14(local, clock):
    clock.set(f"{TODAY}T09:59:59Z")
    local.run_chores()
    problem(local.get(f"/v1/daily/{TOMORROW}"), 404, "daily_not_found")
    assert local.get("/v1/daily?timezone=Pacific/Kiritimati").json["date"] == TODAY
    assert put(local, TOMORROW, {"deal": 1}).status_code == 200
    clock.set(f"{TODAY}T10:00:00Z")
    zones = ("Pacific/Kiritimati", "UTC", "Etc/GMT%2B12")
    dates = [local.get(f"/v1/daily?timezone={zone}").json["date"] for zone in zones]
    assert dates == [TOMORROW, TODAY, "2027-02-28"]
    for day in dates:  # All three are open.
        problem(put(local, day, {"deal": 2}), 409, "day_locked")
        problem(local.delete(f"/v1/daily/{day}", headers=ADMIN), 409, "day_locked")
        held = local.get(f"/v1/daily/{day}").json
        assert put(local, day, {"deal": 2, "replace": True}).json["id"] != held["id"]
        problem(win(local, day, id=held["id"]), 409, "daily_replaced")


def test_a_date_takes_results_until_an_hour_after_it_ends_at_utc_minus_12(local, clock):
    local.get("/v1/daily")
    clock.set(f"{TOMORROW}T12:59:59Z")
    assert win(local).json["accepted"]
    clock.set(f"{TOMORROW}T13:00:00Z")
    problem(win(local, player="bob"), 422, "day_closed")


@pytest.mark.parametrize(
    ("now", "next_at", "hours"),
    [
        ("2027-03-27T23:00:00Z", "2027-03-29T00:00:00+02:00", 23),
        ("2027-10-30T22:00:00Z", "2027-11-01T00:00:00+01:00", 25),
    ],
)
def test_a_players_day_ends_at_their_midnight_across_summer_time(local, clock, now, next_at, hours):
    clock.set(now)
    response = local.get("/v1/daily?timezone=Europe/Berlin")
    assert response.json["timezone"] == "Europe/Berlin"
    assert response.json["next_at"] == next_at
    assert response.cache_control.max_age == hours * 3600


def test_without_local_dates_the_services_zone_counts_for_everybody(usual, clock):
    with in_process(replace(usual, timezone=ZoneInfo("Europe/Moscow")), clock) as api:
        assert api.get("/v1/daily?timezone=Pacific/Kiritimati").json == api.get("/v1/daily").json
        for zone in ("Mars", "../../etc/passwd", "Europe", "a%00"):
            refusal = problem(api.get(f"/v1/daily?timezone={zone}"), 422, "invalid_field")
            assert refusal["field"] == "timezone"


def test_a_past_day_can_be_filled_once(api):
    filled = put(api, "2020-01-01", {"deal": 617})
    assert filled.json == api.get("/v1/daily/2020-01-01").json
    assert put(api, "2020-01-01", {"deal": 617}).json == filled.json
    problem(put(api, "2020-01-01", {"deal": 1, "replace": True}), 409, "day_locked")
    problem(win(api, "2020-01-01"), 422, "day_closed")


def test_the_id_changes_with_the_cards_or_the_rules_only(api):
    days = [{"deal": 1}, {"deal": 1, "label": "a"}, {"deal": 1, "rules": {"runs": "linear"}}]
    first, labelled, stricter = (
        put(api, TODAY, day | {"replace": True}).json["id"] for day in days
    )
    assert first == labelled != stricter
    problem(win(api, id=first), 409, "daily_replaced")
    assert win(api, id=stricter).json["accepted"]


@pytest.mark.parametrize("later", [222, None], ids=["PUT", "DELETE"])
@pytest.mark.parametrize("same_as_before", [False, True])
def test_of_two_changes_the_later_one_stands(usual, clock, later, same_as_before):
    with in_process(usual, clock, working=False) as api:
        if same_as_before:
            put(api, TOMORROW, {"deal": 222, "wait": 0})
            api.run_jobs()
        earlier = put(api, TOMORROW, {"deal": 111, "wait": 0})
        held_up = claim(api.store.jobs)
        if later:
            put(api, TOMORROW, {"deal": later, "wait": 0})
        else:
            api.delete(f"/v1/daily/{TOMORROW}", headers=ADMIN)
        api.run_jobs()
        api.store.jobs.release(held_up)
        api.run_jobs()
        assert api.get(earlier.location).json["error"]["code"] == "superseded"
        assert deals(api, "main") == ([later] if later else [])


def test_a_later_change_that_fails_leaves_the_earlier_one(usual, clock):
    with in_process(usual, clock, working=False) as api:
        put(api, TOMORROW, {"deal": 111, "wait": 0})
        api.get(put(api, TOMORROW, {"deal": 11982, "wait": 0}).location)
        api.run_jobs()
        assert deals(api, "main") == [111]


def test_equal_times_share_a_rank_within_their_group(api):
    def rank(player, seconds, **more):
        return win(api, player=player, elapsed_ms=1000 * seconds, **more).json["rank"]

    assert [rank("a", 20), rank("b", 10), rank("c", 10), rank("d", 30)] == [1, 1, 1, 4]
    assert rank("a", 5) == 3
    assert rank("e", 40, assisted=True) == 1


def test_move_counts_leave_out_automatic_moves(api):
    put(api, TODAY, {"deal": 1, "replace": True})
    empty = api.get(f"/v1/daily/{TODAY}/stats").json
    assert empty["fewest_moves"] is None
    assert empty["assisted"]["median_moves"] is None
    turns = solve(deal(1)).turns
    listed = [move_to_play_json(move) for turn in turns for move in (turn.move, *turn.auto)]
    for player, auto_moves in ("a", "listed"), ("b", "omitted"):
        stats = win(api, player=player, moves=listed, auto_moves=auto_moves).json["stats"]
        assert stats["fewest_moves"] == len(turns)
        assert stats["median_moves"] == len(turns)
    longer = solve(deal(1), "fast").length
    win(api, player="c")
    stats = win(api, player="d").json["stats"]
    assert stats["fewest_moves"] == len(turns)
    assert stats["median_moves"] == (len(turns) + longer) // 2


def test_a_streak_counts_results_from_before_there_were_streaks(api):
    key, today = secret(api.store.secrets, Secret.PLAYER_KEY), date.fromisoformat(TODAY)
    days = [today - timedelta(days=back) for back in (*range(1, 30), 31)]
    api.store.results.add([Result(day, sign(key, f"{day}:ann"), 9000, day.day % 2) for day in days])
    receipts = [win(api), win(api), win(api, player="bob"), win(api, track="more")]
    assert [receipt.json["streak"] for receipt in receipts] == [30, 30, 1, 1]
    stored = [
        result.player
        for track in ("main", "more")
        for result in api.store.results.of_day(today, track)
    ]
    assert len(set(stored)) == 3


def test_a_streak_is_right_in_whatever_order_the_open_dates_are_won(local, clock):
    clock.set(f"{TODAY}T11:00:00Z")
    for order in permutations(["2027-02-28", TODAY, TOMORROW]):
        streaks = [win(local, day, player=str(order)).json["streak"] for day in order]
        assert streaks == [1, 1 if order[-1] == TODAY else 2, 3]


def test_an_own_deal_with_no_rules_takes_its_tracks(api):
    assert put(api, TOMORROW, {"deal": 2}, "small").json["rules"]["cells"] == 2
    assert put(api, TOMORROW, {"deal": 2, "rules": {}}, "small").json["rules"]["cells"] == 4


def test_the_tracks_are_listed_with_the_main_one_first_and_without_the_example(api):
    assert api.get("/v1/daily/tracks").json == {"tracks": ["main", "small", "more"]}


def test_an_own_deal_with_no_rules_takes_the_main_tracks_too(usual, clock):
    with in_process(replace(usual, daily_rules=Rules(cells=5)), clock) as api:
        assert put(api, TOMORROW, {"deal": 2}).json["rules"]["cells"] == 5
