"""Measures the length of wins and the time that they take, for deals and mid-game positions."""

from functools import partial
from statistics import fmean, quantiles
from typing import Final

from benchmarks.engine import peer
from benchmarks.engine.clocks import timed
from benchmarks.engine.report import Point, Report, ms
from freecell import Limit, Rules, deal, solve
from tests.support.positions import mid_game_rows, position_of

OURS: Final = "this engine"
SETTINGS: Final = [("fast", 5.0), ("normal", 5.0), ("best", 0.03), ("best", 0.2), ("best", 1.0)]
PEER_PRESETS: Final = ("lg", "ve")  # Its fastest preset, and one for short solutions.
PEER_SAMPLE: Final = (500_001, 505_000)


def lengths(report: Report) -> None:
    deals = range(1, report.scaled(100) + 1)
    for autoplay in "safe", "off":
        positions = [deal(number, Rules(autoplay=autoplay)) for number in deals]
        for effort, seconds in SETTINGS:
            first, last = PEER_SAMPLE
            peer_time = peer.range_seconds(first, last) / (last - first + 1)
            runs = [
                timed(partial(solve, each, effort, Limit(seconds=seconds))) for each in positions
            ]
            found = [len(solution.line) for solution, _ in runs]
            if not all(found):
                raise RuntimeError(f"A deal was not won at effort {effort}")
            cpu = fmean(cpu for _, cpu in runs)
            report.points.append(Point(OURS, autoplay, cpu, fmean(found)))
            limit = f", {seconds:g} s" if effort == "best" else ""
            report.row(
                f"`{effort}`{limit}, autoplay `{autoplay}`, deals 1–{deals[-1]}, with replay",
                f"{fmean(found):.2f} moves ({fmean(found[:10]):.1f} on 1–10) in {ms(cpu)}",
                ms(peer_time),
                f"{cpu / peer_time:,.1f}× its time",
            )
    for preset in PEER_PRESETS:
        _peer_lengths(report, preset, deals)


def _peer_lengths(report: Report, preset: str, deals: range) -> None:
    answers = {number: peer.solve(deal(number), ("-l", preset)) for number in deals}
    found = [peer.length_of_win(deal(number), answer) for number, answer in answers.items()]
    length, cpu = fmean(filter(None, found)), fmean(answer.cpu for answer in answers.values())
    report.points.append(Point("Freecell Solver 5", "off", cpu, length))
    report.row(f"`fc-solve -l {preset}`, autoplay `off`", "", f"{length:.1f} moves in {ms(cpu)}")


def mid_game(report: Report) -> None:
    rows = mid_game_rows()
    for take_back, expected in (False, "verdict"), (True, "verdict_with_take_back"):
        runs = [timed(partial(solve, position_of(row, Rules(take_back=take_back)))) for row in rows]
        report.disagreements += [
            f"The mid-game position from deal {row['deal']} is {solution.verdict}"
            for row, (solution, _) in zip(rows, runs, strict=True)
            if solution.verdict != row[expected]
        ]
        times = [cpu for _, cpu in runs]
        cuts = quantiles(times, n=100, method="inclusive")
        report.row(
            f"`normal`, {len(rows)} mid-game positions{', take-back' if take_back else ''}",
            f"p50 {ms(cuts[49])}, p99 {ms(cuts[98])}, worst {ms(max(times))}",
        )
