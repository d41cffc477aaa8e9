"""`MonitorStore` in SQLite."""

import time
from collections.abc import Mapping

from worker.jobs.record import Lane
from worker.stores.sqlite.database import Database


class SqliteMonitor:
    def __init__(self, database: Database) -> None:
        self._database = database

    def beat(self, worker: str, lane: Lane, valid_seconds: float) -> None:
        self._database.run(
            "REPLACE INTO workers VALUES (?, ?, ?)", [lane, worker, time.time() + valid_seconds]
        )

    def workers(self, lane: Lane) -> list[str]:
        rows = self._database.run(
            "SELECT name FROM workers WHERE lane = ? AND expires_at > ?", [lane, time.time()]
        )
        return [name for (name,) in rows]

    def count(self, batch_id: str, amounts: Mapping[str, float]) -> None:  # noqa: ARG002
        # A transaction that fails has added nothing, so there is no batch to recognise.
        with self._database.transaction() as connection:
            connection.executemany(
                "INSERT INTO counters VALUES (?, ?)"
                " ON CONFLICT DO UPDATE SET amount = amount + excluded.amount",
                amounts.items(),
            )

    def counts(self) -> dict[str, float]:
        return dict(self._database.run("SELECT name, amount FROM counters"))
