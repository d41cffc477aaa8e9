"""The store in one SQLite file."""

from pathlib import Path
from typing import Final

from worker.jobs.records import RETENTION_SECONDS
from worker.stores.ports import Store
from worker.stores.sqlite.dailies import SqliteDailies
from worker.stores.sqlite.database import Database
from worker.stores.sqlite.jobs import SqliteJobs
from worker.stores.sqlite.lines import SqliteLines
from worker.stores.sqlite.monitor import SqliteMonitor
from worker.stores.sqlite.results import SqliteResults
from worker.stores.sqlite.secrets import SqliteSecrets
from worker.stores.sqlite.space import Space
from worker.stores.sqlite.stock import SqliteStock

FILE_NAME: Final = "freecell.sqlite3"


def sqlite_store(
    data_dir: Path, retention_seconds: float = RETENTION_SECONDS, *, upgrade: bool = True
) -> Store:
    database = Database(data_dir / FILE_NAME, upgrade=upgrade)
    space = Space(database, data_dir, retention_seconds)

    def check() -> None:
        database.check()
        space.require(essential=True)

    return Store(
        jobs=SqliteJobs(database, space, retention_seconds),
        lines=SqliteLines(database, retention_seconds),
        stock=SqliteStock(database),
        dailies=SqliteDailies(database),
        results=SqliteResults(database),
        secrets=SqliteSecrets(database),
        monitor=SqliteMonitor(database),
        check=check,
        sweep=space.sweep,
        close=database.close,
    )
