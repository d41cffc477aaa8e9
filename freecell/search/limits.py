"""The types that describe a search's effort, its limits and its result."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from freecell.game.cards import Card
from freecell.game.moves import Line
from freecell.game.position import Position, Turn
from freecell.words.language import say
from freecell.words.messages import N_, Message


class Effort(StrEnum):
    """How hard a search tries to shorten the win that it finds."""

    FAST = "fast"  # The first win that is found.
    NORMAL = "normal"  # A short win, in milliseconds.
    BEST = "best"  # The shortest win found within the limit.


class Verdict(StrEnum):
    """Whether a position can be won, as far as a search could tell."""

    SOLVABLE = "solvable"  # A win was found and replayed.
    UNSOLVABLE = "unsolvable"  # A complete search found no win.
    UNKNOWN = "unknown"  # The limit was reached before a win or a proof.


@dataclass(frozen=True, slots=True, kw_only=True)
class Limit:
    """The most time, positions and memory that a search may use.

    With `seconds=None` the result does not depend on the machine's speed, so it is repeatable.
    """

    seconds: float | None = 5.0
    positions: int | None = None
    memory_mb: int = 512

    def __post_init__(self) -> None:
        if self.seconds is not None and not self.seconds > 0:
            raise ValueError(f"Limit.seconds must be above 0, not {self.seconds!r}")
        if self.positions is not None:
            _check_count("positions", self.positions)
        _check_count("memory_mb", self.memory_mb)


def _check_count(name: str, count: object) -> None:
    if not isinstance(count, int) or count < 1:
        raise ValueError(f"Limit.{name} must be a whole number above 0, not {count!r}")


class Trapped(NamedTuple):
    """Why a game is lost: it is proved that no line of play ever sends `card` home."""

    card: Card

    def text(self, lang: str = "en") -> str:
        return say(trapped_message(self), lang)


def trapped_message(trapped: Trapped) -> Message:
    return Message(N_("{card} can never reach its foundation"), {"card": trapped.card})


@dataclass(frozen=True)
class Solution:
    """The result of solving `position`. If it is solvable, `line` is a win that was replayed."""

    position: Position
    verdict: Verdict
    line: Line = ()
    positions: int = 0
    seconds: float = 0.0
    shortest: bool = field(default=False, kw_only=True)  # It is proved that no win is shorter.
    trapped: Trapped | None = field(default=None, kw_only=True)

    @property
    def length(self) -> int | None:
        """The number of moves that the player makes in the win, or None if there is no win."""
        return len(self.line) if self.verdict is Verdict.SOLVABLE else None

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        """The win as a `Turn` for each move, starting after any autoplay in `position`."""
        return tuple(self.position.turns(self.line))
