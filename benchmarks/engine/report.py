"""Collects a run's results: the table's rows, the chart's points and any wrong verdicts."""

from dataclasses import dataclass, field
from typing import NamedTuple

import click


class Point(NamedTuple):
    solver: str
    autoplay: str
    seconds: float
    length: float


@dataclass
class Report:
    share: float  # The fraction of each range of deals to use. Below 1 for a quick run.
    points: list[Point] = field(default_factory=list)
    disagreements: list[str] = field(default_factory=list)

    def scaled(self, count: int) -> int:
        """`count` multiplied by `share`, but at least 1."""
        return max(round(count * self.share), 1)

    @staticmethod
    def row(work: str, ours: str, peer: str = "", ratio: str = "") -> None:
        """Print a table row immediately, because a whole run takes a long time."""
        click.echo(f"| {work} | {ours} | {peer} | {ratio} |")


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 1 else f"{seconds:.1f} s"
