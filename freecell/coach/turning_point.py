"""Finds the last position of a game from which it could still be won."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from freecell.coach.decisions import autoplay_can_lose
from freecell.coach.planner import Plan, Planner
from freecell.game.history import History
from freecell.game.position import Position, autoplay_is_waiting
from freecell.search.limits import Effort, Verdict


class TurningPoint(NamedTuple):
    """Where a game was last winnable. The numbers are indices into the game's positions."""

    last_winnable: int  # -1 if no win was found.
    win: Plan | None  # The win from `last_winnable`.
    lost: frozenset[int]  # The later positions that are proved lost. Any others are undecided.


def positions_before_moves(history: History) -> list[Position]:
    """The position before each move of `history`, to search from."""
    return [
        with_autoplay_started(entry.turn.before) if index else entry.turn.before
        for index, entry in enumerate(history.entries)
    ]


def with_autoplay_started(position: Position) -> Position:
    """`position` under rules in which any automatic moves that are due come first.

    A `listed` history has positions in the middle of autoplay. The player cannot move there, even
    in a game whose autoplay waits at the start.
    """
    if autoplay_is_waiting(position):
        return position.with_rules(position.rules.replace(autoplay_at_start=True))
    return position


def last_winnable_in_history(positions: Sequence[Position], planner: Planner) -> TurningPoint:
    """Find the last of a game's consecutive `positions` that has a win."""
    lost: frozenset[int] = frozenset()
    for stretch in reversed(_stretches(positions)):
        point = _bisect(positions, stretch, planner)
        lost |= point.lost
        if point.win:
            return point._replace(lost=lost)
    return TurningPoint(-1, None, lost)


def last_winnable_in_undo_stack(stack: Sequence[Position], planner: Planner) -> TurningPoint:
    """Like `last_winnable_in_history`, for an undo stack.

    Nothing shows that each entry follows from the one before by legal moves. So the binary search
    gives only a candidate, and every later entry then gets a search of its own.
    """
    candidate = last_winnable_in_history(stack, planner)
    lost: set[int] = set()
    for index in reversed(range(candidate.last_winnable + 1, len(stack))):
        plan = planner.plan(stack[index], fraction=0.5, effort=Effort.FAST)
        if plan.verdict is Verdict.SOLVABLE:
            return TurningPoint(index, plan, frozenset(lost))
        if plan.verdict is Verdict.UNSOLVABLE:
            lost.add(index)
        elif planner.budget.spent:
            break
    return candidate._replace(lost=frozenset(lost))


def _stretches(positions: Sequence[Position]) -> list[range]:
    """Split a game into stretches in which a win from one position is a win from all earlier ones.

    That is usually the whole game. But a search always starts with the pending autoplay, which a
    `listed` history may have skipped. If that autoplay can lose the game, a position without a
    win can be followed by one with a win.
    """
    starts = [0]
    for index, (before, after) in enumerate(pairwise(positions), start=1):
        if autoplay_can_lose(before.rules):
            pending, settled = before.autoplay()
            if pending and settled.key != after.with_rules(before.rules).autoplay()[1].key:
                starts.append(index)
    return [range(start, stop) for start, stop in pairwise([*starts, len(positions)])]


def _bisect(positions: Sequence[Position], stretch: range, planner: Planner) -> TurningPoint:
    """Binary search within one stretch.

    It tries the last position first, as most games are still winnable or were only just lost.
    """
    winnable, win = stretch.start - 1, None
    first_lost = first_without_win = stretch.stop
    index = stretch.stop - 1
    while winnable < index:
        # One proof may be far harder than all the other steps together.
        plan = planner.plan(positions[index], fraction=0.8, effort=Effort.FAST)
        if plan.verdict is Verdict.SOLVABLE:
            winnable, win = index, plan
        else:
            first_without_win = index
            if plan.verdict is Verdict.UNSOLVABLE:
                first_lost = index
        index = (winnable + first_without_win) // 2
    return TurningPoint(winnable if win else -1, win, frozenset(range(first_lost, stretch.stop)))
