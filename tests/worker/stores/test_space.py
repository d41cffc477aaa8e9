"""A store that is short of space evicts what can be computed again, and refuses results last."""

import secrets
import shutil
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import pytest

from freecell.coach.lines import StoredLine
from freecell.wire.jobs import State
from tests.support.jobs import add, admission, claim
from worker.errors import StoreUnavailableError
from worker.stores.format import Result
from worker.stores.redis import redis_store
from worker.stores.redis import space as redis_space
from worker.stores.sqlite import space as sqlite_space

DAY = date(2027, 1, 1)


@pytest.fixture
def fill_to(settings, request, monkeypatch):
    """Fills the store to a fraction of Redis's `maxmemory`, or its equivalent on disk."""
    monkeypatch.setattr(
        redis_space, "MIN_AGE_FRACTIONS", (-1,)
    )  # Nothing is too recent to be dropped.
    monkeypatch.setattr(sqlite_space, "MIN_AGE_SECONDS", -1)
    if not settings.redis_url:
        yield lambda share: monkeypatch.setattr(
            shutil, "disk_usage", lambda _: SimpleNamespace(free=int(max(0.96 - share, 0) * 2**27))
        )
        return
    redis = request.getfixturevalue("empty_redis")
    redis.call("SETRANGE", "ballast", 20_000_000, "x")
    yield lambda share: redis.call(
        "CONFIG", "SET", "maxmemory", int(redis.call("INFO")["used_memory"] / share)
    )
    redis.call("CONFIG", "SET", "maxmemory", 0)


def test_lines_and_ended_jobs_go_first_and_nothing_else_ever(store, fill_to):
    ended, running, queued = (add(store.jobs, essential=False) for _ in range(3))
    store.jobs.finish(claim(store.jobs), State.DONE, {})
    claim(store.jobs)
    store.lines.offer("key", StoredLine("AS-h", 1))
    store.results.add([Result(DAY, "ann", 9000, False)])
    fill_to(0.5)
    store.sweep()
    assert store.jobs.get(ended)
    fill_to(0.8)
    store.sweep()
    assert store.jobs.get(ended) is store.lines.get("key") is None
    assert [store.jobs.get(job_id).state for job_id in (running, queued)] == ["running", "queued"]
    assert len(list(store.results.of_day(DAY))) == 1


def test_other_jobs_are_refused_before_hints_and_hints_before_results(store, fill_to):
    fill_to(0.9)
    store.sweep()
    with pytest.raises(StoreUnavailableError, match="new jobs"):
        add(store.jobs, essential=False)
    add(store.jobs)
    store.check()
    fill_to(0.97)
    store.sweep()
    for refused in (store.check, lambda: add(store.jobs)):
        with pytest.raises(StoreUnavailableError, match="new jobs"):
            refused()
    assert store.results.add([Result(DAY, "ann", 9000, False)]) == [None]


def test_a_full_redis_ends_the_jobs_that_it_has_and_makes_space_for_a_result(
    empty_redis, monkeypatch
):
    monkeypatch.setattr(redis_space, "MIN_AGE_FRACTIONS", (-1,))
    with closing(redis_store(empty_redis.url)) as store:
        job_id = add(store.jobs)
        for number in range(40):
            store.lines.offer(str(number), StoredLine(secrets.token_hex(50_000), 1))
        try:
            empty_redis.call("CONFIG", "SET", "maxmemory", 4_000_000)
            assert store.jobs.move(claim(store.jobs), admission())
            held = claim(store.jobs)
            assert store.jobs.renew(held, 60)
            assert store.jobs.finish(held, State.DONE, {}) == 0
            assert store.jobs.get(job_id).state is State.DONE
            assert store.results.add([Result(DAY, "ann", 9000, False)]) == [None]
        finally:
            empty_redis.call("CONFIG", "SET", "maxmemory", 0)
