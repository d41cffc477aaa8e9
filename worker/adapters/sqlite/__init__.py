"""The store in one SQLite file."""

from pathlib import Path
from typing import Final

from worker.adapters.sqlite.database import Database
from worker.adapters.sqlite.deals import SqliteDailies, SqliteSecrets, SqliteStock
from worker.adapters.sqlite.jobs import SqliteJobs
from worker.adapters.sqlite.lines import SqliteLines
from worker.adapters.sqlite.pulse import SqlitePulse
from worker.adapters.sqlite.results import SqliteResults
from worker.jobs import KEPT_SECONDS
from worker.ports import Store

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
        pulse=SqlitePulse(database),
        check=database.check,
        sweep=database.sweep,
        close=database.close,
    )
