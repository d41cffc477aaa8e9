"""Measures the time and memory to prove a loss, and compares the other games with the peer."""

import random
from statistics import median
from typing import Final

from benchmarks.engine import peer
from benchmarks.engine.race import race, tally
from benchmarks.engine.report import Report, ms
from freecell import Effort, Limit, Position, Rules, Verdict, deal, solve
from freecell.search.solver import open_search, run_search
from freecell.wire.games import read_game
from tests.support.positions import HOPELESS, UNSOLVABLE_DEALS, random_walk

ROUNDS: Final = 5
VARIANTS: Final = {
    **{f"{cells} cell{'s' * (cells != 1)}": Rules(cells=cells) for cells in (3, 2, 1, 0)},
    "Baker's Game": Rules("bakers_game"),
    "Eight Off": Rules("eight_off"),
}
# The last nine of 8.6 billion deals to be decided. Shlomi Fish proved them lost.
HARDEST_DEALS: Final = (
    *(219837216, 1252215044, 2255988055, 2901685480, 2902413565),
    *(4260084873, 6687921694, 6825625742, 7489392343),
)
PEER_SECONDS: Final = 15


def unsolvable_deals(report: Report) -> None:
    ours = theirs = 0.0
    for number in UNSOLVABLE_DEALS:
        rounds = [race(report, deal(number), peer.COMPLETE, 60) for _ in range(ROUNDS)]
        ours += median(run.cpu for run in rounds)
        theirs += median(run.theirs.cpu for run in rounds)
        if any(run.verdict != Verdict.UNSOLVABLE for run in rounds):
            report.disagreements.append(f"Deal {number} was not proved lost")
    report.row("Proving the 8 lost deals", ms(ours), ms(theirs), f"{theirs / ours:.1f}× as fast")


def hardest_deals(report: Report) -> None:
    deals = HARDEST_DEALS[: report.scaled(len(HARDEST_DEALS))]
    races = [race(report, deal(number), peer.COMPLETE, PEER_SECONDS) for number in deals]
    positions = [solve(deal(number), "fast").positions for number in deals]
    report.row(
        f"The {len(deals)} hardest deals, {PEER_SECONDS} s each",
        f"{tally([run.verdict for run in races])}; the slowest {ms(max(run.cpu for run in races))};"
        f" {min(positions):,} to {max(positions):,} positions",
        tally([run.theirs.verdict for run in races]),
    )


def proof_memory(report: Report) -> None:
    """Report the kernel's peak memory for each stored position, best-first search included."""
    sizes = [_bytes_and_positions(deal(number), None) for number in UNSOLVABLE_DEALS]
    held, stored = map(sum, zip(*sizes, strict=True))
    report.row("Memory in those proofs", f"{held / stored:.0f} bytes a position")
    for positions in 1_000_000, 3_000_000, 10_000_000:
        held, stored = _bytes_and_positions(read_game(HOPELESS).position, positions)
        report.row(f"Memory in a proof of {stored:,}", f"{held / stored:.0f} bytes a position")


def variants(report: Report) -> None:
    deals = range(1, report.scaled(1000) + 1)
    for name, rules in VARIANTS.items():
        races = [race(report, deal(number, rules), peer.FAST_THEN_COMPLETE, 1) for number in deals]
        ours, theirs = sum(run.cpu for run in races), sum(run.theirs.cpu for run in races)
        report.row(
            f"{name}, deals 1–{deals[-1]}, 1 s each",
            f"{ms(ours)}; {tally([run.verdict for run in races])}",
            f"{ms(theirs)}; {tally([run.theirs.verdict for run in races])}",
            f"{theirs / ours:.1f}× as fast",
        )


def _bytes_and_positions(position: Position, positions: int | None) -> tuple[int, int]:
    search = open_search(position.rules, Effort.FAST, Limit(seconds=None, positions=positions))
    run_search(search, position)
    return search.peak_bytes, search.proof_size


def careless(report: Report) -> None:
    """Count the `unknown` verdicts after up to 60 random moves, in games with take-back."""
    rng = random.Random(1)
    for autoplay in "off", "safe":
        rules = Rules(take_back=True, autoplay=autoplay)
        deals = (deal(rng.randint(1, 10**6), rules) for _ in range(report.scaled(50_000)))
        found = [solve(random_walk(rng, start, rng.randint(5, 60)), "fast") for start in deals]
        slowest = max(solution.seconds for solution in found)
        report.row(
            f"Careless play with take-back, autoplay `{autoplay}`",
            f"{tally([solution.verdict for solution in found])}; the slowest {ms(slowest)}",
        )
