"""Keeps disk space free for what matters most: daily results, and then hints."""

import logging
import shutil
import time
from pathlib import Path
from typing import Final

from worker.errors import StoreUnavailableError
from worker.stores.sqlite.database import Database

# Free bytes.
EVICT_BELOW: Final = 32 * 2**20
REFUSE_OTHER_JOBS_BELOW: Final = 16 * 2**20
REFUSE_HINTS_BELOW: Final = 2**20

MIN_AGE_SECONDS: Final = 4
"""A job that ended more recently is never evicted, as its caller may still be reading it."""

MAX_TURNS: Final = 1000
"""How many callers' turns a queue remembers. It forgets those that are least far ahead."""

ROWS_PER_DELETE: Final = 500
"""Few enough that requests can use the database between two deletes."""

log = logging.getLogger(__name__)


class Space:
    def __init__(self, database: Database, folder: Path, retention_seconds: float) -> None:
        self._database = database
        self._folder = folder
        self._retention_seconds = retention_seconds
        self._free_bytes = EVICT_BELOW

    def require(self, *, essential: bool) -> None:
        """Raise unless the last `sweep` found space for a new job."""
        if self._free_bytes < (REFUSE_HINTS_BELOW if essential else REFUSE_OTHER_JOBS_BELOW):
            raise StoreUnavailableError(f"The disk of {self._folder} is too full for new jobs")

    def sweep(self) -> None:
        """Delete expired rows. If the disk is nearly full, evict lines and ended jobs early too."""
        now = time.time()
        far_ahead = now + self._retention_seconds + 3600  # Later means the clock was set back.
        self._database.run(
            "DELETE FROM workers WHERE expires_at NOT BETWEEN ? AND ?", [now, far_ahead]
        )
        self._database.run(
            "DELETE FROM turns WHERE (queue, caller) IN (SELECT queue, caller FROM (SELECT *,"
            " row_number() OVER (PARTITION BY queue ORDER BY turn DESC) AS rank"
            " FROM turns WHERE caller != '') WHERE rank > ?)",
            [MAX_TURNS],
        )
        while self._drop("jobs", now) + self._drop("lines", now):
            time.sleep(0)
        if self._measure() < EVICT_BELOW:
            log.warning("The disk is nearly full, so stored lines and ended jobs are dropped early")
            recent = now + self._retention_seconds - MIN_AGE_SECONDS
            while self._drop("jobs", recent) + self._drop("lines", far_ahead):
                if self._measure() >= EVICT_BELOW:
                    break

    def _drop(self, table: str, expiring_by: float) -> int:
        key = "id" if table == "jobs" else "key"
        oldest = f"SELECT {key} FROM {table} WHERE expires_at <= ? ORDER BY expires_at LIMIT ?"
        statement = f"DELETE FROM {table} WHERE {key} IN ({oldest}) RETURNING 1"
        return len(self._database.run(statement, [expiring_by, ROWS_PER_DELETE]))

    def _measure(self) -> int:
        [(unused,)] = self._database.run(
            "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
        )
        try:
            self._free_bytes = shutil.disk_usage(self._folder).free + int(unused)
        except OSError as error:
            raise StoreUnavailableError(f"{self._folder}: {error.strerror}") from error
        return self._free_bytes
