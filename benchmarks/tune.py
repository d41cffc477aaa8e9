"""Tunes one of the kernel's weight files with CMA-ES: `python -m benchmarks.tune --help`.

Each generation draws new deals above 2,000,000, which no benchmark uses, and mid-game positions
from them. `make bench` installs what it needs.

It measures positions and moves, never time, so the same seed and starting file give the same
result.
"""

import json
import math
import random
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Final

import click
import cma

from freecell import Position, Rules, deal
from freecell.game.rules import numbered_options
from freecell.kernel import bridge, engine, weights

FIRST_TRAINING_DEAL: Final = 2_000_001  # Benchmarks use only deals below this.
LAST_TRAINING_DEAL: Final = 2**31 - 1
MID_GAME_SHARE: Final = 0.1
STEP_UNIT: Final = 64  # The unit of --step, in weight points. Weights are whole numbers.

# The rules that a file is tuned under, by the part of its name after `first` or `short`.
TRAINING_RULES: Final = {
    "": Rules(),
    "kings": Rules("forecell"),
    "suit-kings": Rules("eight_off"),
    "few-cells": Rules(cells=2),
    "cramped": Rules(cells=2),
    "manual": Rules(autoplay="off"),
    "single": Rules(autoplay="all", runs="single"),
    "all-single": Rules(autoplay="all", runs="single"),
    "manual-single": Rules(autoplay="off", runs="single"),
}
# A weight whose name contains one of these is multiplied by a count, so it takes smaller steps.
COUNTED: Final = (
    "rank",
    "above",
    "below",
    "cards",
    "covers",
    "moves_left",
    "not_home",
    "move_made",
)

Layout = tuple[list[bytes], bytes]


@dataclass(frozen=True)
class Objective:
    """The function that the tuner minimises: positions to a first win, or the win's length."""

    rules: Rules
    width: int  # The beam's width, or 0 to tune the search for a first win.
    max_positions: int

    def search(self, candidate: weights.Weights) -> engine.Search:
        first_win = (
            weights.load(weights.name_for(self.rules, short=False)) if self.width else candidate
        )
        return engine.Search(
            numbered_options(self.rules),
            first_win,
            candidate,
            width=self.width,
            widens=False,
            seconds=math.inf,
            positions=self.max_positions + 200 * self.width,
            memory=2**30,
        )

    def score(self, candidate: weights.Weights, layouts: list[Layout]) -> float:
        search = self.search(candidate)
        results = [search.solve(*layout) for layout in layouts]
        if self.width:
            return fmean(len(steps) // 2 for _, steps, _ in results)
        # A plain mean would depend mostly on luck in a few hard deals. A power mean is steadier.
        return float(fmean(positions**0.7 for _, _, positions in results) ** (1 / 0.7))

    def draw(self, rng: random.Random, count: int, current: weights.Weights) -> list[Layout]:
        """Draw `count` random positions that can be won. Weights do not affect proving a loss."""
        first = Objective(self.rules, 0, self.max_positions * (1 if self.width else 4))
        search = first.search(
            weights.load(weights.name_for(self.rules, short=False)) if self.width else current
        )
        layouts: list[Layout] = []
        while len(layouts) < count:
            layout = bridge.write_layout(_training_position(rng, self.rules))
            if search.solve(*layout)[0]:
                layouts.append(layout)
        return layouts


def _training_position(rng: random.Random, rules: Rules) -> Position:
    position = deal(rng.randint(FIRST_TRAINING_DEAL, LAST_TRAINING_DEAL), rules)
    if rng.random() < MID_GAME_SHARE:
        for _ in range(rng.randint(1, 12)):
            if moves := position.legal_moves():
                position = position.play(rng.choice(moves))
    return position


def _flatten(values: weights.Weights) -> list[tuple[str, int]]:
    return [
        (name, item)
        for name, value in values.items()
        for item in (value if isinstance(value, list) else [value])
    ]


def _unflatten(template: weights.Weights, vector: list[float]) -> weights.Weights:
    items = (round(item) for item in vector)
    return {
        name: [next(items) for _ in value] if isinstance(value, list) else next(items)
        for name, value in template.items()
    }


def _save(path: Path, values: weights.Weights) -> None:
    lines = (f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in values.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


@click.command(context_settings={"show_default": True})
@click.argument("name", type=click.Choice(list(dict([*weights.FIRST_WIN, *weights.SHORT_WIN]))))
@click.option("--seed", type=click.IntRange(1), default=1)
@click.option("--generations", default=200)
@click.option("--population", default=32)
@click.option("--positions", default=100, help="Fresh training positions in each generation.")
@click.option("--width", default=16, help="The beam's width, for a file that shortens wins.")
@click.option("--step", default=0.6, help="CMA-ES's first step size, in units of 64 points.")
@click.option(
    "--output", type=click.Path(path_type=Path), help="Write here, not to the weights file."
)
def main(  # noqa: PLR0913
    name: str,
    *,
    seed: int,
    generations: int,
    population: int,
    positions: int,
    width: int,
    step: float,
    output: Path | None,
) -> None:
    """Improve the weights in the file NAME."""
    rng = random.Random(seed)
    search, _, kind = name.partition("-")
    rules = TRAINING_RULES[kind]
    objective = Objective(rules, 0 if search == "first" else width, max_positions=2000)
    current = weights.load(name)
    terms = _flatten(current)
    options = {
        "seed": seed,
        "popsize": population,
        "verbose": -9,
        "CMA_stds": [0.25 if any(word in term for word in COUNTED) else 1 for term, _ in terms],
    }
    strategy = cma.CMAEvolutionStrategy([value for _, value in terms], step * STEP_UNIT, options)
    recent: list[float] = []
    average = strategy.mean.copy()
    for generation in range(1, generations + 1):
        layouts = objective.draw(rng, positions, current)
        vectors = strategy.ask()
        strategy.tell(vectors, [objective.score(_unflatten(current, v), layouts) for v in vectors])
        # CMA-ES's mean is noisy from one generation to the next, and a moving average scores
        # better.
        average += (strategy.result.xfavorite - average) / (1 + generation / 8)
        current = _unflatten(current, average)
        recent.append(objective.score(current, layouts))
        if generation % 20 == 0 or generation == generations:
            click.echo(f"{name}, generation {generation}: {fmean(recent):.2f}")
            _save(output or weights.FOLDER / f"{name}.json", current)
            recent.clear()


if __name__ == "__main__":
    main()
