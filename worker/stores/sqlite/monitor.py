"""`MonitorStore` in SQLite."""

import time
from collections.abc import Mapping

from worker.process.allowances import WINDOW_SECONDS, Spent
from worker.stores.sqlite.database import Database


class SqliteMonitor:
    def __init__(self, database: Database) -> None:
        self._database = database

    def beat(self, worker: str, roll: str, valid_seconds: float) -> None:
        self._database.run(
            "REPLACE INTO workers VALUES (?, ?, ?)", [roll, worker, time.time() + valid_seconds]
        )

    def workers(self, roll: str) -> list[str]:
        rows = self._database.run(
            "SELECT name FROM workers WHERE lane = ? AND expires_at > ?", [roll, time.time()]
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

    def spend(self, points: Mapping[str, int]) -> list[Spent]:
        totals = []
        with self._database.transaction() as connection:
            now = time.time()
            ends_at = now + WINDOW_SECONDS  # A later end means that the clock was set back.
            connection.execute(
                "DELETE FROM spent WHERE ends_at NOT BETWEEN ? AND ?", [now, ends_at]
            )
            for payer, amount in points.items():
                [row] = connection.execute(
                    "INSERT INTO spent VALUES (?, ?, ?) ON CONFLICT DO UPDATE"
                    " SET points = points + excluded.points RETURNING points, ends_at - ?",
                    [payer, amount, ends_at, now],
                )
                totals.append(Spent(*row))
        return totals
