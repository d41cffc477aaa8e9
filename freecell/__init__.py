"""FreeCell, Baker's Game and Eight Off: the rules, a solver and a coach."""

from importlib import import_module
from typing import TYPE_CHECKING

from freecell.cards import Card, Suit
from freecell.deals import deal
from freecell.errors import (
    AmbiguousError,
    FreeCellError,
    IllegalMoveError,
    InvalidGameError,
    NoDealError,
    UnreadableError,
)
from freecell.moves import Cell, Column, Foundation, Move
from freecell.position import Position, Turn
from freecell.rules import Autoplay, Game, Rules
from freecell.search import Effort, Limit, Solution, Verdict
from freecell.solver import solve

if TYPE_CHECKING:
    from freecell.coach import Coach, Difficulty, Mark, ReasonCode, inspect, rate
    from freecell.daily import Calendar, draw
    from freecell.history import replay
    from freecell.notation import read_board, write_board, write_moves
else:
    # These load on first use, so that a command that only solves starts quickly.
    _LAZY = {
        "coach": ("Coach", "Difficulty", "Mark", "ReasonCode", "inspect", "rate"),
        "daily": ("Calendar", "draw"),
        "history": ("replay",),
        "notation": ("read_board", "write_board", "write_moves"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f"freecell.{module}"), name)
        raise AttributeError(f"module 'freecell' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "AmbiguousError",
    "Autoplay",
    "Calendar",
    "Card",
    "Cell",
    "Coach",
    "Column",
    "Difficulty",
    "Effort",
    "Foundation",
    "FreeCellError",
    "Game",
    "IllegalMoveError",
    "InvalidGameError",
    "Limit",
    "Mark",
    "Move",
    "NoDealError",
    "Position",
    "ReasonCode",
    "Rules",
    "Solution",
    "Suit",
    "Turn",
    "UnreadableError",
    "Verdict",
    "deal",
    "draw",
    "inspect",
    "rate",
    "read_board",
    "replay",
    "solve",
    "write_board",
    "write_moves",
]
