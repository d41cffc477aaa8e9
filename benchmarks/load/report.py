"""The options and the result rows of the benchmark's parts."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias


class Plan(NamedTuple):
    seconds: int
    rounds: int
    jobs: int


class Row(NamedTuple):
    what: str
    measured: str
    goal: str = ""
    met: bool = True


Part: TypeAlias = Callable[[str, Plan], Iterator[Row]]
"""Measures one back end."""


def table_lines(rows: Iterable[tuple[str, Row]]) -> Iterator[str]:
    yield "| Back end | What | Measured | Goal |\n|---|---|---|---|"
    for back_end, row in rows:
        goal = row.goal and f"{row.goal}: {'met' if row.met else 'MISSED'}"
        yield f"| {back_end} | {row.what} | {row.measured} | {goal} |"


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank, so it is always a value that was measured."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]
