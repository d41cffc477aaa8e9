"""Measures the time to a first win. It times whole processes, start-up included."""

import compileall
from statistics import median
from typing import Final

import freecell
from benchmarks.engine import peer
from benchmarks.engine.clocks import FREECELL, Run, run
from benchmarks.engine.report import Report, ms

FIRST_DEAL: Final = 500_001
ROUNDS: Final = 5


def first_win(report: Report) -> None:
    compileall.compile_dir(freecell.__path__[0], quiet=1)  # As `pip install` does.
    count = report.scaled(20_000)
    last = FIRST_DEAL + count - 1
    rounds = [
        (
            _scan(count, 1, "--no-replay").cpu,
            peer.range_seconds(FIRST_DEAL, last),
            _scan(count, 1).cpu,
        )
        for _ in range(ROUNDS)
    ]
    alone, theirs, replayed = (median(times) / count for times in zip(*rounds, strict=True))
    for name, ours in ("`--no-replay`", alone), ("with replay", replayed):
        report.row(
            f"`fast`, {count:,} deals, {name}",
            ms(ours),
            ms(theirs),
            f"{theirs / ours:.2g}× as fast",
        )


def two_cores(report: Report) -> None:
    count = report.scaled(100_000)
    rounds = [[_scan(count, jobs).wall for jobs in (1, 2)] for _ in range(3)]
    one, two = map(median, zip(*rounds, strict=True))
    report.row(
        f"`scan` of {count:,} deals on 2 cores, wall time",
        f"{ms(two)}; {ms(one)} on one",
        ratio=f"{one / two:.2f}× one core",
    )


def _scan(count: int, jobs: int, *flags: str) -> Run:
    result = run([*FREECELL, "scan", FIRST_DEAL, FIRST_DEAL + count - 1, "--jobs", jobs, *flags])
    if result.output.count("solvable") != count:
        raise RuntimeError("The scan did not decide every deal")
    return result
