"""FreeCell and the games like it: the rules, a solver and a coach."""

from importlib import import_module
from typing import TYPE_CHECKING

from freecell.game.cards import Card, Suit
from freecell.game.deals import deal
from freecell.game.errors import (
    AmbiguousError,
    FreeCellError,
    IllegalMoveError,
    InvalidGameError,
    NoDealError,
    UnreadableError,
)
from freecell.game.history import AutoMoves, Entry, History
from freecell.game.moves import Cell, Column, Foundation, Move, Spot, Step
from freecell.game.options import Autoplay, Build, EmptyColumns, Game, Runs
from freecell.game.position import Foundations, Position, Turn
from freecell.game.rules import Rules
from freecell.search.limits import Effort, Limit, Solution, Trapped, Verdict
from freecell.search.solver import solve

if TYPE_CHECKING:
    from freecell.coach import *  # noqa: F403
    from freecell.notation import *  # noqa: F403
    from freecell.wire.games import read_board
else:

    def __getattr__(name: str) -> object:
        """Import the coach and the notation on first use, so that solving starts quickly."""
        for package in ("notation", "coach", "wire.games") if name in __all__ else ():
            if found := getattr(import_module(f"freecell.{package}"), name, None):
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "AmbiguousError", "Analysis", "AutoMoves", "Autoplay", "BatchRow", "Build", "Calendar", "Card",
    "Caveat", "Cell", "Coach", "Column", "Comeback", "Dialect", "Difficulty", "Effort",
    "EmptyColumns", "Entry", "Foundation", "Foundations", "FreeCellError", "Game", "Goal",
    "GoalKind", "Hint", "History", "IllegalMoveError", "Inspection", "InvalidGameError",
    "LaterMove", "Layout", "Limit", "Mark", "Move", "NoDealError", "Option", "Plan", "Position",
    "RatedDeal", "Rating", "ReadAs", "Reading", "Reason", "ReasonCode", "Rescue", "Review",
    "ReviewedMove", "Rules", "Runs", "Solution", "Spot", "Step", "Suggestion", "Suit", "Trapped",
    "Turn", "Undo", "UnreadableError", "Verdict", "Verification", "Work", "batch", "deal", "draw",
    "inspect", "rate", "read_board", "replay", "solve", "verify", "write_board", "write_moves",
]  # fmt: skip
