"""Keeps room on the disk for what matters most: results first, and then hints."""

import logging
import shutil
import time
from pathlib import Path
from typing import Final

from worker.errors import StoreUnavailableError
from worker.stores.sqlite.database import Database

CROWDED_BYTES: Final = 32 * 2**20
FULL_FOR_OTHER_JOBS_BYTES: Final = 16 * 2**20
FULL_FOR_HINTS_BYTES: Final = 2**20
SPARED_SECONDS: Final = 4
"""A job that has just ended may have a caller waiting."""

DROPPED_AT_ONCE: Final = 500
"""Few enough that requests get their turn between two rounds."""

log = logging.getLogger(__name__)


class Room:
    def __init__(self, database: Database, folder: Path, kept_seconds: float) -> None:
        self._database = database
        self._folder = folder
        self._kept_seconds = kept_seconds
        self._free_bytes = CROWDED_BYTES

    def require(self, *, essential: bool) -> None:
        """By the last `sweep`."""
        if self._free_bytes < (FULL_FOR_HINTS_BYTES if essential else FULL_FOR_OTHER_JOBS_BYTES):
            raise StoreUnavailableError(f"The disk of {self._folder} is too full for new jobs")

    def sweep(self) -> None:
        now = time.time()
        far_ahead = now + self._kept_seconds + 3600  # Only if the clock was set back.
        self._database.run(
            "DELETE FROM workers WHERE expires_at NOT BETWEEN ? AND ?", [now, far_ahead]
        )
        while self._drop("jobs", now) + self._drop("lines", now):
            time.sleep(0)
        if self._measure() < CROWDED_BYTES:
            log.warning("The disk is nearly full, so stored lines and ended jobs are dropped early")
            recent = now + self._kept_seconds - SPARED_SECONDS
            while self._drop("jobs", recent) + self._drop("lines", far_ahead):
                if self._measure() >= CROWDED_BYTES:
                    break

    def _drop(self, table: str, expiring_by: float) -> int:
        key = "id" if table == "jobs" else "key"
        oldest = f"SELECT {key} FROM {table} WHERE expires_at <= ? ORDER BY expires_at LIMIT ?"
        statement = f"DELETE FROM {table} WHERE {key} IN ({oldest}) RETURNING 1"
        return len(self._database.run(statement, [expiring_by, DROPPED_AT_ONCE]))

    def _measure(self) -> int:
        [(unused,)] = self._database.run(
            "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
        )
        try:
            self._free_bytes = shutil.disk_usage(self._folder).free + int(unused)
        except OSError as error:
            raise StoreUnavailableError(f"{self._folder}: {error.strerror}") from error
        return self._free_bytes
