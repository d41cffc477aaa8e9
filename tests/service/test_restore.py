"""A backup is restored over a store that was emptied, or is in use, on both back ends."""

import io
import shutil
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from freecell import deal, solve, write_moves
from tests.support.contract import problem
from tests.support.in_process import Clock, in_process
from worker.errors import BackupError
from worker.stores.backup import export_store, read_backup
from worker.stores.restore import restore_backup

NOW = datetime.now(UTC)
TODAY, YESTERDAY = NOW.date(), NOW.date() - timedelta(days=1)


@pytest.fixture
def start(settings):
    usual = replace(
        settings, admin_key="boss", days_ahead=2, stock_size=0, daily_pattern=("easy",) * 7
    )
    return lambda day=TODAY, **more: in_process(replace(usual, **more), Clock(f"{day}T12:00:00Z"))


@pytest.fixture
def wipe(settings, request):
    if settings.redis_url:
        redis = request.getfixturevalue("empty_redis")
        return lambda: redis.call("FLUSHALL")
    return lambda: shutil.rmtree(settings.data_dir)


def win(api, player, seconds, number=None):
    day = api.get("/v1/daily").json
    moves = write_moves(solve(deal(number or day["deal"])).turns)
    body = {"player": player, "moves": moves, "elapsed_ms": seconds * 1000}
    return api.post(f"/v1/daily/{day['date']}/results", body)


def back_up(api):
    export_store(api.store, file := io.BytesIO())
    return read_backup(file.getvalue().splitlines())


def play_two_days_and_back_up(start, **settings):
    with start(YESTERDAY, **settings) as api:
        api.run_chores()
        win(api, "ann", 50)
    with start(**settings) as api:
        win(api, "ann", 60)
        win(api, "bob", 40)
        return back_up(api), api.get("/v1/daily").json


def test_after_a_loss_the_backups_deals_ranks_and_streaks_are_back(start, wipe):
    backup, day = play_two_days_and_back_up(start)
    wipe()
    with start() as api:
        api.run_chores()
        interim = api.get("/v1/daily").json["deal"]
        assert win(api, "ann", 10).json["streak"] == 1
        win(api, "cid", 20)
        assert [restore_backup(api.store, backup) for _ in range(2)] == [2, 0]
    with start() as api:
        assert api.get("/v1/daily").json == day
        problem(win(api, "cid", 20, interim), 409, "daily_replaced")
        assert win(api, "cid", 50).json["rank"] == 2
        again = win(api, "ann", 10).json
        assert again["elapsed_ms"] == 60_000
        assert again["rank"] == 3
        assert again["streak"] == 2


def test_with_a_seed_that_is_set_the_results_since_the_loss_are_kept(start, wipe):
    backup, _ = play_two_days_and_back_up(start, daily_seed="ours")
    wipe()
    with start(daily_seed="ours") as api:
        win(api, "ann", 10)  # Her second win of the day.
        win(api, "cid", 50)
        assert restore_backup(api.store, backup) == 1
        kept, first = win(api, "cid", 5).json, win(api, "ann", 5).json
    assert kept["accepted"] is False
    assert kept["rank"] == 2
    assert first["rank"] == 3
    assert first["streak"] == 2
    assert first["stats"]["players"] == 3
    assert first["stats"]["best_ms"] == 40_000
    assert sum(bar["players"] for bar in first["stats"]["histogram"]) == 3


def test_over_a_store_in_use_only_the_results_of_another_deal_go(start):
    play_two_days_and_back_up(start)
    tomorrow = TODAY + timedelta(days=1)
    with start() as api:
        api.run_chores()
        backup = back_up(api)
        win(api, "cid", 50)
        admin = {"Authorization": "Bearer boss"}
        api.app.test_client().put(f"/v1/daily/{tomorrow}", json={"deal": 1}, headers=admin)
    with start(tomorrow) as api:
        win(api, "cid", 30)
        assert restore_backup(api.store, backup) == 1
        assert api.get("/v1/daily").json["deal"] == backup.dailies[tomorrow, "main"].deal.start
        assert api.get(f"/v1/daily/{TODAY}/stats").json["players"] == 3
        assert win(api, "cid", 30).json["streak"] == 2


def test_another_stores_backup_does_not_drop_the_results_of_earlier_days(start, wipe):
    backup, _ = play_two_days_and_back_up(start)
    wipe()
    with start(TODAY - timedelta(days=10)) as api:
        win(api, "ann", 10)
        with pytest.raises(BackupError, match="of another store"):
            restore_backup(api.store, backup)
        assert win(api, "ann", 20).json["elapsed_ms"] == 10_000
