"""Scores a position from 0 to 100: the percentage of the game's random deals that are easier."""

import json
import math
from bisect import bisect
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

from freecell.game.options import Game
from freecell.game.rules import DEFAULTS, Rules

SCALES: Final = Path(__file__).with_name("scales.json")
"""Written by `benchmarks.calibrate`."""

FIXED_BY_SCALE: Final = ("columns", "build", "empty_columns", "dealt_to_cells")


class Measures(NamedTuple):
    """What a score is computed from."""

    cells_needed: int
    length: int  # The moves in a short win under the game's usual rules.
    positions: int  # The positions searched to find that win.


class Scale(NamedTuple):
    """One game's calibration, as stored in `SCALES`."""

    moves_per_cell: float  # Chosen so that the cells needed and the length weigh equally.
    steps: list[float]  # The hardness at which the score becomes 1, 2 and so on.

    def hardness(self, measures: Measures) -> float:
        """Combine the measures into one number. `positions` only breaks the many ties."""
        tie_break = math.log(measures.positions + 1) / 100
        return measures.length + self.moves_per_cell * measures.cells_needed + tie_break


def has_scale(rules: Rules) -> bool:
    """Whether deals under `rules` are comparable to those that the game's scale was made from."""
    return all(getattr(rules, name) == DEFAULTS[rules.game][name] for name in FIXED_BY_SCALE)


def score_of(rules: Rules, measures: Measures) -> int | None:
    if not has_scale(rules):
        return None
    scale = _scale(rules.game)
    return bisect(scale.steps, scale.hardness(measures))


@cache
def _scale(game: Game) -> Scale:
    return Scale(**json.loads(SCALES.read_bytes())[game])
