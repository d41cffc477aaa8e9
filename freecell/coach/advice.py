"""Hints and rescues: the first moves of a win, or the way back to one."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Final, TypeAlias

from freecell.coach.budget import Work
from freecell.coach.planner import Plan, Planner
from freecell.coach.suggestions import Suggestion, suggest, sum_up
from freecell.coach.turning_point import find_turning_point
from freecell.game.history import History
from freecell.game.moves import Foundation
from freecell.game.position import Position, Turn
from freecell.search.limits import Verdict
from freecell.words.language import say

RESCUE_MOVES: Final = 5

Past: TypeAlias = Callable[[], History]
"""Gives the game so far. It is called only if the answer is about earlier positions."""


@dataclass(frozen=True, slots=True)
class Comeback:
    """The rescue from where an `Undo` leads. Hints continue its line."""

    moves: tuple[Suggestion, ...]
    moves_left: int
    position_after: Position

    def summary(self, lang: str = "en") -> str | None:
        return _summary(self.moves, lang)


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
    rescue: Comeback | None = None  # Only in a rescue.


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

    def summary(self, lang: str = "en") -> str | None:
        """One sentence on what the moves achieve together."""
        return _summary(self.moves, lang)


def hint(plan: Plan, past: Past, planner: Planner) -> Hint:
    first = _follow(plan, 1, planner)
    undo = _way_back(past(), planner) if plan.verdict is Verdict.UNSOLVABLE else None
    moves_left = None if plan.length is None else first.moves_left
    move = first.moves[0] if first.moves else None
    return Hint(plan.verdict, move, moves_left, first.position_after, undo, planner.budget.work)


def rescue(plan: Plan, past: Past, planner: Planner, *, count: int, count_harmless: bool) -> Rescue:
    def length(win: Plan) -> int:
        return count if count_harmless else _with_harmless_moves(win, count)

    ahead = _follow(plan, 0 if plan.position.can_finish else length(plan), planner)
    undo = _way_back(past(), planner, length) if plan.verdict is Verdict.UNSOLVABLE else None
    moves_left = None if plan.length is None else ahead.moves_left
    work = planner.budget.work
    return Rescue(plan.verdict, ahead.moves, moves_left, ahead.position_after, undo, work)


def _follow(plan: Plan, count: int, planner: Planner) -> Comeback:
    turns = list(islice(plan.position.turns(plan.line), min(count, len(plan.line))))
    planner.store_continuations(plan, turns)
    moves = (suggest(turn, plan.line[played:]) for played, turn in enumerate(turns, start=1))
    after = turns[-1].after if turns else plan.position.autoplay()[1]
    return Comeback(tuple(moves), len(plan.line) - len(turns), after)


def _with_harmless_moves(plan: Plan, count: int) -> int:
    """How many of the plan's moves hold `count` others, or lead to the free finish."""
    for played, turn in enumerate(plan.position.turns(plan.line), start=1):
        count -= not _is_harmless(turn)
        if not count or turn.after.can_finish:
            return played
    return len(plan.line)


def _is_harmless(turn: Turn) -> bool:
    (card, *_), _, target = turn.move
    before = turn.before
    return isinstance(target, Foundation) and before.rules.is_harmless(card, before.foundations)


def _way_back(
    history: History, planner: Planner, rescue_length: Callable[[Plan], int] | None = None
) -> Undo | None:
    positions = [entry.turn.before for entry in history.entries]
    point = find_turning_point(positions, planner)
    if point.win is None:
        return None
    plan = planner.plan(point.win.position)
    if plan.verdict is not Verdict.SOLVABLE:  # The store lost the line, and the budget is spent.
        plan = point.win
    ahead = _follow(plan, rescue_length(plan) if rescue_length else 1, planner)
    return Undo(
        count=history.sent - history.entries[point.last_winnable].index,
        proved=point.lost.issuperset(range(point.last_winnable + 1, len(positions))),
        position=plan.position,
        better_move=ahead.moves[0] if ahead.moves else None,
        moves_left=max(len(plan.line) - 1, 0),
        rescue=ahead if rescue_length else None,
    )


def _summary(moves: tuple[Suggestion, ...], lang: str) -> str | None:
    message = sum_up(moves)
    return say(message, lang) if message else None
