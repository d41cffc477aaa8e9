"""Export and import, and the stores that earlier releases wrote.

The files in saved/ stand for users' data: add a folder for a new format, and never change one.
"""

import io
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from freecell import Rules, deal
from freecell.coach import Difficulty
from freecell.coach.own_deals import DailyDeal, OwnDeal
from tests.support.jobs import claim
from tests.support.redis_server import RedisServer
from worker.errors import BackupError, NewerFormatError
from worker.features.results import Results, Win
from worker.jobs.policy import Queue
from worker.shelves import Shelf
from worker.stores.backup import export_store, read_backup
from worker.stores.format import FORMAT_VERSION
from worker.stores.redis import redis_store
from worker.stores.restore import import_backup
from worker.stores.sqlite import sqlite_store

SAVED = Path(__file__).with_name("saved") / "format1"
BACKUP = (SAVED / "export.jsonl").read_bytes()
AS_EXPORTED_NOW = BACKUP.replace(b'"format":1', b'"format":%d' % FORMAT_VERSION)
LINES = BACKUP.splitlines(keepends=True)
DAY = date(2027, 1, 1)


def exported(store):
    file = io.BytesIO()
    export_store(store, file)
    return file.getvalue()


def assert_holds_the_saved_data(store):
    assert exported(store) == AS_EXPORTED_NOW
    assert store.dailies.get(DAY) == DailyDeal(OwnDeal(617, Rules()), Difficulty.HARD, 3, 44, None)
    win = Win("ann", 7000, assisted=False, moves=80)
    again = Results(store, "main").record(DAY, store.dailies.get(DAY), win)
    assert again["accepted"] is False
    assert again["elapsed_ms"] == 61_000
    stats = again["stats"]
    assert stats["players"] == 2
    assert stats["median_ms"] == 120_500
    assert stats["assisted"]["players"] == 1


@pytest.fixture
def saved_store(back_end, tmp_path, request):
    folder = shutil.copytree(
        SAVED.with_name(getattr(request, "param", "format1")), tmp_path / "saved"
    )
    if back_end == "embedded":
        with closing(sqlite_store(folder)) as store:
            yield store
        return
    server = RedisServer(folder, appendonly="no")
    try:
        with closing(redis_store(server.start().url)) as store:
            yield store
    finally:
        server.kill()


def test_a_saved_store_opens_with_all_its_data(saved_store):
    assert_holds_the_saved_data(saved_store)
    assert saved_store.stock.take(Shelf(Rules(), None), reserve=0).number == 617
    assert claim(saved_store.jobs, Queue.BATCH) is None


@pytest.mark.parametrize("saved_store", ["format2"], indirect=True)
def test_a_saved_store_of_format_2_opens_with_its_own_days(saved_store):
    saved = (SAVED.with_name("format2") / "export.jsonl").read_bytes()
    assert exported(saved_store) == saved.replace(b'"format":2', b'"format":%d' % FORMAT_VERSION)
    daily = saved_store.dailies.get(date(2027, 1, 3))
    assert daily.deal.label == "Ours"
    assert daily.deal.position == deal(7, Rules(runs="single"))
    assert [own.start for own in daily.replaced] == [9]


def version_of(folder):
    with closing(sqlite3.connect(folder / "freecell.sqlite3")) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


# It dies as it is about to run the statement that starts with argv[2].
INTERRUPTED = """
import os, pathlib, sqlite3, sys
from worker.stores.sqlite import sqlite_store
def connect(*args, real=sqlite3.connect, **options):
    connection = real(*args, **options)
    connection.set_trace_callback(lambda sql: sql.strip().startswith(sys.argv[2]) and os._exit(9))
    return connection
sqlite3.connect = connect
sqlite_store(pathlib.Path(sys.argv[1])).check()
"""


@pytest.mark.parametrize(
    "statement", ["BEGIN", "DROP TABLE spent", "PRAGMA user_version =", "COMMIT"]
)
def test_an_interrupted_upgrade_loses_nothing_and_the_next_start_ends_it(tmp_path, statement):
    folder = shutil.copytree(SAVED, tmp_path / "saved")
    command = [sys.executable, "-c", INTERRUPTED, folder, statement]
    assert subprocess.run(command, check=False).returncode == 9
    assert version_of(folder) == 1
    with closing(sqlite_store(folder)) as store:
        assert_holds_the_saved_data(store)
    assert version_of(folder) == FORMAT_VERSION


def test_an_upgrade_raises_the_version_in_redis_by_which_older_releases_refuse_it(empty_redis):
    empty_redis.call("SET", "freecell:format", 1)
    with closing(redis_store(empty_redis.url)) as store:
        store.check()
    assert int(empty_redis.call("GET", "freecell:format")) == FORMAT_VERSION


def test_a_full_redis_is_upgraded_and_can_be_exported(tmp_path):
    server = RedisServer(shutil.copytree(SAVED, tmp_path / "saved"), appendonly="no", maxmemory=1)
    try:
        with closing(redis_store(server.start().url)) as store:
            assert exported(store) == AS_EXPORTED_NOW
            assert store.jobs.backlog(Queue.BATCH).depth == 0
    finally:
        server.kill()


def test_a_backup_moves_to_either_back_end_and_may_be_imported_twice(store):
    for _ in range(2):
        import_backup(store, read_backup(LINES))
    assert_holds_the_saved_data(store)


def test_a_backup_that_an_editor_saved_reads_the_same(store):
    resaved = b"\xef\xbb\xbf" + BACKUP.replace(b"\n", b"\r\n") + b"\r\n"
    import_backup(store, read_backup(io.BytesIO(resaved)))
    assert exported(store) == AS_EXPORTED_NOW


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (b"", "not a backup"),
        (b"".join(LINES[1:]), "not a backup"),
        (b"".join(LINES[:-1]), "cut short"),
        (BACKUP[:-9], f"Line {len(LINES)} is not a JSON object"),
        (b"".join(LINES[:4] + LINES[5:]), "lost or added"),
        (BACKUP + BACKUP, "lost or added"),
        (BACKUP.replace(b'"deal":617', b'"deal":0'), "Line 4: A deal number"),
        (BACKUP.replace(b'"deal":617,', b""), "Line 4 lacks the field 'deal'"),
        (BACKUP.replace(b'"hard"', b"[]"), "Line 4"),
        (BACKUP.replace(b"61000", b"6"), "not a whole"),
        (BACKUP.replace(b"2027-01-01", b"2027-13-01"), "Line 4"),
        (BACKUP.decode().encode("utf-16"), "UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_backup_is_refused_whole(damaged, cause):
    with pytest.raises(BackupError, match=cause):
        read_backup(io.BytesIO(damaged))


def test_a_newer_backup_is_refused():
    with pytest.raises(NewerFormatError, match="backup has format version 9"):
        read_backup(io.BytesIO(BACKUP.replace(b'"format":1', b'"format":9')))


def test_an_import_never_changes_a_stored_day(store):
    store.dailies.add(DAY, DailyDeal(OwnDeal(5, Rules()), Difficulty.EASY, 1, 30, 4))
    before = exported(store)
    with pytest.raises(BackupError, match=r"another deal for 2027-01-01.* add --replace"):
        import_backup(store, read_backup(LINES))
    assert exported(store) == before


def test_a_backup_that_does_not_fit_in_memory_is_refused():
    def lines():
        yield LINES[0]
        raise MemoryError

    with pytest.raises(BackupError, match="does not fit in memory"):
        read_backup(lines())
