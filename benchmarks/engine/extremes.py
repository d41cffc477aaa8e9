"""Measures how many wins are proved the shortest, and how long the longest wins are."""

from statistics import fmean
from typing import Final

from benchmarks.engine.report import Report
from freecell import Limit, Rules, deal, solve

NARROWEST_DEAL: Final = 94_717_719  # Very few lines win this deal.


def shortest(report: Report) -> None:
    rules = Rules(autoplay="off", runs="single")
    deals = range(1, report.scaled(100) + 1)
    found = [solve(deal(number, rules), "best", Limit(seconds=10)) for number in deals]
    proved = [solution.seconds for solution in found if solution.shortest]
    report.row(
        f"Proved shortest, one card a move, deals 1–{deals[-1]}, 10 s each",
        f"{len(proved)}, and {sum(seconds <= 1 for seconds in proved)} within 1 s;"
        f" {fmean(len(solution.line) for solution in found):.2f} moves",
    )


def longest(report: Report) -> None:
    """Find the longest win with 2 cells, on a budget that barely suffices and on the default."""
    lengths = [0]
    for number in range(1, report.scaled(3000) + 1):
        position, positions = deal(number, Rules(cells=2)), 500
        while positions < 2_000_000:
            solution = solve(position, "fast", Limit(seconds=None, positions=positions))
            if solution.verdict != "unknown":
                lengths += [len(solution.line), len(solve(position).line)]
                break
            positions += positions // 2
    report.row(
        f"The longest win with 2 cells, {report.scaled(3000):,} deals", f"{max(lengths)} moves"
    )
    narrow = solve(deal(NARROWEST_DEAL))
    report.row(f"Deal {NARROWEST_DEAL} at `normal`", f"{narrow.length} in {narrow.seconds:.1f} s")
