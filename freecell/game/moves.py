"""Two ways to name a move: by places, as a client plays it, and by cards, as it is stored."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final, NamedTuple, TypeAlias

from freecell.game.cards import SUITS, Card, Suit
from freecell.game.rules import COLUMN_COUNT, MAX_CELLS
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

COLUMNS: Final = tuple(Column(index) for index in range(COLUMN_COUNT))
CELLS: Final = tuple(Cell(index) for index in range(MAX_CELLS))
FOUNDATIONS: Final = tuple(Foundation(suit) for suit in SUITS)


class Move(NamedTuple):
    """`cards` go from `source` to `target`; the first is the highest of a run."""

    cards: tuple[Card, ...]
    source: Place
    target: Place


class Spot(StrEnum):
    """Where a card can go other than onto another card."""

    CELL = "cell"
    EMPTY_COLUMN = "column"
    HOME = "home"


class Step(NamedTuple):
    """`card`, with all that lies on it, goes `onto` a card or a spot.

    A step names no index, so it holds however a caller orders its columns and cells.
    """

    card: Card
    onto: Card | Spot


Line: TypeAlias = tuple[Step, ...]
"""A player's moves in order, without the automatic ones."""
