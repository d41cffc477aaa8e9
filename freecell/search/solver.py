"""Solves a position with the kernel, and believes a win only after replaying it."""

import math
import sys
import time
from collections.abc import Callable
from typing import Final

from freecell.game.moves import Line
from freecell.game.position import Position
from freecell.game.rules import Rules, Runs
from freecell.kernel import bridge, engine, weights
from freecell.referee.bridge import judge
from freecell.search.limits import Effort, Limit, Solution, Verdict

DEFAULT_LIMIT: Final = Limit()
NORMAL_WIDTH: Final = 140
"""Doubling it saves a third of a move, and nearly doubles what a new hint costs."""

SINGLE_CARD_WIDTH: Final = 512
"""A beam must be wider to carry a run across card by card, as each step of that looks worse."""

_ENDLESS: Final = 2**60

VERDICTS: Final = {True: Verdict.SOLVABLE, False: Verdict.UNSOLVABLE, None: Verdict.UNKNOWN}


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
    return run_search(open_search(position.rules, Effort(effort), limit, should_stop), position)


def run_search(search: engine.Search, position: Position) -> Solution:
    """`search` is for the position's rules, and may be used again."""
    started = time.perf_counter()
    answer, steps, positions = search.solve(*bridge.write_layout(position))
    verdict, line = VERDICTS[answer], bridge.read_line(steps)
    if verdict is Verdict.SOLVABLE:
        confirm_win(position, line)
    seconds, shortest = time.perf_counter() - started, bool(answer) and search.proved_shortest
    return Solution(position, verdict, line, positions, seconds, shortest=shortest)


def open_search(
    rules: Rules, effort: Effort, limit: Limit, should_stop: Callable[[], bool] | None = None
) -> engine.Search:
    return engine.Search(
        bridge.write_rules(rules),
        weights.load(weights.name_for(rules, short=False)),
        weights.load(weights.name_for(rules, short=True)),
        width=0 if effort is Effort.FAST else beam_width(rules),
        widens=effort is Effort.BEST,
        seconds=limit.seconds or math.inf,
        positions=min(limit.positions or _ENDLESS, _ENDLESS),
        memory=min(limit.memory_mb * 2**20, sys.maxsize),
        should_stop=should_stop,
    )


def beam_width(rules: Rules) -> int:
    return SINGLE_CARD_WIDTH if rules.runs is Runs.SINGLE else NORMAL_WIDTH


def confirm_win(position: Position, line: Line) -> None:
    """A failure here is the kernel's fault, so it must not pass for the caller's bad input."""
    legal, won = judge(position, line)
    if not won:
        fault = (
            "made an illegal move from" if legal < len(line) else "gave a line that does not win"
        )
        raise RuntimeError(f"The kernel {fault} {position.key}")
