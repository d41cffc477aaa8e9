"""Measures the time and memory to prove a loss, and compares the other games with the peer."""

from statistics import median
from typing import Final

from benchmarks.engine import peer
from benchmarks.engine.race import race, tally
from benchmarks.engine.report import Report, ms
from freecell import Effort, Limit, Rules, Verdict, deal
from freecell.search.solver import open_search
from tests.support.positions import UNSOLVABLE_DEALS

ROUNDS: Final = 5
VARIANTS: Final = {
    **{f"{cells} cell{'s' * (cells != 1)}": Rules(cells=cells) for cells in (3, 2, 1, 0)},
    "Baker's Game": Rules("bakers_game"),
    "Eight Off": Rules("eight_off"),
}
ENDLESS_PROOF: Final = 982  # With 2 cells, this deal's proof outlasts every budget here.


def unsolvable_deals(report: Report) -> None:
    ours = theirs = 0.0
    for number in UNSOLVABLE_DEALS:
        rounds = [race(report, deal(number), peer.COMPLETE, 60) for _ in range(ROUNDS)]
        ours += median(it.cpu for it in rounds)
        theirs += median(it.theirs.cpu for it in rounds)
        if any(it.verdict != Verdict.UNSOLVABLE for it in rounds):
            report.disagreements.append(f"Deal {number} was not proved lost")
    report.row("Proving the 8 lost deals", ms(ours), ms(theirs), f"{theirs / ours:.1f}× as fast")


def proof_memory(report: Report) -> None:
    """Report the kernel's peak memory for each stored position, best-first search included."""
    sizes = [_bytes_and_positions(number, Rules(), None) for number in UNSOLVABLE_DEALS]
    held, stored = map(sum, zip(*sizes, strict=True))
    report.row("Memory in those proofs", f"{held / stored:.0f} bytes a position")
    for positions in 1_000_000, 3_000_000, 10_000_000:
        held, stored = _bytes_and_positions(ENDLESS_PROOF, Rules(cells=2), positions)
        report.row(f"Memory in a proof of {stored:,}", f"{held / stored:.0f} bytes a position")


def variants(report: Report) -> None:
    deals = range(1, report.scaled(1000) + 1)
    for name, rules in VARIANTS.items():
        races = [race(report, deal(number, rules), peer.FAST_THEN_COMPLETE, 1) for number in deals]
        ours, theirs = sum(it.cpu for it in races), sum(it.theirs.cpu for it in races)
        report.row(
            f"{name}, deals 1–{deals[-1]}, 1 s each",
            f"{ms(ours)}; {tally([it.verdict for it in races])}",
            f"{ms(theirs)}; {tally([it.theirs.verdict for it in races])}",
            f"{theirs / ours:.1f}× as fast",
        )


def _bytes_and_positions(number: int, rules: Rules, positions: int | None) -> tuple[int, int]:
    search = open_search(rules, Effort.FAST, Limit(seconds=None, positions=positions))
    search.solve_deals(number, 1)
    return search.peak_bytes, search.proof_size
