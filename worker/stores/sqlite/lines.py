"""`LineStore` in SQLite."""

import time

from freecell.coach.lines import StoredLine
from worker.stores.format import line_key
from worker.stores.sqlite.database import Database


class SqliteLines:
    def __init__(self, database: Database, retention_seconds: float) -> None:
        self._database = database
        self._retention_seconds = retention_seconds

    def get(self, key: str) -> StoredLine | None:
        name, now = line_key(key), time.time()
        line, fresh = self._read(name, now)
        if line and not fresh:
            self._database.run(
                "UPDATE lines SET expires_at = ? WHERE key = ?", [self._expiry(now), name]
            )
        return line

    def offer(self, key: str, line: StoredLine) -> StoredLine:
        name, now = line_key(key), time.time()
        stored, fresh = self._read(name, now)
        if stored and fresh and stored.merge(line) == stored:
            return stored
        [row] = self._database.run(
            "INSERT INTO lines VALUES (:key, :moves, :thoroughness, :expiry)"
            " ON CONFLICT DO UPDATE SET expires_at = :expiry,"
            " moves = iif(expires_at <= :now OR length(:moves) < length(moves), :moves, moves),"
            " thoroughness = max(:thoroughness, iif(expires_at <= :now, 0, thoroughness))"
            " RETURNING moves, thoroughness",
            {"key": name, "expiry": self._expiry(now), "now": now, **line._asdict()},
        )
        return StoredLine(*row)

    def discard(self, key: str) -> None:
        self._database.run("DELETE FROM lines WHERE key = ?", [line_key(key)])

    def _read(self, name: bytes, now: float) -> tuple[StoredLine | None, bool]:
        """The line, and whether its expiry is far enough away that it needs no renewal."""
        rows = self._database.run(
            "SELECT moves, thoroughness, expires_at FROM lines WHERE key = ? AND expires_at > ?",
            [name, now],
        )
        if not rows:
            return None, False
        moves, thoroughness, expires_at = rows[0]
        return StoredLine(moves, thoroughness), expires_at >= now + self._retention_seconds

    def _expiry(self, now: float) -> float:
        """A little later than promised, so that most reads need not renew it."""
        return now + self._retention_seconds * 1.05
