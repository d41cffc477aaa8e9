"""All that a job leaves in the store goes away again."""

import sqlite3
from contextlib import closing

import pytest

from tests.faults.trial import ENDLESS, SHORT_LEASE
from tests.support.processes import eventually
from worker.jobs.policy import Queue
from worker.jobs.records import RETENTION_SECONDS
from worker.stores.sqlite import FILE_NAME

pytestmark = pytest.mark.slow

DEALS = 30


def leave_traces(trial, first_deal):
    """Jobs that end in every way: awaited, fetched later, never fetched, and cancelled."""
    blocker = trial.start(ENDLESS)
    for number in range(first_deal + 1, first_deal + DEALS, 3):
        assert trial.retry("POST", "/v1/rescue", json={"deal": number, "effort": "fast"}).ok
        trial.ended(trial.accept({"deal": number + 1, "effort": "fast"}, "hint"))
        unfetched = trial.accept({"deal": number + 2, "effort": "fast"})
        trial.cancel(trial.accept(ENDLESS))
    trial.cancel(blocker)
    eventually(lambda: trial.record(unfetched).state.ended)
    eventually(lambda: blocker in {line["job"] for line in trial.log("Job stopped")})


def test_in_redis_everything_expires_but_a_fixed_set_of_keys(deploy):
    trial = deploy("redis")
    redis = trial.service.redis
    leave_traces(trial, 100)

    def lives():
        return {key.decode(): redis.call("TTL", key) for key in redis.call("KEYS", "*")}

    def for_ever():
        return {key for key, seconds in lives().items() if seconds == -1}

    fixed = {f"freecell:{name}" for name in ("format", "counters", "secrets", "clocks")}
    fixed |= {f"freecell:turns:{queue}" for queue in Queue}  # Each holds a bounded number.
    fixed |= {f"freecell:workers:{queue}{suffix}" for queue in Queue for suffix in ("", ":served")}
    eventually(lambda: for_ever() <= fixed, f"the end of {for_ever() - fixed}")
    assert len(lives()) > DEALS
    assert max(lives().values()) <= RETENTION_SECONDS


def test_jobs_cancelled_while_no_worker_runs_do_not_pile_up_messages(deploy):
    trial = deploy("redis", workers=[], queue_limit=3, **SHORT_LEASE)

    def messages():
        return trial.service.redis.call("LLEN", "freecell.batch")

    eventually(lambda: trial.cancel(trial.accept(ENDLESS)) and messages() > 3, "some messages")
    eventually(lambda: messages() <= 3, "the purge")


def test_sqlite_drops_what_has_expired_and_uses_its_space_again(deploy):
    trial = deploy("embedded", **SHORT_LEASE)
    path = trial.service.settings["data_dir"] / FILE_NAME
    with closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as database:

        def number(query):
            return database.execute(query).fetchall()[0][0]

        def rows():
            return number("SELECT (SELECT count(*) FROM jobs) + (SELECT count(*) FROM lines)")

        pages = [number("PRAGMA page_count")]
        for first_deal in (100, 200, 300):
            leave_traces(trial, first_deal)
            assert rows() > DEALS
            for table in ("jobs", "lines"):  # Two hours pass.
                database.execute(
                    f"UPDATE {table} SET expires_at = expires_at - {2 * RETENTION_SECONDS}"
                )
            eventually(lambda: rows() == 0, "the sweep")
            pages.append(number("PRAGMA page_count"))

    assert pages[3] - pages[1] < (pages[1] - pages[0]) / 2
