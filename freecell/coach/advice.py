"""Hints and rescues: the next moves of a win or, in a lost game, how many moves to take back.

A hint gives one move. A *rescue* gives several, usually as a reward for watching an ad.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Final, TypeAlias

from freecell.coach.budget import Work
from freecell.coach.planner import Plan, Planner
from freecell.coach.suggestions import Suggestion, suggest, summarize
from freecell.coach.turning_point import (
    last_winnable_in_history,
    last_winnable_in_undo_stack,
    positions_before_moves,
)
from freecell.game.history import History
from freecell.game.moves import Foundation
from freecell.game.position import Position, Turn
from freecell.search.limits import Verdict
from freecell.words.language import say

RESCUE_MOVES: Final = 5

Past: TypeAlias = Callable[[], History]
"""Returns the game so far. Replaying it takes time, so it is called only when it is needed."""

UndoStack: TypeAlias = Sequence[Position]
"""The positions that a game's Undo button leads to, oldest first."""


@dataclass(frozen=True, slots=True)
class Comeback:
    """The first moves of a win, as `Undo.rescue` gives them. Later hints continue that win."""

    moves: tuple[Suggestion, ...]
    moves_left: int
    position_after: Position

    def summary(self, lang: str = "en") -> str | None:
        """One sentence on what the moves achieve together."""
        return _summary(self.moves, lang)


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back `count` moves to reach `position`, then play `better_move`.

    With `earlier` positions in place of a history, `count` is a number of those. If `proved`,
    taking back fewer cannot win. Otherwise the budget ran out before a later position was decided.
    """

    count: int
    proved: bool
    position: Position
    better_move: Suggestion | None  # None if autoplay alone wins from there.
    moves_left: int
    rescue: Comeback | None = None  # Only in a rescue.


@dataclass(frozen=True, slots=True)
class Hint:
    """The next move of a win. `moves_left` counts the moves after it, and is None without a win."""

    verdict: Verdict
    move: Suggestion | None
    moves_left: int | None
    position_after: Position
    undo: Undo | None
    work: Work


@dataclass(frozen=True, slots=True)
class Rescue:
    """The next moves of a win. `moves_left` counts those after them, and is None without a win."""

    verdict: Verdict
    moves: tuple[Suggestion, ...]
    moves_left: int | None
    position_after: Position
    undo: Undo | None
    work: Work

    @property
    def available(self) -> bool:
        """Whether a win was found that takes more than sending the cards home in order."""
        return bool(self.moves)

    def summary(self, lang: str = "en") -> str | None:
        """One sentence on what the moves achieve together."""
        return _summary(self.moves, lang)


def hint(plan: Plan, past: Past | UndoStack, planner: Planner) -> Hint:
    """The first move of `plan`, or an `Undo` if the position is lost."""
    first = _first_moves(plan, 1, planner)
    undo = _find_undo(past, planner) if plan.verdict is Verdict.UNSOLVABLE else None
    moves_left = None if plan.length is None else first.moves_left
    move = first.moves[0] if first.moves else None
    return Hint(plan.verdict, move, moves_left, first.position_after, undo, planner.budget.work)


def rescue(
    plan: Plan, past: Past | UndoStack, planner: Planner, *, count: int, count_harmless: bool
) -> Rescue:
    """The first `count` moves of `plan`, or an `Undo` if the position is lost."""

    def length(win: Plan) -> int:
        return count if count_harmless else _length_with_harmless_moves(win, count)

    ahead = _first_moves(plan, 0 if plan.position.can_finish else length(plan), planner)
    undo = _find_undo(past, planner, length) if plan.verdict is Verdict.UNSOLVABLE else None
    moves_left = None if plan.length is None else ahead.moves_left
    work = planner.budget.work
    return Rescue(plan.verdict, ahead.moves, moves_left, ahead.position_after, undo, work)


def _first_moves(plan: Plan, count: int, planner: Planner) -> Comeback:
    """Explain the first `count` moves of `plan`, and store the rest for the following hints."""
    turns = list(islice(plan.position.turns(plan.line), min(count, len(plan.line))))
    planner.store_continuations(plan, turns)
    moves = (suggest(turn, plan.line[played:]) for played, turn in enumerate(turns, start=1))
    after = turns[-1].after if turns else plan.position.autoplay()[1]
    return Comeback(tuple(moves), len(plan.line) - len(turns), after)


def _length_with_harmless_moves(plan: Plan, count: int) -> int:
    """How many of the plan's moves to give, so that `count` of them are not harmless moves home.

    It stops early at a position from which every card can go home in order.
    """
    for played, turn in enumerate(plan.position.turns(plan.line), start=1):
        count -= not _is_harmless(turn)
        if not count or turn.after.can_finish:
            return played
    return len(plan.line)


def _is_harmless(turn: Turn) -> bool:
    """Whether the move sends home a card that no other card could still need to lie on."""
    (card, *_), _, target = turn.move
    before = turn.before
    return isinstance(target, Foundation) and before.rules.is_harmless(card, before.foundations)


def _find_undo(
    past: Past | UndoStack, planner: Planner, rescue_length: Callable[[Plan], int] | None = None
) -> Undo | None:
    """Find the last position with a win, and the moves to play from there. None if there is none.

    `rescue_length` says how many moves of that win to give; without it, one is given.
    """
    if callable(past):
        history = past()
        point = last_winnable_in_history(positions_before_moves(history), planner)
        counts = [history.sent - entry.index for entry in history.entries]
    else:
        point = last_winnable_in_undo_stack(past, planner)
        counts = list(range(len(past), 0, -1))
    if point.win is None:
        return None
    plan = planner.plan(point.win.position)
    if plan.verdict is not Verdict.SOLVABLE:  # The line was evicted, and the budget is spent.
        plan = point.win
    ahead = _first_moves(plan, rescue_length(plan) if rescue_length else 1, planner)
    return Undo(
        count=counts[point.last_winnable],
        proved=point.lost.issuperset(range(point.last_winnable + 1, len(counts))),
        position=plan.position,
        better_move=ahead.moves[0] if ahead.moves else None,
        moves_left=max(len(plan.line) - 1, 0),
        rescue=ahead if rescue_length else None,
    )


def _summary(moves: tuple[Suggestion, ...], lang: str) -> str | None:
    message = summarize(moves)
    return say(message, lang) if message else None
