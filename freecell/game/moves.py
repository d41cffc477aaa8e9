"""Places on the table, and two ways to describe a move.

A `Move` names its source and target, as a client plays it. A `Step` names only cards, and is the
form that the solver returns and the stores keep.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final, NamedTuple, TypeAlias

from freecell.game.cards import SUITS, Card, Suit
from freecell.game.options import MAX_CELLS, MAX_COLUMNS
from freecell.words.messages import N_, Message, Noun


@dataclass(frozen=True, slots=True)
class Column(Noun):
    index: int

    def __words__(self, **_: bool) -> Message:
        return Message(N_("column {number}"), {"number": self.index + 1})


@dataclass(frozen=True, slots=True)
class Cell(Noun):
    index: int

    def __words__(self, **_: bool) -> Message:
        return Message(N_("cell {number}"), {"number": self.index + 1})


@dataclass(frozen=True, slots=True)
class Foundation(Noun):
    suit: Suit

    def __words__(self, **_: bool) -> Message:
        return Message(N_("the {suit} foundation"), {"suit": self.suit.sign})


Place: TypeAlias = Column | Cell | Foundation

COLUMNS: Final = tuple(Column(index) for index in range(MAX_COLUMNS))
CELLS: Final = tuple(Cell(index) for index in range(MAX_CELLS))
FOUNDATIONS: Final = tuple(Foundation(suit) for suit in SUITS)


class Move(NamedTuple):
    """`cards` go from `source` to `target`. In a run, the first card has the highest rank."""

    cards: tuple[Card, ...]
    source: Place
    target: Place


class Spot(StrEnum):
    """The target of a `Step` that does not land on another card."""

    CELL = "cell"
    EMPTY_COLUMN = "column"
    HOME = "home"


class Step(NamedTuple):
    """`card`, with all the cards on top of it, goes `onto` another card or a `Spot`.

    A step has no column or cell index, so it stays valid however the columns and cells are ordered.
    """

    card: Card
    onto: Card | Spot


Line: TypeAlias = tuple[Step, ...]
"""A sequence of the player's moves, such as a solution, without the automatic moves."""
