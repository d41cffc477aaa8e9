"""Solves a position with the kernel, and believes a win only after replaying it."""

import time
from collections.abc import Callable
from typing import Final

from freecell.errors import IllegalMoveError
from freecell.kernel import bridge
from freecell.moves import Line
from freecell.position import Position
from freecell.search import Effort, Limit, Solution, Verdict

DEFAULT_LIMIT: Final = Limit()


def solve(
    position: Position,
    effort: Effort | str = Effort.NORMAL,
    limit: Limit = DEFAULT_LIMIT,
    *,
    should_stop: Callable[[], bool] | None = None,
) -> Solution:
    """Find a win, prove that there is none, or say `unknown` when `limit` is reached.

    Other threads run during the search. It calls `should_stop` about every 10 ms, and on True
    ends with what it has.
    """
    started = time.perf_counter()
    search = bridge.open_search(position.rules, Effort(effort), limit, should_stop)
    answer, steps, positions = search.solve(*bridge.write_layout(position))
    verdict, line = bridge.VERDICTS[answer], bridge.read_line(steps)
    if verdict is Verdict.SOLVABLE:
        confirm_win(position, line)
    return Solution(position, verdict, line, positions, time.perf_counter() - started)


def confirm_win(position: Position, line: Line) -> None:
    """A failure here is the kernel's fault, so it must not pass for the caller's bad input."""
    try:
        won = position.follow(line).won
    except IllegalMoveError as error:
        raise RuntimeError(f"The kernel made an illegal move from {position.key}") from error
    if not won:
        raise RuntimeError(f"The kernel's line does not win {position.key}")
