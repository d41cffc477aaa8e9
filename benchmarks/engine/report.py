"""What a run found: the table's rows, the chart's points, and any wrong verdict."""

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
    share: float  # Of each range of deals; below 1 for a quick look.
    points: list[Point] = field(default_factory=list)
    disagreements: list[str] = field(default_factory=list)

    def some(self, count: int) -> int:
        return max(round(count * self.share), 1)

    @staticmethod
    def row(work: str, ours: str, peer: str = "", ratio: str = "") -> None:
        """Rows are printed as they come, because a whole run takes a while."""
        click.echo(f"| {work} | {ours} | {peer} | {ratio} |")


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 1 else f"{seconds:.1f} s"
