"""Runs the chosen benchmarks, and prints their results as one Markdown table."""

from pathlib import Path
from typing import Final

import click

from benchmarks.engine import chart, coach, extremes, family, length, options, proofs, speed
from benchmarks.engine.report import Report

PARTS: Final = {
    "fast": speed.first_win,
    "cores": speed.two_cores,
    "length": length.lengths,
    "mid-game": length.mid_game,
    "proofs": proofs.unsolvable_deals,
    "hardest": proofs.hardest_deals,
    "memory": proofs.proof_memory,
    "careless": proofs.careless,
    "variants": proofs.variants,
    "options": options.short_wins,
    "shortest": extremes.shortest,
    "longest": extremes.longest,
    "forecell": options.forecell,
    "seahaven": family.seahaven,
    "widths": family.widths,
    "pairs": options.pairs,
    "goals": coach.goals,
    "reversals": coach.reversals,
    "lost": coach.lost_games,
}


@click.command(context_settings={"show_default": True})
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--share", type=click.FloatRange(0, 1), default=1.0, help="The fraction of deals to use."
)
@click.option("--chart", "chart_path", type=click.Path(path_type=Path), default="build/length.png")
def main(parts: tuple[str, ...], share: float, chart_path: Path) -> None:
    """Measure PARTS (all by default) in CPU time, alternating with Freecell Solver."""
    report = Report(share)
    report.row("Work", "This engine", "Freecell Solver", "Ratio")
    report.row("---", "---", "---", "---")
    for name in parts or PARTS:
        PARTS[name](report)
    if report.points:
        chart.draw(report.points, chart_path)
        click.echo(f"\nLength against time: {chart_path}")
    if report.disagreements:
        raise click.ClickException("\n".join(["Wrong verdicts:", *report.disagreements]))


if __name__ == "__main__":
    main()
