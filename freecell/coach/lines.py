"""Stores wins and proved losses between questions, so that each hint continues the previous one.

A *line* is the sequence of moves of a win. Separate searches can find different lines, and a
player who follows the first move of each can go in circles.
"""

from __future__ import annotations

from collections import OrderedDict
from functools import cache
from threading import Lock
from typing import Final, NamedTuple, Protocol

from freecell.coach.thoroughness import PROVED
from freecell.game.cards import DECK, Card
from freecell.game.errors import FreeCellError
from freecell.game.moves import Line, Spot, Step
from freecell.game.position import Position
from freecell.referee.bridge import wins
from freecell.search.limits import Trapped

LINE_FORMAT: Final = 2
"""The version of `StoredLine`'s fields. A persistent store includes it in its keys."""

_LOST: Final = "!"
_NO_CARD: Final = "--"
_STEP_WIDTH: Final = 4
_SPOT_CODES: Final[dict[Card | Spot, str]] = {
    Spot.CELL: "-c",
    Spot.EMPTY_COLUMN: "-e",
    Spot.HOME: "-h",
}
_SPOTS: Final = {code: spot for spot, code in _SPOT_CODES.items()}


class StoredLine(NamedTuple):
    """A line encoded as text, so that a store can compare two lines without knowing the game."""

    moves: str  # Four ASCII characters a move, so the shorter text is the shorter line.
    thoroughness: int  # How hard a shorter line has been searched for; see thoroughness.py.

    @classmethod
    def of(cls, line: Line, thoroughness: int) -> StoredLine:
        return cls("".join(card + _SPOT_CODES.get(onto, onto) for card, onto in line), thoroughness)

    @classmethod
    def of_loss(cls, trapped: Trapped | None) -> StoredLine:
        """A proved loss. Its text is shorter than any win's, and as long as any other loss's."""
        return cls(_LOST + (trapped.card if trapped else _NO_CARD), PROVED)

    @property
    def length(self) -> int:
        return len(self.moves) // _STEP_WIDTH

    @property
    def is_loss(self) -> bool:
        return self.moves.startswith(_LOST)

    @property
    def trapped(self) -> Trapped | None:
        """The trapped card of a loss."""
        code = self.moves.removeprefix(_LOST)
        return Trapped(Card(code)) if code in DECK else None

    def steps(self) -> Line:
        """Decode the moves. Raises `UnreadableError` if the text is damaged."""
        starts = range(0, len(self.moves), _STEP_WIDTH)
        return tuple([_read_step(self.moves[start : start + _STEP_WIDTH]) for start in starts])

    def checked_steps(self, position: Position) -> Line | None:
        """Decode the moves and replay them from `position`. None unless they win."""
        try:
            line = self.steps()
        except FreeCellError:
            return None
        return line if wins(position, line) else None

    def after(self, count: int) -> StoredLine:
        """The rest of the line after its first `count` moves."""
        return StoredLine(self.moves[count * _STEP_WIDTH :], self.thoroughness)

    def merge(self, offered: StoredLine) -> StoredLine:
        """The shorter moves, and the higher thoroughness. A tie keeps ours, so hints are stable."""
        return StoredLine(
            min(self.moves, offered.moves, key=len), max(self.thoroughness, offered.thoroughness)
        )


class LineStore(Protocol):
    """A cache of lines by `Position.key`. It may evict lines that have not been used lately."""

    def get(self, key: str) -> StoredLine | None: ...

    def offer(self, key: str, line: StoredLine) -> StoredLine:
        """Atomically merge `line` into the stored entry, and return the result.

        See `StoredLine.merge`. A stored line only ever gets shorter, so hints cannot go in circles.
        """

    def discard(self, key: str) -> None:
        """Delete a line that turned out to be damaged."""


class MemoryLines:
    """A thread-safe `LineStore` in memory, which keeps the `capacity` most recently used lines."""

    def __init__(self, capacity: int = 10_000) -> None:
        self._capacity = capacity
        self._lines: OrderedDict[str, StoredLine] = OrderedDict()
        self._lock = Lock()

    def get(self, key: str) -> StoredLine | None:
        with self._lock:
            if key in self._lines:
                self._lines.move_to_end(key)
            return self._lines.get(key)

    def offer(self, key: str, line: StoredLine) -> StoredLine:
        with self._lock:
            kept = self._lines[key] = self._lines.pop(key, line).merge(line)
            if len(self._lines) > self._capacity:
                self._lines.popitem(last=False)
            return kept

    def discard(self, key: str) -> None:
        with self._lock:
            self._lines.pop(key, None)


@cache  # Bounded: there are only 52 × 55 valid codes, and an invalid one raises.
def _read_step(code: str) -> Step:
    return Step(Card(code[:2]), _SPOTS.get(code[2:]) or Card(code[2:]))
