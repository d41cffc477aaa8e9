"""What a search is asked, and what it answers."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from freecell.game.moves import Line
from freecell.game.position import Position, Turn


class Effort(StrEnum):
    FAST = "fast"  # The first win.
    NORMAL = "normal"  # A short win, in milliseconds.
    BEST = "best"  # The shortest win found within the limit.


class Verdict(StrEnum):
    SOLVABLE = "solvable"  # A win was found and replayed.
    UNSOLVABLE = "unsolvable"  # Every reachable position was searched.
    UNKNOWN = "unknown"  # The limit came first.


@dataclass(frozen=True, slots=True, kw_only=True)
class Limit:
    """A search's budget. Without `seconds`, the same question always gets the same answer."""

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


@dataclass(frozen=True)
class Solution:
    """A verdict on `position`. With a win, `line` has been replayed through the rules."""

    position: Position
    verdict: Verdict
    line: Line = ()
    positions: int = 0
    seconds: float = 0.0
    shortest: bool = field(default=False, kw_only=True)  # Proved: no win has fewer moves.

    @property
    def length(self) -> int | None:
        """The player's moves in the win; None without one."""
        return len(self.line) if self.verdict is Verdict.SOLVABLE else None

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        """The win move by move, starting after the autoplay due in `position`."""
        return tuple(self.position.turns(self.line))
