"""A difficulty from 0 to 100: where a game's measures stand among those of random deals."""

import json
import math
from bisect import bisect
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

from freecell.game.rules import Game

SCALES: Final = Path(__file__).with_name("scales.json")
"""Written by `benchmarks.calibrate`."""


class Measures(NamedTuple):
    cells_needed: int
    length: int  # Of a short win under the game's usual rules,
    positions: int  # and the work of finding it.


class Scale(NamedTuple):
    moves_a_cell: float  # Gives the cells and the length equal weight.
    steps: list[float]  # The hardness at which the score becomes 1, 2 and so on.

    def hardness(self, measures: Measures) -> float:
        """The work only parts equals, which would otherwise share one score by the hundred."""
        tie_break = math.log(measures.positions + 1) / 100
        return measures.length + self.moves_a_cell * measures.cells_needed + tie_break


def score_of(game: Game, measures: Measures) -> int:
    scale = _scale(game)
    return bisect(scale.steps, scale.hardness(measures))


@cache
def _scale(game: Game) -> Scale:
    return Scale(**json.loads(SCALES.read_bytes())[game])
