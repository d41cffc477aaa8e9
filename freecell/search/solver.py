"""Solves a position with the compiled search, and has the referee check any win."""

import math
import sys
import time
from collections.abc import Callable
from typing import Final

from freecell.game.cards import DECK
from freecell.game.moves import Line
from freecell.game.options import Runs
from freecell.game.position import Position
from freecell.game.rules import Rules, numbered_options
from freecell.kernel import bridge, engine, weights
from freecell.referee.bridge import check_line
from freecell.search.limits import Effort, Limit, Solution, Trapped, Verdict

DEFAULT_LIMIT: Final = Limit()
NORMAL_WIDTH: Final = 140
"""Doubling this beam width saves a third of a move, but nearly doubles the cost of a new hint."""

SINGLE_CARD_WIDTH: Final = 512
"""Moving a run card by card needs a wider beam, because the positions on the way score badly."""

_NO_LIMIT: Final = 2**60

VERDICTS: Final = {True: Verdict.SOLVABLE, False: Verdict.UNSOLVABLE, None: Verdict.UNKNOWN}


def solve(
    position: Position,
    effort: Effort | str = Effort.NORMAL,
    limit: Limit = DEFAULT_LIMIT,
    *,
    should_stop: Callable[[], bool] | None = None,
) -> Solution:
    """Find a win, prove that there is none, or return `unknown` when `limit` is reached.

    The search releases the GIL, so other threads keep running. It calls `should_stop` about every
    10 ms, and if that returns True it stops and returns the best result so far.
    """
    search = open_search(position.rules, Effort(effort), limit, should_stop, in_stages=True)
    return run_search(search, position)


def run_search(search: engine.Search, position: Position) -> Solution:
    """Solve `position` with `search`, which must be for the same rules and can be reused."""
    started = time.perf_counter()
    answer, steps, positions = search.solve(*bridge.write_layout(position))
    verdict, line = VERDICTS[answer], bridge.read_line(steps)
    if verdict is Verdict.SOLVABLE:
        confirm_win(position, line)
    seconds, shortest = time.perf_counter() - started, bool(answer) and search.proved_shortest
    trapped = None if search.trapped is None else Trapped(DECK[search.trapped])
    return Solution(position, verdict, line, positions, seconds, shortest=shortest, trapped=trapped)


def open_search(
    rules: Rules,
    effort: Effort,
    limit: Limit,
    should_stop: Callable[[], bool] | None = None,
    *,
    in_stages: bool = False,
) -> engine.Search:
    """Create a reusable search with the weights and beam width that suit `rules` and `effort`.

    With `in_stages`, each win is ordered for a player to follow.
    """
    return engine.Search(
        numbered_options(rules),
        weights.load(weights.name_for(rules, short=False)),
        weights.load(weights.name_for(rules, short=True)),
        width=0 if effort is Effort.FAST else beam_width(rules),
        widens=effort is Effort.BEST,
        seconds=limit.seconds or math.inf,
        positions=min(limit.positions or _NO_LIMIT, _NO_LIMIT),
        memory=min(limit.memory_mb * 2**20, sys.maxsize),
        in_stages=in_stages,
        should_stop=should_stop,
    )


def beam_width(rules: Rules) -> int:
    """The width of the beam at effort `normal`, and of the first beam at effort `best`."""
    return SINGLE_CARD_WIDTH if rules.runs is Runs.SINGLE else NORMAL_WIDTH


def confirm_win(position: Position, line: Line) -> None:
    """Raise `RuntimeError` unless `line` wins `position`.

    A failure is a bug in the kernel, so it must not be reported as bad input from the caller.
    """
    legal, won = check_line(position, line)
    if not won:
        problem = (
            "made an illegal move from" if legal < len(line) else "gave a line that does not win"
        )
        raise RuntimeError(f"The kernel {problem} {position.key}")
