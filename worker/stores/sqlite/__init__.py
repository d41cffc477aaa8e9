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
from worker.stores.sqlite.secrets import SqliteSecrets
from worker.stores.sqlite.stock import SqliteStock

FILE_NAME: Final = "freecell.sqlite3"


def sqlite_store(data_dir: Path, kept_seconds: float = KEPT_SECONDS) -> Store:
    database = Database(data_dir / FILE_NAME)
    return Store(
        jobs=SqliteJobs(database, kept_seconds),
        lines=SqliteLines(database, kept_seconds),
        stock=SqliteStock(database),
        dailies=SqliteDailies(database),
        results=SqliteResults(database),
        secrets=SqliteSecrets(database),
        monitor=SqliteMonitor(database),
        check=database.check,
        sweep=database.sweep,
        close=database.close,
    )
