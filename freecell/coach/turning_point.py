"""Finds where along a game the win slipped away."""

from collections.abc import Sequence
from typing import NamedTuple

from freecell.coach.planner import Plan, Planner
from freecell.game.position import Position
from freecell.search.limits import Effort, Verdict


class TurningPoint(NamedTuple):
    """Indices into a game's positions. The budget left any between the two undecided."""

    last_winnable: int  # -1 if no win was found.
    first_lost: int  # Past the end if no loss was proved.
    win: Plan | None  # From `last_winnable`.

    @property
    def proved(self) -> bool:
        return self.first_lost == self.last_winnable + 1


def find_turning_point(positions: Sequence[Position], planner: Planner) -> TurningPoint:
    """Bisect: a win from a position is a win from all before it.

    It tries the last position first, as most games are still winnable or were lost just now.
    """
    winnable, win = -1, None
    lost = doubtful = len(positions)
    index = len(positions) - 1
    while winnable < index:
        # Most of what is left: one proof may be far harder than all the other steps together.
        plan = planner.plan(positions[index], parts=1.25, effort=Effort.FAST)
        if plan.verdict is Verdict.SOLVABLE:
            winnable, win = index, plan
        else:
            doubtful = index
            if plan.verdict is Verdict.UNSOLVABLE:
                lost = index
        index = (winnable + doubtful) // 2
    return TurningPoint(winnable, lost, win)
