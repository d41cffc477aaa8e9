"""The kernel's weights: a file for each kind of game and search, written by the tuner."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Final, TypeAlias

from freecell.game.rules import Autoplay, Game, Rules

Weights: TypeAlias = Mapping[str, int | list[int]]

FOLDER: Final = Path(__file__).parent


def first_win_name(rules: Rules) -> str:
    return f"{_kind_of_game(rules)}-first"


def short_win_name(rules: Rules) -> str:
    search = "short" if rules.autoplay is Autoplay.SAFE else "short-manual"
    return f"{_kind_of_game(rules)}-{search}"


@cache
def load(name: str) -> Weights:
    weights: Weights = json.loads((FOLDER / f"{name}.json").read_bytes())
    return weights


def _kind_of_game(rules: Rules) -> str:
    if rules.game is Game.FREECELL and rules.cells <= 2:
        return "few_cells"
    return rules.game.value
