"""One connection, which a process's threads take in turns."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

from worker.errors import NewerFormatError, StoreUnavailableError
from worker.stores.format import FORMAT_VERSION

PATIENCE_SECONDS: Final = 1.0
SWEPT_AT_ONCE: Final = 2000
"""Few enough that requests get their turn between two rounds of sweeping."""


class Database:
    """A lock hands the connection on at once; with one each, SQLite would sleep and retry."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()

    def run(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        """The rows of one statement, which is its own transaction."""
        with self._turn() as connection:
            return connection.execute(statement, values).fetchall()

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        with self._turn() as connection, connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def transaction(self, *, durable: bool = False) -> Iterator[sqlite3.Connection]:
        """Every commit survives a killed process; a `durable` one also survives a power cut."""
        with self._turn() as connection:
            if durable:
                connection.execute("PRAGMA synchronous = FULL")
            try:
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    yield connection
            finally:
                if durable:
                    connection.execute("PRAGMA synchronous = NORMAL")

    def check(self) -> None:
        self.run("SELECT 1 FROM secrets LIMIT 1")

    def sweep(self) -> None:
        now = time.time()
        self.run("DELETE FROM workers WHERE expires_at <= ?", [now])
        for table, key in (("jobs", "id"), ("lines", "key")):
            expired = f"SELECT {key} FROM {table} WHERE expires_at <= ? LIMIT {SWEPT_AT_ONCE}"
            while self.run(f"DELETE FROM {table} WHERE {key} IN ({expired}) RETURNING 1", [now]):
                time.sleep(0)

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    @contextmanager
    def _turn(self) -> Iterator[sqlite3.Connection]:
        if not self._lock.acquire(timeout=PATIENCE_SECONDS):
            raise StoreUnavailableError(f"{self._path} is busy")
        try:
            self._connection = self._connection or self._connect()
            yield self._connection
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise  # Our own mistake, which no retry mends.
        except (sqlite3.DatabaseError, OSError) as error:
            raise StoreUnavailableError(f"{self._path}: {error}") from error
        finally:
            self._lock.release()

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not self._path.exists():
            self._path.touch(mode=0o600)  # It will hold the daily seed.
        connection = sqlite3.connect(
            self._path, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise NewerFormatError(str(self._path), version, FORMAT_VERSION)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        if version < FORMAT_VERSION:
            schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
            connection.executescript(
                f"BEGIN IMMEDIATE;\n{schema}\nPRAGMA user_version = {FORMAT_VERSION}; COMMIT;"
            )
