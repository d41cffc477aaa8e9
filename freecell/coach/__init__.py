"""What an app needs on top of the solver: hints, rescues, reviews, ratings and rated deals."""

from freecell.coach.advice import Comeback, Hint, Rescue, Undo
from freecell.coach.analysis import Analysis, Option
from freecell.coach.batches import BatchRow, batch
from freecell.coach.budget import Work
from freecell.coach.coach import Coach
from freecell.coach.daily import Calendar, RatedDeal, draw
from freecell.coach.goals import Goal, GoalKind
from freecell.coach.inspection import Inspection, inspect
from freecell.coach.planner import Plan
from freecell.coach.rating import Difficulty, Rating, rate
from freecell.coach.reasons import LaterMove, Reason, ReasonCode
from freecell.coach.review import Mark, Review, ReviewedMove
from freecell.coach.suggestions import Suggestion

__all__ = [
    "Analysis", "BatchRow", "Calendar", "Coach", "Comeback", "Difficulty", "Goal", "GoalKind",
    "Hint", "Inspection", "LaterMove", "Mark", "Option", "Plan", "RatedDeal", "Rating", "Reason",
    "ReasonCode", "Rescue", "Review", "ReviewedMove", "Suggestion", "Undo", "Work", "batch", "draw",
    "inspect", "rate",
]  # fmt: skip
