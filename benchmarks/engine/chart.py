"""Draws the chart of mean win length against CPU time."""

from pathlib import Path
from typing import Final

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmarks.engine.report import Point

MACROXUE: Final = "macroxue/freecell (measured on another machine)"
MEASURED_ELSEWHERE: Final = [
    Point(MACROXUE, "safe", 0.008, 41.8),
    Point(MACROXUE, "safe", 0.063, 37.7),
    Point(MACROXUE, "safe", 0.234, 36.2),
    Point(MACROXUE, "off", 0.144, 80.6),
    Point(MACROXUE, "off", 0.674, 79.3),
]


def draw(points: list[Point], path: Path) -> None:
    figure = Figure(figsize=(10, 4), layout="constrained")
    for index, autoplay in enumerate(("safe", "off"), start=1):
        axes = figure.add_subplot(1, 2, index)
        _plot(axes, [point for point in points + MEASURED_ELSEWHERE if point.autoplay == autoplay])
        axes.set(
            title=f"Autoplay {autoplay}",
            xscale="log",
            xlabel="CPU time for a deal, ms",
            ylabel="Mean moves in a win",
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=90)


def _plot(axes: Axes, points: list[Point]) -> None:
    for solver in dict.fromkeys(point.solver for point in points):
        own = [point for point in points if point.solver == solver]
        axes.plot(
            [point.seconds * 1000 for point in own],
            [point.length for point in own],
            "o--" if solver == MACROXUE else "o-",
            color="grey" if solver == MACROXUE else None,
            label=solver,
        )
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small")
