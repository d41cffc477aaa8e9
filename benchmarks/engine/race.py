"""Times this engine and the peer on one position, and checks that their verdicts agree."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from benchmarks.engine import peer
from benchmarks.engine.clocks import timed
from benchmarks.engine.report import Report
from freecell import Effort, Limit, Position, Verdict
from freecell.kernel import bridge
from freecell.search.solver import VERDICTS, confirm_win, open_search


class Race(NamedTuple):
    verdict: Verdict
    cpu: float
    theirs: peer.Answer


def race(report: Report, position: Position, peer_search: tuple[str, ...], seconds: int) -> Race:
    """Time both solvers on `position`. Our replay is not timed, because the peer does none."""
    search = open_search(position.rules, Effort.FAST, Limit(seconds=seconds))
    (won, steps, _), cpu = timed(partial(search.solve, *bridge.write_layout(position)))
    if won:
        confirm_win(position, bridge.read_line(steps))
    result = Race(VERDICTS[won], cpu, peer.solve(position, peer_search, seconds))
    if {result.verdict, result.theirs.verdict} == {Verdict.SOLVABLE, Verdict.UNSOLVABLE}:
        report.disagreements.append(f"The peer says {result.theirs.verdict}: {position.key}")
    return result


def tally(verdicts: list[Verdict]) -> str:
    counts = Counter(verdicts)
    return f"{counts[Verdict.UNSOLVABLE]} lost, {counts[Verdict.UNKNOWN]} unknown"
