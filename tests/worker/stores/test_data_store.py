"""The contract of the store's other parts, on both back ends."""

import random
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date

import pytest

from freecell import Rules
from freecell.coach import Difficulty
from freecell.coach.daily import RatedDeal
from freecell.coach.lines import StoredLine
from freecell.coach.own_deals import DailyDeal
from freecell.wire.limits import MAX_GAME_MS, MIN_GAME_MS
from tests.support.jobs import add
from worker.bootstrap import open_store
from worker.errors import NewerFormatError
from worker.jobs.policy import Queue
from worker.shelves import Shelf
from worker.stores.format import Result
from worker.stores.redis import redis_store
from worker.stores.sqlite import FILE_NAME, sqlite_store

DAY = date(2027, 3, 1)
SHELF = Shelf(Rules(), Difficulty.HARD)


def rated(number):
    return RatedDeal(number, Rules(take_back=True), Difficulty.HARD, 3, 40)


def test_a_line_gives_way_only_to_a_shorter_one_and_keeps_the_higher_effort(store):
    rng = random.Random(1)
    assert store.lines.get("key") is None
    expected = None
    for longest in range(30, 0, -1):
        offered = StoredLine(
            rng.choice(["AS-h", "2D3C"]) * rng.randint(longest, 30), rng.randrange(9)
        )
        expected = expected.merge(offered) if expected else offered
        assert store.lines.offer("key", offered) == store.lines.get("key") == expected
    assert store.lines.offer("key", StoredLine("", 2**31 - 1)) == ("", 2**31 - 1)
    assert store.lines.get("other") is None
    store.lines.discard("key")
    assert store.lines.get("key") is None


def test_an_unused_line_expires_and_leaves_nothing_behind(settings):
    url = settings.redis_url
    with closing(redis_store(url, 0.05) if url else sqlite_store(settings.data_dir, 0.05)) as store:
        for key in ("a", "b"):
            store.lines.offer(key, StoredLine("AS-h", 5))
        time.sleep(0.1)
        assert store.lines.get("a") is None
        assert store.lines.offer("b", StoredLine("AS-h2S-h", 1)) == ("AS-h2S-h", 1)


@pytest.mark.parametrize("use", ["get", "offer"])
def test_using_a_line_renews_it(settings, store, use):
    url, line = settings.redis_url, StoredLine("AS-h", 1)
    with closing(redis_store(url, 1) if url else sqlite_store(settings.data_dir, 1)) as brief:
        store.check()
        brief.lines.offer("key", line)
    assert (store.lines.get("key") if use == "get" else store.lines.offer("key", line)) == line
    time.sleep(1.1)
    assert store.lines.get("key") == line


def test_sweeping_empties_sqlite_of_what_has_expired(tmp_path):
    with closing(sqlite_store(tmp_path, retention_seconds=0)) as store:
        for number in range(2500):
            store.lines.offer(str(number), StoredLine("AS-h", 1))
        store.jobs.cancel(add(store.jobs))
        store.monitor.heartbeat("gone", Queue.BATCH, 0)
        store.sweep()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        for table in ("lines", "jobs", "tasks", "workers"):
            assert database.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)


def test_a_shelf_deals_each_deal_once_down_to_its_reserve(store):
    assert store.stock.take(SHELF, reserve=0) is None
    store.stock.order(SHELF, 6, 10, 10)
    for number in (1, 2, 3, 4, 5, 5):
        store.stock.add(SHELF, rated(number))
    assert store.stock.sizes() == {SHELF: 5}
    assert store.stock.take(Shelf(Rules(), None), reserve=0) is None
    taken = {store.stock.take(SHELF, reserve=2) for _ in range(3)}
    left = {store.stock.take(SHELF, reserve=2) for _ in range(60)}
    assert len(taken) == 3
    assert len(left) == 2
    assert taken | left == set(map(rated, range(1, 6)))


def test_a_shelf_below_its_reserve_is_dealt_out_and_stays_open(store):
    store.stock.order(SHELF, 1, 10, 10)
    assert store.stock.sizes() == {SHELF: 0}
    store.stock.add(SHELF, rated(1))
    assert [store.stock.take(SHELF, reserve=2) for _ in range(2)] == [rated(1), None]
    assert store.stock.sizes() == {SHELF: 0}


def test_each_draw_uses_up_an_order_and_a_fruitless_one_cancels_the_rest(store):
    for _ in range(3):
        store.stock.order(SHELF, 4, 10, 10)
    assert store.stock.orders() == {SHELF: 10}
    for _ in range(2):
        store.stock.add(SHELF, rated(1))
    assert store.stock.orders() == {SHELF: 8}
    store.stock.add(SHELF, None)
    assert store.stock.orders() == {}


