"""Benchmarks the rule options: win lengths, ForeCell, and each policy with each run limit."""

from collections import Counter
from functools import partial
from itertools import product
from statistics import fmean
from typing import Final

from benchmarks.engine import peer
from benchmarks.engine.clocks import timed
from benchmarks.engine.report import Report, ms
from freecell import Autoplay, Coach, Limit, Position, Rules, Runs, Verdict, deal, solve

ONE_SECOND: Final = Limit(seconds=1)
SHORT_WINS: Final = [Rules(autoplay="off", runs="single"), Rules(autoplay="all")]


def short_wins(report: Report) -> None:
    deals = range(1, report.scaled(100) + 1)
    for rules, effort in product(SHORT_WINS, ["normal", "best"]):
        lengths, ours, classic = [], [], []
        for number in deals:
            classic.append(timed(partial(solve, deal(number)))[1])
            solution, cpu = timed(partial(solve, deal(number, rules), effort, ONE_SECOND))
            lengths.append(len(solution.turns))
            ours.append(cpu)
        report.row(
            f"`{effort}`, autoplay `{rules.autoplay}`, runs `{rules.runs}`, deals 1–{deals[-1]}",
            f"{fmean(lengths):.2f} moves in {ms(fmean(ours))}",
            ratio=f"{sum(ours) / sum(classic):.1f}× classic `normal`",
        )


def forecell(report: Report) -> None:
    ours, theirs = Counter[Verdict](), Counter[Verdict]()
    for number in range(1, report.scaled(2000) + 1):
        position = deal(number, Rules("forecell"))
        verdicts = (
            solve(position, "fast", ONE_SECOND).verdict,
            peer.solve(position, peer.COMPLETE, 1).verdict,
        )
        ours[verdicts[0]] += 1
        theirs[verdicts[1]] += 1
        if set(verdicts) == {Verdict.SOLVABLE, Verdict.UNSOLVABLE}:
            report.disagreements.append(f"ForeCell deal {number} is {verdicts[0]}")
    report.row(f"ForeCell, deals 1–{ours.total()}, 1 s each", _counted(ours), _counted(theirs))


def pairs(report: Report) -> None:
    """Play deals by following hints, under every pair of an autoplay policy and a run limit."""
    verdicts, worst = Counter[Verdict](), 0
    for autoplay, runs in product(Autoplay, Runs):
        rules, coach = Rules(autoplay=autoplay, runs=runs), Coach()
        found = Counter(
            _follow_hints(coach, deal(n, rules)) for n in range(1, report.scaled(200) + 1)
        )
        verdicts += found
        worst = max(worst, found[Verdict.UNKNOWN])
    report.row("Each policy with each limit", f"{_counted(verdicts)}; at most {worst} of one pair")


def _follow_hints(coach: Coach, position: Position) -> Verdict:
    hint = coach.hint(position)
    while hint.move:
        hint = coach.hint(hint.move.turn.before.play(hint.move.move))
        if hint.verdict is not Verdict.SOLVABLE:
            raise RuntimeError(f"Hints do not win {position.key}")
    return hint.verdict


def _counted(verdicts: Counter[Verdict]) -> str:
    return ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict)
