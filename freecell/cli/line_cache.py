"""Remembers winning lines between runs of the command, so that following its hints always wins.

Only continuations are saved: for each move that an answer shows, the rest of the win under the
position after that move. A position that no earlier answer led to is searched as if there were no
cache, so asking about a new deal gives the same output each time.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Final

from freecell.coach.decisions import split_supermoves
from freecell.coach.lines import LINE_FORMAT, StoredLine
from freecell.coach.thoroughness import HIGHEST_UNPROVED
from freecell.game.position import Position

MAX_BYTES: Final = 8 * 2**20
"""Enough for every position of about 500 whole games."""

_LOCK_WAIT_SECONDS: Final = 5
_DAMAGED: Final = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def cache_path() -> Path:
    """The cache file, in the folder that the XDG base directory specification gives."""
    folder = Path(os.environ.get("XDG_CACHE_HOME", ""))
    if not folder.is_absolute():
        folder = Path(os.path.expanduser("~/.cache"))  # noqa: PTH111 - this one never raises
    return folder / "freecell" / f"lines-{LINE_FORMAT}.sqlite3"


def continuations(
    start: Position, win: StoredLine, count: int, *, single_cards: bool = False
) -> list[tuple[str, StoredLine]]:
    """The key of the position after each of `win`'s first `count` moves, with the rest of `win`.

    With `single_cards`, the positions in the middle of each supermove are included.
    """
    found, line = [], win.steps()
    for played, turn in enumerate(islice(start.turns(line), count), start=1):
        singles = split_supermoves(turn.before, (turn.step,)) if single_cards else ()
        for done, single in enumerate(turn.before.turns(singles[:-1]), start=1):
            rest = singles[done:] + line[played:]
            found.append(
                (single.after.key, StoredLine.of(rest, min(win.thoroughness, HIGHEST_UNPROVED)))
            )
        if not turn.after.won:
            found.append((turn.after.key, win.after(played)))
    return found


class LineCache:
    """Lines in an SQLite file, which concurrent runs may share. The oldest are evicted first.

    A failure never raises. It is passed to `warn`, once, and the cache then acts as if empty.
    """

    def __init__(self, path: Path, warn: Callable[[str], None], max_bytes: int = MAX_BYTES) -> None:
        self._path = path
        self._warn = warn
        self._max_bytes = max_bytes
        self._warned = False

    def load(self, position: Position) -> StoredLine | None:
        """The saved win for `position`, which has no pending autoplay. A wrong one is deleted."""
        with self._reporting_failure(), self._connect() as database:
            row = database.execute(
                "SELECT moves, thoroughness FROM lines WHERE key = ?", [position.key]
            ).fetchone()
            if row is None:
                return None
            line = StoredLine(*row)
            if tuple(map(type, line)) == (str, int) and line.checked_steps(position):
                return line
            database.execute("DELETE FROM lines WHERE key = ?", [position.key])
        return None

    def save(self, lines: Sequence[tuple[str, StoredLine]]) -> None:
        """Merge each (position key, line) into the cache, as `StoredLine.merge` does."""
        with self._reporting_failure(), self._connect() as database:
            # The row id is the age: each write takes the next one. The end of a win is written
            # first, as the player needs its beginning sooner.
            database.executemany(
                "INSERT INTO lines VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE SET"
                " moves = CASE WHEN length(excluded.moves) < length(moves)"
                " THEN excluded.moves ELSE moves END,"
                " thoroughness = max(thoroughness, excluded.thoroughness),"
                " rowid = (SELECT max(rowid) + 1 FROM lines)",
                [(key, *line) for key, line in reversed(lines)],
            )
            deleted = True
            while deleted and _used_bytes(database) > self._max_bytes:
                deleted = (
                    database.execute(
                        "DELETE FROM lines WHERE rowid IN (SELECT rowid FROM lines ORDER BY rowid"
                        " LIMIT (SELECT count(*) / 8 FROM lines))"
                    ).rowcount
                    > 0
                )

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        """Open the cache, creating it if need be. Writes are committed when the block ends."""
        if not self._path.is_absolute():
            raise OSError("there is no home folder; set XDG_CACHE_HOME")
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, timeout=_LOCK_WAIT_SECONDS)) as database:
            database.execute("PRAGMA synchronous = OFF")  # A file that a crash damages is replaced.
            database.execute(
                "CREATE TABLE IF NOT EXISTS lines"
                " (key TEXT PRIMARY KEY, moves TEXT NOT NULL, thoroughness INTEGER NOT NULL)"
            )
            with database:
                yield database

    @contextmanager
    def _reporting_failure(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
                with suppress(OSError):
                    self._path.unlink()
            if not self._warned:
                self._warned = True
                self._warn(getattr(error, "strerror", None) or str(error))


def _used_bytes(database: sqlite3.Connection) -> int:
    """The size of the file, less the space that deleted rows have left for reuse."""
    size: int = database.execute(
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    ).fetchone()[0]
    return size
