"""`ResultStore` in SQLite.

SQLite counts rows one by one, so ranks and medians come from a Fenwick tree over the
milliseconds: node `n` counts the times in `(n - lowest_bit(n), n]`. Any question reads
at most 28 nodes, however many results there are.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import takewhile
from typing import Final

from freecell.coach.own_deals import DailyDeal
from freecell.wire.limits import MAX_GAME_MS
from freecell.wire.tracks import MAIN_TRACK
from worker.stores.format import Result, Tally, day_key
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
                check_unchanged(
                    connection, day_key(results[0].day, results[0].track), expected_deal
                )
            return [_add(connection, result) for result in results]

    def tally(
        self, day: date, assisted: bool, times_ms: Sequence[int], track: str = MAIN_TRACK
    ) -> Tally:
        group = (day_key(day, track), assisted)
        with self._database.snapshot() as connection:
            tree = _Tree(connection, *group)
            players = tree.up_to(ROOT)
            if not players:
                return Tally(0, None, [], [0] * len(times_ms), {})
            middle = [tree.time_at((players - 1) // 2), tree.time_at(players // 2)]
            faster = [tree.up_to(ms - 1) for ms in times_ms]
            by_moves = connection.execute(
                "SELECT moves, players FROM move_counts WHERE day = ? AND assisted = ? AND players",
                group,
            )
            return Tally(players, tree.time_at(0), middle, faster, dict(by_moves.fetchall()))

    def count_in_a_row(self, players: Sequence[tuple[date, str]], track: str) -> int:
        with self._database.snapshot() as connection:
            found = (_stored(connection, day_key(day, track), player) for day, player in players)
            return len(list(takewhile(bool, found)))

    def get(self, day: date, player: str, track: str) -> Result | None:
        with self._database.snapshot() as connection:
            row = _stored(connection, day_key(day, track), player)
        return Result(day, player, row[0], bool(row[1]), row[2], track) if row else None

    def remove(self, result: Result) -> None:
        with self._database.transaction(durable=True) as connection:
            query = "DELETE FROM results WHERE day = ? AND player = ?"
            if connection.execute(
                query, [day_key(result.day, result.track), result.player]
            ).rowcount:
                _count(connection, result, -1)

    def delete(self, day: date, track: str) -> int:
        key = day_key(day, track)
        with self._database.transaction(durable=True) as connection:
            for table in ("result_counts", "move_counts"):
                connection.execute(f"DELETE FROM {table} WHERE day = ?", [key])
            return connection.execute("DELETE FROM results WHERE day = ?", [key]).rowcount

    def of_day(self, day: date, track: str = MAIN_TRACK) -> Iterator[Result]:
        player = ""
        while rows := self._database.run(
            "SELECT player, elapsed_ms, assisted, moves FROM results WHERE day = ? AND player > ?"
            " ORDER BY player LIMIT ?",
            [day_key(day, track), player, PAGE],
        ):
            for player, elapsed_ms, assisted, moves in rows:
                yield Result(day, player, elapsed_ms, bool(assisted), moves, track)


def _stored(connection: sqlite3.Connection, key: str, player: str) -> sqlite3.Row | None:
    query = "SELECT elapsed_ms, assisted, moves FROM results WHERE day = ? AND player = ?"
    row: sqlite3.Row | None = connection.execute(query, [key, player]).fetchone()
    return row


def _add(connection: sqlite3.Connection, result: Result) -> Result | None:
    day, player, elapsed_ms, assisted, moves, track = result
    key = day_key(day, track)
    if earlier := _stored(connection, key, player):
        return result._replace(elapsed_ms=earlier[0], assisted=bool(earlier[1]), moves=earlier[2])
    connection.execute(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?)", [key, player, elapsed_ms, assisted, moves]
    )
    _count(connection, result, 1)
    return None


def _count(connection: sqlite3.Connection, result: Result, players: int) -> None:
    """Add a result to the day's counts, or take it away if `players` is -1."""
    group = day_key(result.day, result.track), result.assisted
    _Tree(connection, *group).add(result.elapsed_ms, players)
    if result.moves is not None:
        connection.execute(
            "INSERT INTO move_counts VALUES (?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET players = players + excluded.players",
            [*group, result.moves, players],
        )


class _Tree:
    def __init__(self, connection: sqlite3.Connection, key: str, assisted: bool) -> None:
        self._connection = connection
        self._name = (key, assisted)
        self._read: dict[int, int] = {}

    def add(self, time_ms: int, players: int) -> None:
        nodes = [time_ms]
        while nodes[-1] < ROOT:
            nodes.append(nodes[-1] + (nodes[-1] & -nodes[-1]))
        self._connection.executemany(
            "INSERT INTO result_counts VALUES (?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET players = players + excluded.players",
            [(*self._name, node, players) for node in nodes],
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
