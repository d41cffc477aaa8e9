"""`DailyStore` in SQLite."""

import sqlite3
from datetime import date
from typing import Final

from freecell.coach.own_deals import DailyDeal
from freecell.wire.tracks import MAIN_TRACK
from worker.errors import DayChangedError
from worker.stores.format import day_key, decode_daily, encode_daily, read_day_key
from worker.stores.ports import Swapped
from worker.stores.sqlite.database import Database

_OF_DAY: Final = "SELECT deal FROM dailies WHERE day = ?"


class SqliteDailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, day: date, deal: DailyDeal, track: str = MAIN_TRACK) -> DailyDeal:
        key = day_key(day, track)
        with self._database.transaction(durable=True) as db:
            db.execute("INSERT OR IGNORE INTO dailies VALUES (?, ?)", [key, encode_daily(deal)])
            [stored] = db.execute(_OF_DAY, [key]).fetchone()
        return decode_daily(stored)

    def next_change(self, day: date, track: str) -> int:
        [(number,)] = self._database.run(
            "INSERT INTO day_changes (day, asked) VALUES (?, 1)"
            " ON CONFLICT DO UPDATE SET asked = asked + 1 RETURNING asked",
            [day_key(day, track)],
        )
        return int(number)

    def swap(
        self, day: date, old: DailyDeal | None, new: DailyDeal | None, track: str, change: int
    ) -> Swapped:
        key = day_key(day, track)
        with self._database.transaction(durable=True) as db:
            check_unchanged(db, key, old)
            later = "SELECT 1 FROM day_changes WHERE day = ? AND made > ?"
            if db.execute(later, [key, change]).fetchone():
                return Swapped.SUPERSEDED
            if new != old and db.execute("SELECT 1 FROM results WHERE day = ?", [key]).fetchone():
                return Swapped.PLAYED
            db.execute("UPDATE day_changes SET made = ? WHERE day = ?", [change, key])
            db.execute("DELETE FROM dailies WHERE day = ?", [key])
            if new:
                db.execute("INSERT INTO dailies VALUES (?, ?)", [key, encode_daily(new)])
        return Swapped.DONE

    def get(self, day: date, track: str = MAIN_TRACK) -> DailyDeal | None:
        return self.between(day, day, track).get(day)

    def between(self, first: date, last: date, track: str = MAIN_TRACK) -> dict[date, DailyDeal]:
        rows = self._database.run(
            "SELECT day, deal FROM dailies WHERE day BETWEEN ? AND ? ORDER BY day",
            [day_key(first, track), day_key(last, track)],
        )
        return {read_day_key(key)[0]: decode_daily(deal) for key, deal in rows}

    def all_days(self) -> list[tuple[date, str]]:
        keys = self._database.run("SELECT day FROM dailies")
        return sorted((read_day_key(key) for (key,) in keys), key=lambda day: day[::-1])

    def delete(self, day: date, track: str) -> None:
        self._database.run("DELETE FROM dailies WHERE day = ?", [day_key(day, track)])


def check_unchanged(db: sqlite3.Connection, key: str, expected: DailyDeal | None) -> None:
    row = db.execute(_OF_DAY, [key]).fetchone()
    if (row and decode_daily(row[0])) != expected:
        raise DayChangedError(key)
