"""Export and import, and the stores that earlier releases wrote.

The files in saved/ stand for users' data: add a folder for a new format, and never change one.
"""

import io
import shutil
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from freecell import Rules
from freecell.coach import Difficulty
from freecell.coach.daily import RatedDeal
from tests.support.redis_server import RedisServer
from worker.errors import BackupError, NewerFormatError
from worker.jobs.record import Lane
from worker.stores.backup import export_store, import_store
from worker.stores.format import Shelf
from worker.stores.redis import redis_store
from worker.stores.sqlite import sqlite_store
from worker.tasks.results import Results

SAVED = Path(__file__).with_name("saved") / "format1"
BACKUP = (SAVED / "export.jsonl").read_bytes()
LINES = BACKUP.splitlines(keepends=True)
DAY = date(2027, 1, 1)


def exported(store):
    file = io.BytesIO()
    export_store(store, file)
    return file.getvalue()


def assert_holds_the_saved_data(store):
    assert exported(store) == BACKUP
    assert store.dailies.get(DAY) == RatedDeal(617, Rules(), Difficulty.HARD, 3, 44)
    again = Results(store).record(DAY, "ann", 7000, assisted=False)
    assert (again["accepted"], again["elapsed_ms"]) == (False, 61_000)
    stats = again["stats"]
    assert (stats["players"], stats["median_ms"], stats["assisted"]["players"]) == (2, 120_500, 1)


@pytest.fixture
def saved_store(back_end, tmp_path):
    folder = shutil.copytree(SAVED, tmp_path / "saved")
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
    assert saved_store.jobs.claim(Lane.BATCH, 60).order.payload["deal"] == 1


def test_a_backup_moves_to_either_back_end_and_may_be_imported_twice(store):
    for _ in range(2):
        assert import_store(store, LINES) == {"secret": 2, "daily": 2, "result": 3}
    assert_holds_the_saved_data(store)


def test_a_backup_that_an_editor_saved_reads_the_same(store):
    resaved = b"\xef\xbb\xbf" + BACKUP.replace(b"\n", b"\r\n") + b"\r\n"
    import_store(store, io.BytesIO(resaved))
    assert exported(store) == BACKUP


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
def test_a_damaged_backup_is_refused_whole(tmp_path, damaged, cause):
    with closing(sqlite_store(tmp_path)) as store:
        empty = exported(store)
        with pytest.raises(BackupError, match=cause):
            import_store(store, io.BytesIO(damaged))
        assert exported(store) == empty


def test_a_newer_backup_is_refused(store):
    with pytest.raises(NewerFormatError, match="backup has format version 2"):
        import_store(store, io.BytesIO(BACKUP.replace(b'"format":1', b'"format":2')))


def test_an_import_never_changes_a_stored_day(store):
    store.dailies.add(DAY, RatedDeal(5, Rules(), Difficulty.EASY, 1, 30))
    before = exported(store)
    with pytest.raises(BackupError, match="another deal for 2027-01-01"):
        import_store(store, LINES)
    assert exported(store) == before