def test_the_shelf_that_was_used_longest_ago_makes_way_for_good(store):
    first, second, third = (SHELF._replace(max_deal=number) for number in (1, 2, 3))
    for shelf in first, second, first, third:
        store.stock.order(shelf, 2, 10, 2)
        store.stock.add(shelf, rated(1))
    store.stock.add(second, rated(2))
    assert store.stock.sizes() == {first: 1, third: 1}
    assert store.stock.orders().keys() == {first, third}
    assert store.stock.take(second, reserve=0) is None


def test_a_days_deal_never_changes_even_in_a_race(store):
    with ThreadPoolExecutor(8) as pool:
        stored = set(
            pool.map(
                lambda number: store.dailies.add(DAY, DailyDeal.of(rated(number))), range(1, 9)
            )
        )
    assert stored == {store.dailies.get(DAY)}


def test_days_come_in_order_with_both_ends(store):
    for number in (9, 2, 11, 1, 10):
        store.dailies.add(date(2027, 1, number), DailyDeal.of(rated(number)))
    found = store.dailies.between(date(2027, 1, 2), date(2027, 1, 10))
    assert list(found.items()) == [(date(2027, 1, n), DailyDeal.of(rated(n))) for n in (2, 9, 10)]
    assert store.dailies.between(DAY, date(2028, 1, 1)) == {}


def test_a_player_has_one_result_a_day_whether_assisted_or_not(store):
    first = Result(DAY, "ann", 60_000, True, 40)
    tomorrow = first._replace(day=date(2027, 3, 2))
    assert store.results.add([first, Result(DAY, "ann", 9000, False), tomorrow]) == [
        None,
        first,
        None,
    ]
    assert list(store.results.of_day(DAY)) == [first]
    assert store.results.tally(DAY, False, [10**6]) == (0, None, [], [0], {})


@pytest.mark.parametrize("players", [1, 2, 3, 1200])
def test_a_tally_agrees_with_a_sorted_list(store, players):
    rng = random.Random(players)
    edges = [MIN_GAME_MS, 65_535, 65_536, 65_537, MAX_GAME_MS]
    times = [rng.choice([rng.choice(edges), rng.randint(5000, 900_000)]) for _ in range(players)]
    results = [Result(DAY, f"p{number}", ms, False, ms % 7) for number, ms in enumerate(times)]
    store.results.add(results)
    times.sort()
    asked = [0, *edges, *rng.choices(times, k=9), MAX_GAME_MS + 1]
    assert store.results.tally(DAY, False, asked) == (
        players,
        times[0],
        [times[(players - 1) // 2], times[players // 2]],
        [sum(ms < limit for ms in times) for limit in asked],
        Counter(ms % 7 for ms in times),
    )
    assert sorted(store.results.of_day(DAY)) == sorted(results)


def test_a_secret_is_made_once(store):
    assert store.secrets.add("seed", "first") == store.secrets.add("seed", "second") == "first"
    assert store.secrets.all() == {"seed": "first"}


def test_a_worker_is_listed_while_its_heartbeat_lasts(store):
    store.monitor.heartbeat("a", Queue.BATCH, 600)
    store.monitor.heartbeat("b", Queue.BATCH, 600)
    store.monitor.heartbeat("b", Queue.BATCH, 0)
    assert store.monitor.workers(Queue.BATCH) == ["a"]
    assert store.monitor.workers(Queue.INTERACTIVE) == []


def test_counters_add_up(store):
    store.monitor.count("one", {"a|/v1/x": 1, "b": 0.25})
    store.monitor.count("two", {"a|/v1/x": 2})
    assert store.monitor.counts() == {"a|/v1/x": 3, "b": 0.25}


def test_redis_counts_a_batch_once_if_it_is_sent_again(empty_redis):
    with closing(redis_store(empty_redis.url)) as store:
        for _ in range(2):
            store.monitor.count("timed out", {"a": 1})
        assert store.monitor.counts() == {"a": 1}


def test_a_newer_format_is_refused_by_every_call(settings, store, request):
    store.check()
    store.close()
    if settings.redis_url:
        request.getfixturevalue("shared_redis").call("SET", "freecell:format", 99)
    else:
        with closing(sqlite3.connect(settings.data_dir / FILE_NAME)) as database:
            database.execute("PRAGMA user_version = 99")
    with closing(open_store(settings)) as newer:
        for call in (
            newer.check,
            newer.secrets.all,
            lambda: newer.dailies.add(DAY, DailyDeal.of(rated(1))),
        ):
            with pytest.raises(NewerFormatError, match=r"format version 99.*up to 4.*Upgrade"):
                call()
