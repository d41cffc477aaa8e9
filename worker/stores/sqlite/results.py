"""`ResultStore` in SQLite.

SQLite counts rows one by one, so ranks and medians come from a Fenwick tree over the
milliseconds: node `n` counts the times in `(n - lowest_bit(n), n]`. Any question reads
at most 28 nodes, however many results there are.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Final

from freecell.coach.own_deals import DailyDeal
from freecell.wire.limits import MAX_GAME_MS
from worker.stores.format import Result, Tally
from worker.stores.sqlite.dailies import check_unchanged
from worker.stores.sqlite.database import Database

ROOT: Final = 1 << MAX_GAME_MS.bit_length()
PAGE: Final = 1000


class SqliteResults:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(
        self, results: Sequence[Result], expected_deal: DailyDeal | None = None
    ) -> list[Result | None]:
        with self._database.transaction(durable=True) as connection:
            if expected_deal:
                check_unchanged(connection, results[0].day, expected_deal)
            return [_add(connection, result) for result in results]

    def tally(self, day: date, assisted: bool, times_ms: Sequence[int]) -> Tally:
        with self._database.snapshot() as connection:
            tree = _Tree(connection, day, assisted)
            players = tree.up_to(ROOT)
            if not players:
                return Tally(0, None, [], [0] * len(times_ms))
            middle = [tree.time_at((players - 1) // 2), tree.time_at(players // 2)]
            return Tally(players, tree.time_at(0), middle, [tree.up_to(ms - 1) for ms in times_ms])

    def of_day(self, day: date) -> Iterator[Result]:
        player = ""
        while rows := self._database.run(
            "SELECT player, elapsed_ms, assisted FROM results WHERE day = ? AND player > ?"
            " ORDER BY player LIMIT ?",
            [day.isoformat(), player, PAGE],
        ):
            for player, elapsed_ms, assisted in rows:
                yield Result(day, player, elapsed_ms, bool(assisted))


def _add(connection: sqlite3.Connection, result: Result) -> Result | None:
    day = result.day.isoformat()
    earlier = connection.execute(
        "SELECT elapsed_ms, assisted FROM results WHERE day = ? AND player = ?",
        [day, result.player],
    ).fetchone()
    if earlier:
        return result._replace(elapsed_ms=earlier[0], assisted=bool(earlier[1]))
    connection.execute("INSERT INTO results VALUES (?, ?, ?, ?)", [day, *result[1:]])
    _Tree(connection, result.day, result.assisted).add(result.elapsed_ms)
    return None


class _Tree:
    def __init__(self, connection: sqlite3.Connection, day: date, assisted: bool) -> None:
        self._connection = connection
        self._name = (day.isoformat(), assisted)
        self._read: dict[int, int] = {}

    def add(self, time_ms: int) -> None:
        nodes = [time_ms]
        while nodes[-1] < ROOT:
            nodes.append(nodes[-1] + (nodes[-1] & -nodes[-1]))
        self._connection.executemany(
            "INSERT INTO result_counts VALUES (?, ?, ?, 1)"
            " ON CONFLICT DO UPDATE SET players = players + 1",
            [(*self._name, node) for node in nodes],
        )

    def up_to(self, time_ms: int) -> int:
        """How many results took at most that long."""
        players = 0
        node = time_ms
        while node > 0:
            players += self._players(node)
            node &= node - 1
        return players

    def time_at(self, rank: int) -> int:
        """The time of the result with `rank` others before it."""
        below = 0
        for bit in reversed(range(ROOT.bit_length())):
            players = self._players(below + (1 << bit))
            if players <= rank:
                rank -= players
                below += 1 << bit
        return below + 1

    def _players(self, node: int) -> int:
        if node not in self._read:
            row = self._connection.execute(
                "SELECT players FROM result_counts WHERE day = ? AND assisted = ? AND node = ?",
                [*self._name, node],
            ).fetchone()
            self._read[node] = row[0] if row else 0
        return self._read[node]
