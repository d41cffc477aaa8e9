"""Everything that a game asks about a position, above the bare search."""

from freecell.coach.advice import Hint, Rescue, Undo
from freecell.coach.analysis import Analysis, Option
from freecell.coach.coach import RESCUE_MOVES, Coach
from freecell.coach.inspection import Inspection, inspect
from freecell.coach.lines import LINE_FORMAT, LineStore, MemoryLines, StoredLine
from freecell.coach.planner import Plan
from freecell.coach.rating import Difficulty, Rating, rate
from freecell.coach.reasons import LaterMove, Reason, ReasonCode
from freecell.coach.review import Mark, Review, ReviewedMove
from freecell.coach.suggestions import Suggestion

__all__ = [
    "LINE_FORMAT",
    "RESCUE_MOVES",
    "Analysis",
    "Coach",
    "Difficulty",
    "Hint",
    "Inspection",
    "LaterMove",
    "LineStore",
    "Mark",
    "MemoryLines",
    "Option",
    "Plan",
    "Rating",
    "Reason",
    "ReasonCode",
    "Rescue",
    "Review",
    "ReviewedMove",
    "StoredLine",
    "Suggestion",
    "Undo",
    "inspect",
    "rate",
]
