"""What a move of a win works towards. The kernel's stages.pxd decides it."""

from dataclasses import dataclass
from enum import StrEnum

from freecell.game.cards import Card


class GoalKind(StrEnum):
    SENDS_HOME = "sends_home"  # `card` reaches its foundation.
    EMPTIES_COLUMN = "empties_column"  # The column that has `card` at its base becomes empty.
    WINS_GAME = "wins_game"  # `card` is one of the kings that go home last.


@dataclass(frozen=True, slots=True)
class Goal:
    """A gain that comes `moves_ahead` moves later; 0 means with this move and its autoplay."""

    kind: GoalKind
    card: Card
    moves_ahead: int
