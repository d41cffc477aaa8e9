"""FreeCell, Baker's Game and Eight Off: the rules, a solver and a coach."""

from freecell.cards import Card, Suit
from freecell.deals import deal
from freecell.errors import (
    AmbiguousError,
    FreeCellError,
    IllegalMoveError,
    InvalidGameError,
    UnreadableError,
)
from freecell.moves import Cell, Column, Foundation, Move
from freecell.position import Position, Turn
from freecell.rules import Autoplay, Game, Rules
from freecell.search import Effort, Limit, Solution, Verdict
from freecell.solver import solve

__all__ = [
    "AmbiguousError",
    "Autoplay",
    "Card",
    "Cell",
    "Column",
    "Effort",
    "Foundation",
    "FreeCellError",
    "Game",
    "IllegalMoveError",
    "InvalidGameError",
    "Limit",
    "Move",
    "Position",
    "Rules",
    "Solution",
    "Suit",
    "Turn",
    "UnreadableError",
    "Verdict",
    "deal",
    "solve",
]
