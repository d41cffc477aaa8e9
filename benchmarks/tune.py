"""Tunes one of the kernel's weight files with CMA-ES: `python -m benchmarks.tune --help`.

It counts positions and moves, never time, so a seed and a starting file repeat a run exactly.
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
from freecell.kernel import bridge, engine, weights

FIRST_TRAINING_DEAL: Final = 2_000_001  # Benchmarks use only deals below this.
LAST_TRAINING_DEAL: Final = 2**31 - 1
MID_GAME_SHARE: Final = 0.1
POINT: Final = 64  # Weights are whole numbers; a search step is about this many.

GAMES: Final = {
    "freecell": ("freecell", 4),
    "few_cells": ("freecell", 2),
    "bakers_game": ("bakers_game", 4),
    "eight_off": ("eight_off", 8),
    "forecell": ("forecell", 4),
}
# What a word in a file's name says of the rules.
WORDS: Final = {
    "manual": {"autoplay": "off"},
    "all": {"autoplay": "all"},
    "single": {"runs": "single"},
}
# Terms that are multiplied by a count move in smaller steps.
COUNTED: Final = ("rank", "above", "below", "cards", "covers", "work_left", "not_home", "move_made")

Layout = tuple[list[bytes], bytes]


@dataclass(frozen=True)
class Trial:
    """How a set of weights is judged. Lower is better."""

    rules: Rules
    width: int  # 0 judges the first win.
    most_positions: int

    def search(self, candidate: weights.Weights) -> engine.Search:
        first_win = (
            weights.load(weights.name_for(self.rules, short=False)) if self.width else candidate
        )
        return engine.Search(
            bridge.write_rules(self.rules),
            first_win,
            candidate,
            width=self.width,
            widens=False,
            seconds=math.inf,
            positions=self.most_positions + 200 * self.width,
            memory=2**30,
        )

    def judge(self, candidate: weights.Weights, layouts: list[Layout]) -> float:
        search = self.search(candidate)
        results = [search.solve(*layout) for layout in layouts]
        if self.width:
            return fmean(len(steps) // 2 for _, steps, _ in results)
        # The mean itself is mostly the luck of a few hard deals; this power steadies it.
        return float(fmean(positions**0.7 for _, _, positions in results) ** (1 / 0.7))

    def draw(self, rng: random.Random, count: int, current: weights.Weights) -> list[Layout]:
        """Fresh positions that can be won: no weights change the cost of a loss."""
        first = Trial(self.rules, 0, self.most_positions * (1 if self.width else 4))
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
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("search", type=click.Choice(["first", "short"]))
@click.argument("words", type=click.Choice(list(WORDS)), nargs=-1)
@click.option("--seed", type=click.IntRange(1), default=1)
@click.option("--generations", default=200)
@click.option("--population", default=32)
@click.option("--positions", default=100, help="Fresh training positions in each generation.")
@click.option("--width", default=16, help="Of the beam, for the short searches.")
@click.option("--step", default=0.6, help="The first step, in points of 64.")
@click.option("--output", type=click.Path(path_type=Path), help="Instead of the file itself.")
def main(  # noqa: PLR0913
    game: str,
    search: str,
    words: tuple[str, ...],
    *,
    seed: int,
    generations: int,
    population: int,
    positions: int,
    width: int,
    step: float,
    output: Path | None,
) -> None:
    """Improve the weights in use for GAME and SEARCH. WORDS narrow the rules."""
    rng = random.Random(seed)
    name = "-".join([game, search, *(word for word in WORDS if word in words)])
    variant, cells = GAMES[game]
    rules = Rules(variant, cells=cells)
    for word in words:
        rules = rules.replace(**WORDS[word])
    trial = Trial(rules, 0 if search == "first" else width, most_positions=2000)
    current = weights.load(weights.name_for(rules, short=search == "short"))
    terms = _flatten(current)
    options = {
        "seed": seed,
        "popsize": population,
        "verbose": -9,
        "CMA_stds": [0.25 if any(word in term for word in COUNTED) else 1 for term, _ in terms],
    }
    strategy = cma.CMAEvolutionStrategy([value for _, value in terms], step * POINT, options)
    recent: list[float] = []
    average = strategy.mean.copy()
    for generation in range(1, generations + 1):
        layouts = trial.draw(rng, positions, current)
        vectors = strategy.ask()
        strategy.tell(vectors, [trial.judge(_unflatten(current, v), layouts) for v in vectors])
        # The mean wanders with each generation's luck; its recent average is better than it.
        average += (strategy.result.xfavorite - average) / (1 + generation / 8)
        current = _unflatten(current, average)
        recent.append(trial.judge(current, layouts))
        if generation % 20 == 0 or generation == generations:
            click.echo(f"{name}, generation {generation}: {fmean(recent):.2f}")
            _save(output or weights.FOLDER / f"{name}.json", current)
            recent.clear()


if __name__ == "__main__":
    main()
