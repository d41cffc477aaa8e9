"""The SQLite connection, which all threads of a process share under a lock."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final

from worker.errors import (
    NewerFormatError,
    OlderFormatError,
    StoreUnavailableError,
    UnusableStoreError,
)
from worker.stores.format import FORMAT_VERSION

TIMEOUT_SECONDS: Final = 1.0
OLDEST_VERSION: Final = (3, 35)
"""The first version that has RETURNING."""


class Database:
    """With a connection for each thread, SQLite's busy handler would make writers sleep."""

    def __init__(self, path: Path, *, upgrade: bool) -> None:
        self._path = path
        self._may_upgrade = upgrade
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()
        self._last_success = 0.0
        self._damage: str | None = None

    def run(
        self, statement: str, values: Sequence[object] | Mapping[str, object] = ()
    ) -> list[Any]:
        """Run one statement in its own transaction, and return its rows."""
        with self._locked() as connection:
            return connection.execute(statement, values).fetchall()

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        with self._locked() as connection, connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def transaction(self, *, durable: bool = False) -> Iterator[sqlite3.Connection]:
        """Every commit survives a killed process; a `durable` one also survives a power cut."""
        with self._locked() as connection:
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
        """Check that every table can be read and the file can be written.

        It reads only each table's first page. Deeper damage shows once a request has hit it.
        """
        if self._damage:
            raise UnusableStoreError(self._damage)
        with self.transaction() as connection:
            tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            for (table,) in tables.fetchall():
                connection.execute(f"SELECT * FROM {table} LIMIT 1").fetchall()
            connection.execute(f"PRAGMA user_version = {self._version(connection)}")  # A write.

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    @contextmanager
    def _locked(self) -> Iterator[sqlite3.Connection]:
        # A long line of threads is no fault of the store, so wait for as long as the line moves.
        while not self._lock.acquire(timeout=TIMEOUT_SECONDS):
            if time.monotonic() - self._last_success > TIMEOUT_SECONDS:
                raise StoreUnavailableError(f"{self._path} is busy")
        try:
            self._connection = self._connection or self._connect()
            yield self._connection
            self._last_success = time.monotonic()
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise  # A bug of ours, so a retry would not help.
        except (sqlite3.DatabaseError, OSError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_CORRUPT:
                self._damage = f"{self._path} is damaged. Move it aside, and import a backup"
            raise StoreUnavailableError(self._damage or f"{self._path}: {error}") from error
        finally:
            self._lock.release()

    def _connect(self) -> sqlite3.Connection:
        if sqlite3.sqlite_version_info < OLDEST_VERSION:
            raise UnusableStoreError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and the service needs 3.35 or"
                " later. Use another Python, or Redis"
            )
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not self._path.exists():
            self._path.touch(mode=0o600)  # It will hold the daily seed.
        connection = sqlite3.connect(
            self._path, timeout=TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        version = self._version(connection)
        if 0 < version < FORMAT_VERSION and not self._may_upgrade:
            raise OlderFormatError(str(self._path), version)
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA foreign_keys = ON")
        if version < FORMAT_VERSION:
            self._upgrade(connection)

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        """Apply the migrations in one transaction, which is safe to interrupt or to run twice."""
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for version in range(self._version(connection) + 1, FORMAT_VERSION + 1):
                script = Path(__file__).with_name("formats") / f"{version}.sql"
                for statement in script.read_text(encoding="utf-8").split(";\n"):
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _version(self, connection: sqlite3.Connection) -> int:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise NewerFormatError(str(self._path), version, FORMAT_VERSION)
        return int(version)
