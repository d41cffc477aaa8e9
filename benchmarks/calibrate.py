"""Calibrates the difficulty score: `python -m benchmarks.calibrate --help`.

Run it after any change to the search or its weights. It measures positions and moves, never time,
so every run gives the same result.
"""

import json
from itertools import count, islice
from statistics import pstdev, quantiles
from typing import Final

import click

from freecell import Game, Limit, Rules, deal
from freecell.coach.budget import Budget
from freecell.coach.rating import measure
from freecell.coach.scores import SCALES, Scale

FIRST_DEAL: Final = 2_000_001  # Benchmarks and tests use only deals below this.


def calibrate(game: Game, deals: int) -> Scale:
    """Measure `deals` winnable deals, and return a scale that spreads their scores evenly."""
    positions = (deal(number, Rules(game)) for number in count(FIRST_DEAL))
    measured = (measure(position, Budget(Limit(seconds=None)))[1] for position in positions)
    sample = list(islice(filter(None, measured), deals))
    spread_of_cells = pstdev(each.cells_needed for each in sample)
    weight = pstdev(each.length for each in sample) / spread_of_cells if spread_of_cells else 0
    scale = Scale(round(weight, 2), [])
    # A score is a rounded percentile, so score n starts at percentile n - 0.5.
    steps = quantiles(map(scale.hardness, sample), n=200)[::2]
    return scale._replace(steps=[round(step, 5) for step in steps])


@click.command(context_settings={"show_default": True})
@click.argument("games", nargs=-1, type=click.Choice([game.value for game in Game]))
@click.option("--deals", default=3000, help="Winnable deals of each game.")
def main(games: tuple[str, ...], deals: int) -> None:
    """Measure deals of GAMES (all by default), and save the hardness at which each score starts."""
    scales = json.loads(SCALES.read_bytes())
    for game in map(Game, games or Game):
        scales[game] = calibrate(game, deals)._asdict()
        lines = (f"  {json.dumps(name)}: {json.dumps(scale)}" for name, scale in scales.items())
        SCALES.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
