"""Finds the last position of a game from which it could still be won."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from freecell.coach.planner import Plan, Planner
from freecell.game.position import Position
from freecell.game.rules import Autoplay
from freecell.search.limits import Effort, Verdict


class TurningPoint(NamedTuple):
    """The outcome of `find_turning_point`. The numbers are indices into the game's positions."""

    last_winnable: int  # -1 if no win was found.
    win: Plan | None  # The win from `last_winnable`.
    lost: frozenset[int]  # The later positions that are proved lost. Any others are undecided.


def find_turning_point(positions: Sequence[Position], planner: Planner) -> TurningPoint:
    """Find the last of a game's consecutive `positions` that has a win."""
    lost: frozenset[int] = frozenset()
    for stretch in reversed(_stretches(positions)):
        point = _bisect(positions, stretch, planner)
        lost |= point.lost
        if point.win:
            return point._replace(lost=lost)
    return TurningPoint(-1, None, lost)


def _stretches(positions: Sequence[Position]) -> list[range]:
    """Split a game into stretches in which a win from one position is a win from all earlier ones.

    That is usually the whole game. But a search always starts with the pending autoplay, which a
    `listed` history may have skipped. If that autoplay can lose the game, a position without a
    win can be followed by one with a win.
    """
    starts = [0]
    for index, (before, after) in enumerate(pairwise(positions), start=1):
        if before.rules.autoplay is Autoplay.ALL or before.rules.take_back:
            pending, settled = before.autoplay()
            if pending and settled.key != after.autoplay()[1].key:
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
        # Allow 80% of the budget: one proof may be far harder than all the other steps together.
        plan = planner.plan(positions[index], parts=1.25, effort=Effort.FAST)
        if plan.verdict is Verdict.SOLVABLE:
            winnable, win = index, plan
        else:
            first_without_win = index
            if plan.verdict is Verdict.UNSOLVABLE:
                first_lost = index
        index = (winnable + first_without_win) // 2
    return TurningPoint(winnable if win else -1, win, frozenset(range(first_lost, stretch.stop)))
