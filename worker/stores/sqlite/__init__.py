"""The store in one SQLite file."""

from pathlib import Path
from typing import Final

from worker.jobs.record import KEPT_SECONDS
from worker.stores.ports import Store
from worker.stores.sqlite.dailies import SqliteDailies
from worker.stores.sqlite.database import Database
from worker.stores.sqlite.jobs import SqliteJobs
from worker.stores.sqlite.lines import SqliteLines
from worker.stores.sqlite.monitor import SqliteMonitor
from worker.stores.sqlite.results import SqliteResults
from worker.stores.sqlite.room import Room
from worker.stores.sqlite.secrets import SqliteSecrets
from worker.stores.sqlite.stock import SqliteStock

FILE_NAME: Final = "freecell.sqlite3"


def sqlite_store(data_dir: Path, kept_seconds: float = KEPT_SECONDS) -> Store:
    database = Database(data_dir / FILE_NAME)
    room = Room(database, data_dir, kept_seconds)

    def check() -> None:
        database.check()
        room.require(essential=True)

    return Store(
        jobs=SqliteJobs(database, room, kept_seconds),
        lines=SqliteLines(database, kept_seconds),
        stock=SqliteStock(database),
        dailies=SqliteDailies(database),
        results=SqliteResults(database),
        secrets=SqliteSecrets(database),
        monitor=SqliteMonitor(database),
        check=check,
        sweep=room.sweep,
        close=database.close,
    )
