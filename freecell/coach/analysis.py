"""Analyses a position: for each legal move, whether it can still win and in how many moves."""

from dataclasses import dataclass

from freecell.coach.budget import Work
from freecell.coach.goals import Goal
from freecell.coach.inspection import inspect, is_pointless
from freecell.coach.planner import Plan, Planner
from freecell.coach.reasons import Reason
from freecell.coach.suggestions import suggest
from freecell.game.position import Position, Turn
from freecell.search.limits import Verdict

_BEST_FIRST = (Verdict.SOLVABLE, Verdict.UNKNOWN, Verdict.UNSOLVABLE)


@dataclass(frozen=True, slots=True)
class Option:
    """A legal move, with the length of the shortest win found after it.

    Only a move that wins and changes the position has a `reason`.
    """

    turn: Turn
    verdict: Verdict
    moves_left: int | None
    reason: Reason | None
    goal: Goal | None = None


@dataclass(frozen=True, slots=True)
class Analysis:
    """A position's legal `moves`, best first. `length` is that of the shortest win found."""

    verdict: Verdict
    length: int | None
    moves: tuple[Option, ...]
    work: Work


def analyze(position: Position, planner: Planner) -> Analysis:
    """Search the position itself, and then the position after each of its legal moves."""
    _, position = position.autoplay()
    turns = inspect(position).legal_moves
    useful = [turn for turn in turns if not is_pointless(turn)]
    own = planner.plan(position, fraction=1 / (len(useful) + 1))
    if own.verdict is Verdict.UNSOLVABLE or not turns:
        options = tuple(Option(turn, own.verdict, None, None) for turn in turns)
        return Analysis(own.verdict, own.length, options, planner.budget.work)

    # Store the rest of the hint's line, so that its move is rated no worse than the hint says.
    hinted = [turn for turn in useful if own.line[:1] == (turn.step,)]
    planner.store_continuations(own, hinted)
    plans = _plan_each(useful, planner)
    ranked = sorted(useful, key=lambda turn: (*_sort_key(plans[turn]), turn not in hinted))
    moves = [_option(turn, plans[turn]) for turn in ranked]

    # The searches after each move may prove a loss, or find a shorter win than the first search.
    verdict: Verdict = own.verdict
    length = own.length
    best = plans[ranked[0]] if ranked else None
    if best is None or best.verdict is Verdict.UNSOLVABLE:
        verdict = Verdict.UNSOLVABLE
    elif best.length is not None and (length is None or best.length < length):
        verdict, length = Verdict.SOLVABLE, best.length + 1
        planner.store_with_first_move(ranked[0], best)
    # A pointless move leaves the position as it is, so it has the position's own verdict.
    moves += [Option(turn, verdict, length, None) for turn in turns if turn not in plans]
    moves.sort(key=lambda move: (_BEST_FIRST.index(move.verdict), move.moves_left or 0))
    return Analysis(verdict, length, tuple(moves), planner.budget.work)


def _plan_each(turns: list[Turn], planner: Planner) -> dict[Turn, Plan]:
    """Search after each move with an equal share of the budget; then retry the undecided moves."""
    plans: dict[Turn, Plan] = {}
    for _ in range(2):
        for done, turn in enumerate(turns):
            plans[turn] = planner.plan(turn.after, fraction=1 / (len(turns) - done))
        turns = [turn for turn in turns if plans[turn].verdict is Verdict.UNKNOWN]
    return plans


def _sort_key(plan: Plan) -> tuple[int, int]:
    return _BEST_FIRST.index(plan.verdict), len(plan.line)


def _option(turn: Turn, plan: Plan) -> Option:
    if plan.verdict is not Verdict.SOLVABLE:
        return Option(turn, plan.verdict, None, None)
    suggestion = suggest(turn, plan.line)
    return Option(turn, plan.verdict, plan.length, suggestion.reason, suggestion.goal)
