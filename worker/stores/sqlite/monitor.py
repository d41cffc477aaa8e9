"""`MonitorStore` in SQLite."""

import time
from collections.abc import Mapping

from worker.stores.sqlite.database import Database


class SqliteMonitor:
    def __init__(self, database: Database) -> None:
        self._database = database

    def heartbeat(self, worker: str, group: str, valid_seconds: float) -> None:
        self._database.run(
            "REPLACE INTO workers VALUES (?, ?, ?)", [group, worker, time.time() + valid_seconds]
        )

    def workers(self, group: str) -> list[str]:
        rows = self._database.run(
            "SELECT name FROM workers WHERE lane = ? AND expires_at > ?", [group, time.time()]
        )
        return [name for (name,) in rows]

    def count(self, batch_id: str, amounts: Mapping[str, float]) -> None:  # noqa: ARG002
        # A failed transaction adds nothing, so a repeated batch needs no check.
        with self._database.transaction() as connection:
            connection.executemany(
                "INSERT INTO counters VALUES (?, ?)"
                " ON CONFLICT DO UPDATE SET amount = amount + excluded.amount",
                amounts.items(),
            )

    def counts(self) -> dict[str, float]:
        return dict(self._database.run("SELECT name, amount FROM counters"))

    def charge(self, seconds: Mapping[str, float]) -> list[float]:
        with self._database.transaction() as connection:
            now = time.time()
            # A charge in the future means that the clock was set back.
            connection.execute(
                "DELETE FROM quotas WHERE ? NOT BETWEEN charged_at AND full_at", [now]
            )
            return [
                connection.execute(
                    "INSERT INTO quotas VALUES (:bucket, :now, :now + :seconds)"
                    " ON CONFLICT DO UPDATE SET charged_at = :now, full_at = full_at + :seconds"
                    " RETURNING full_at - :now",
                    {"bucket": bucket, "now": now, "seconds": amount},
                ).fetchall()[0][0]
                for bucket, amount in seconds.items()
            ]
