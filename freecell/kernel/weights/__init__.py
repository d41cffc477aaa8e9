"""The weights of the search's score, and which file to use under which rules.

`benchmarks.tune` writes the files, and terms.pxd lists the terms that they weight. `first…` finds a
win, and `short…` shortens it. Keep a file only if it clearly beats the one that would be used in
its place: by about 0.3 moves, or a tenth of the time to a first win.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Final, TypeAlias

from freecell.game.rules import Rules

Weights: TypeAlias = Mapping[str, int | list[int]]
Conditions: TypeAlias = Mapping[str, Sequence[int | str]]
"""Rule options, each with the values that it may have."""

Table: TypeAlias = Sequence[tuple[str, Conditions]]
"""File names with their conditions. The first that fits is used, and the last is the default."""

FOLDER: Final = Path(__file__).parent

_BY_SUIT: Final = {"build": ["suit"]}
_KINGS_ONLY: Final = {"empty_columns": ["kings"]}
_FEW_CELLS: Final[Conditions] = {"build": ["alternate"], "cells": [0, 1, 2]}
_MANUAL: Final = {"autoplay": ["off", "aces", "aces_and_twos"]}
_SINGLE: Final = {"runs": ["single"]}

FIRST_WIN: Final[Table] = (
    ("first-kings", _KINGS_ONLY),
    ("first-few-cells", _FEW_CELLS),
    ("first-all-single", {"autoplay": ["all"], **_SINGLE}),
    ("first", {}),
)
SHORT_WIN: Final[Table] = (
    ("short-manual-single", {**_MANUAL, **_SINGLE}),
    ("short-single", _SINGLE),
    ("short-suit-kings", {**_BY_SUIT, **_KINGS_ONLY}),
    ("short-manual", _MANUAL),
    ("short-cramped", _KINGS_ONLY),
    ("short-cramped", _FEW_CELLS),
    ("short", {}),
)


@lru_cache(maxsize=512)
def name_for(rules: Rules, *, short: bool) -> str:
    """The name of the weights file for finding a first win or, with `short`, for shortening it."""
    return next(
        name
        for name, conditions in (SHORT_WIN if short else FIRST_WIN)
        if all(getattr(rules, option) in values for option, values in conditions.items())
    )


@cache
def load(name: str) -> Weights:
    weights: Weights = json.loads((FOLDER / f"{name}.json").read_bytes())
    return weights
