"""The weights of the search's score: one JSON file for each kind of game and search.

`benchmarks.tune` writes the files, and terms.pxd lists the terms that they weight.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Final, TypeAlias

from freecell.game.rules import Autoplay, Game, Rules, Runs

Weights: TypeAlias = Mapping[str, int | list[int]]

FOLDER: Final = Path(__file__).parent

_MANUAL: Final = (Autoplay.OFF, Autoplay.ACES, Autoplay.ACES_AND_TWOS)


@cache
def name_for(rules: Rules, *, short: bool) -> str:
    """The name of the most specific weights file that exists for `rules`.

    `short` selects the weights for shortening a win, as opposed to finding a first one.
    """
    few_cells = rules.game is Game.FREECELL and rules.cells <= 2
    name = f"{'few_cells' if few_cells else rules.game}-{'short' if short else 'first'}"
    applies = {
        "manual": rules.autoplay in _MANUAL,
        "all": rules.autoplay is Autoplay.ALL,
        "single": rules.runs is Runs.SINGLE,
    }
    words = [word for word in applies if applies[word]]
    # Try every suffix that applies, then only the first, then none.
    names = ("-".join([name, *some]) for some in (words, words[:1], []))
    return next(name for name in names if (FOLDER / f"{name}.json").exists())


@cache
def load(name: str) -> Weights:
    weights: Weights = json.loads((FOLDER / f"{name}.json").read_bytes())
    return weights
