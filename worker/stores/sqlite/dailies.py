"""`DailyStore` in SQLite."""

import sqlite3
from datetime import date
from typing import Final

from freecell.coach.own_deals import DailyDeal
from worker.errors import DayChangedError
from worker.stores.format import decode_daily, encode_daily
from worker.stores.sqlite.database import Database

_OF_DAY: Final = "SELECT deal FROM dailies WHERE day = ?"


class SqliteDailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, day: date, deal: DailyDeal) -> DailyDeal:
        with self._database.transaction(durable=True) as connection:
            connection.execute(
                "INSERT OR IGNORE INTO dailies VALUES (?, ?)", [day.isoformat(), encode_daily(deal)]
            )
            [stored] = connection.execute(_OF_DAY, [day.isoformat()]).fetchone()
        return decode_daily(stored)

    def swap(self, day: date, old: DailyDeal | None, new: DailyDeal | None) -> bool:
        name = day.isoformat()
        with self._database.transaction(durable=True) as connection:
            check_unchanged(connection, day, old)
            if connection.execute("SELECT 1 FROM results WHERE day = ? LIMIT 1", [name]).fetchone():
                return False
            connection.execute("DELETE FROM dailies WHERE day = ?", [name])
            if new:
                connection.execute("INSERT INTO dailies VALUES (?, ?)", [name, encode_daily(new)])
        return True

    def get(self, day: date) -> DailyDeal | None:
        return self.between(day, day).get(day)

    def between(self, first: date, last: date) -> dict[date, DailyDeal]:
        rows = self._database.run(
            "SELECT day, deal FROM dailies WHERE day BETWEEN ? AND ? ORDER BY day",
            [first.isoformat(), last.isoformat()],
        )
        return {date.fromisoformat(day): decode_daily(deal) for day, deal in rows}


def check_unchanged(connection: sqlite3.Connection, day: date, expected: DailyDeal | None) -> None:
    row = connection.execute(_OF_DAY, [day.isoformat()]).fetchone()
    if (row and decode_daily(row[0])) != expected:
        raise DayChangedError(day)
