"""Compares Seahaven Towers and the narrower games with their published shares of winnable deals."""

import math
from functools import partial
from typing import Final

from benchmarks.engine import peer
from benchmarks.engine.clocks import timed
from benchmarks.engine.race import race, tally
from benchmarks.engine.report import Report, ms
from freecell import Rules, Verdict, deal, solve

SEAHAVEN: Final = Rules("seahaven_towers")

# The percentage of deals that can be won, from Blake and Gent (JAIR 2026).
SEAHAVEN_PERCENT: Final = 89.332
PERCENT_BY_COLUMNS: Final = {7: 98.857, 6: 61.421, 5: 3.859}


def seahaven(report: Report) -> None:
    _share_won(report, "Seahaven Towers", SEAHAVEN, report.scaled(20_000), SEAHAVEN_PERCENT)
    deals = range(1, report.scaled(2000) + 1)
    races = [race(report, deal(number, SEAHAVEN), peer.COMPLETE, 5) for number in deals]
    ours, theirs = sum(run.cpu for run in races), sum(run.theirs.cpu for run in races)
    report.row(
        f"Seahaven Towers, deals 1–{deals[-1]}",
        f"{ms(ours)}; {tally([run.verdict for run in races])}",
        f"{ms(theirs)}; {tally([run.theirs.verdict for run in races])}",
        f"{theirs / ours:.1f}× as fast",
    )


def widths(report: Report) -> None:
    for columns, percent in PERCENT_BY_COLUMNS.items():
        rules = Rules(columns=columns)
        _share_won(report, f"{columns} columns", rules, report.scaled(2000), percent)


def _share_won(report: Report, name: str, rules: Rules, deals: int, published: float) -> None:
    runs = [timed(partial(solve, deal(n, rules), "fast")) for n in range(1, deals + 1)]
    verdicts = [solution.verdict for solution, _ in runs]
    won = 100 * verdicts.count(Verdict.SOLVABLE) / deals
    standard_error = math.sqrt(published * (100 - published) / deals)
    report.row(
        f"{name}, deals 1–{deals}",
        f"{won:.2f}% won; {tally(verdicts)}; {ms(sum(cpu for _, cpu in runs))}",
        ratio=f"Published: {published}%, ± {2 * standard_error:.2f} at this sample size",
    )
