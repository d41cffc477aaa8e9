"""Where wins and proved losses are kept between questions, so that one hint continues another."""

from __future__ import annotations

from collections import OrderedDict
from functools import cache
from threading import Lock
from typing import Final, NamedTuple, Protocol

from freecell.game.cards import Card
from freecell.game.moves import Line, Spot, Step

LINE_FORMAT: Final = 1
"""The version of `StoredLine`'s fields. A store that outlives a release puts it in its keys."""

LOST: Final = "!"
"""In place of the moves, for a position that is proved to have no win."""

_STEP_WIDTH: Final = 4
_SPOT_CODES: Final[dict[Card | Spot, str]] = {
    Spot.CELL: "-c",
    Spot.EMPTY_COLUMN: "-e",
    Spot.HOME: "-h",
}
_SPOTS: Final = {code: spot for spot, code in _SPOT_CODES.items()}


class StoredLine(NamedTuple):
    """A line in a form that a store can compare without knowing the game."""

    moves: str  # Four ASCII characters a move, so the shorter text is the shorter line.
    effort: int  # The hardest that anybody has looked for a shorter one; higher is harder.

    @classmethod
    def of(cls, line: Line, effort: int) -> StoredLine:
        return cls("".join(card + _SPOT_CODES.get(onto, onto) for card, onto in line), effort)

    def steps(self) -> Line:
        """Raises `UnreadableError` if the text is damaged."""
        starts = range(0, len(self.moves), _STEP_WIDTH)
        return tuple([_read_step(self.moves[start : start + _STEP_WIDTH]) for start in starts])

    def after(self, count: int) -> StoredLine:
        """What is left once `count` moves are played."""
        return StoredLine(self.moves[count * _STEP_WIDTH :], self.effort)

    def merge(self, offered: StoredLine) -> StoredLine:
        """What a store holds after `offered`. At equal length the hint must not change."""
        return StoredLine(min(self.moves, offered.moves, key=len), max(self.effort, offered.effort))


class LineStore(Protocol):
    """Lines by `Position.key`. It may forget one that has gone unused."""

    def get(self, key: str) -> StoredLine | None: ...

    def offer(self, key: str, line: StoredLine) -> StoredLine:
        """In one atomic step, store the `StoredLine.merge` of what is there and `line`.

        Returns what is now stored. As lines only ever get shorter, hints cannot go in circles.
        """

    def discard(self, key: str) -> None:
        """Forget a line that turned out to be damaged."""


class MemoryLines:
    """The `capacity` lines that were used last, in this process. Threads may share it."""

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


@cache  # There are only 52 × 55 steps, and a failure is not cached.
def _read_step(code: str) -> Step:
    return Step(Card(code[:2]), _SPOTS.get(code[2:]) or Card(code[2:]))
