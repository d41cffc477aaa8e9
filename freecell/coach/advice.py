"""Hints and rescues: the first moves of a win, or the way back to one."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Final, TypeAlias

from freecell.coach.budget import Work
from freecell.coach.planner import Plan, Planner
from freecell.coach.suggestions import Suggestion, suggest
from freecell.coach.turning_point import find_turning_point
from freecell.game.history import History
from freecell.game.position import Position
from freecell.search.limits import Verdict

RESCUE_MOVES: Final = 5

Past: TypeAlias = Callable[[], History]
"""Gives the game so far. It is called only if the answer is about earlier positions."""


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back `count` moves to reach `position`, then play `better_move`.

    `count` is the fewest if `proved`; otherwise a later position ran out of budget.
    """

    count: int
    proved: bool
    position: Position
    better_move: Suggestion | None  # None if autoplay alone wins from there.
    moves_left: int


@dataclass(frozen=True, slots=True)
class Hint:
    """`moves_left` counts the moves after `move`, and is None without a win."""

    verdict: Verdict
    move: Suggestion | None
    moves_left: int | None
    position_after: Position
    undo: Undo | None
    work: Work


@dataclass(frozen=True, slots=True)
class Rescue:
    """`moves_left` counts the moves after `moves`, and is None without a win."""

    verdict: Verdict
    moves: tuple[Suggestion, ...]
    moves_left: int | None
    position_after: Position
    undo: Undo | None
    work: Work

    @property
    def available(self) -> bool:
        """Whether there is a whole win, and one that the free finish does not give."""
        return bool(self.moves)


def hint(plan: Plan, past: Past, planner: Planner) -> Hint:
    advice = _advise(plan, past, 1, planner)
    move = advice.moves[0] if advice.moves else None
    return Hint(
        advice.verdict, move, advice.moves_left, advice.position_after, advice.undo, advice.work
    )


def rescue(plan: Plan, past: Past, count: int, planner: Planner) -> Rescue:
    return _advise(plan, past, 0 if plan.position.can_finish else count, planner)


def _advise(plan: Plan, past: Past, count: int, planner: Planner) -> Rescue:
    """The next `count` moves of a win; for a lost position, the way back instead."""
    moves = _first_moves(plan, count, planner)
    moves_left = None if plan.length is None else plan.length - len(moves)
    after = moves[-1].turn.after if moves else plan.position.autoplay()[1]
    undo = _way_back(past(), planner) if plan.verdict is Verdict.UNSOLVABLE else None
    return Rescue(plan.verdict, moves, moves_left, after, undo, planner.budget.work)


def _first_moves(plan: Plan, count: int, planner: Planner) -> tuple[Suggestion, ...]:
    turns = list(islice(plan.position.turns(plan.line), min(count, len(plan.line))))
    planner.pass_on(plan, turns)
    return tuple(suggest(turn, plan.line[played:]) for played, turn in enumerate(turns, start=1))


def _way_back(history: History, planner: Planner) -> Undo | None:
    point = find_turning_point([entry.turn.before for entry in history.entries], planner)
    if point.win is None:
        return None
    plan = planner.plan(point.win.position)
    if plan.verdict is not Verdict.SOLVABLE:  # The store lost the line, and the budget is spent.
        plan = point.win
    moves = _first_moves(plan, 1, planner)
    return Undo(
        count=history.sent - history.entries[point.last_winnable].index,
        proved=point.proved,
        position=plan.position,
        better_move=moves[0] if moves else None,
        moves_left=len(plan.line) - len(moves),
    )
