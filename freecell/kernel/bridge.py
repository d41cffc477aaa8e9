"""Translates between the game's objects and the kernel's numbers."""

import math
import sys
from collections.abc import Callable
from typing import Final

from freecell import weights
from freecell.cards import DECK, Card
from freecell.kernel import engine
from freecell.moves import Line, Spot, Step
from freecell.position import Position
from freecell.rules import Autoplay, Game, Rules
from freecell.search import Effort, Limit, Verdict

NORMAL_WIDTH: Final = 128
"""Doubling it saves a third of a move, and nearly doubles what a new hint costs."""

_ENDLESS: Final = 2**60

VERDICTS: Final = {True: Verdict.SOLVABLE, False: Verdict.UNSOLVABLE, None: Verdict.UNKNOWN}

_ONTO: Final[dict[int, Card | Spot]] = {
    **dict(enumerate(DECK)),
    engine.ONTO_CELL: Spot.CELL,
    engine.ONTO_HOME: Spot.HOME,
    engine.ONTO_EMPTY_COLUMN: Spot.EMPTY_COLUMN,
}


def open_search(
    rules: Rules, effort: Effort, limit: Limit, should_stop: Callable[[], bool] | None = None
) -> engine.Search:
    return engine.Search(
        write_rules(rules),
        weights.load(weights.first_win_name(rules)),
        weights.load(weights.short_win_name(rules)),
        width=0 if effort is Effort.FAST else NORMAL_WIDTH,
        widens=effort is Effort.BEST,
        seconds=limit.seconds or math.inf,
        positions=min(limit.positions or _ENDLESS, _ENDLESS),
        memory=min(limit.memory_mb * 2**20, sys.maxsize),
        should_stop=should_stop,
    )


def write_rules(rules: Rules) -> dict[str, int]:
    return {
        "cells": rules.cells,
        "by_suit": rules.builds_by_suit,
        "kings_only": rules.game is Game.EIGHT_OFF,
        "take_back": rules.take_back,
        "autoplay": rules.autoplay is Autoplay.SAFE,
    }


def write_layout(position: Position) -> tuple[list[bytes], bytes]:
    columns = [bytes([card.number for card in column]) for column in position.columns]
    return columns, bytes([card.number for card in position.cells if card])


def read_line(steps: bytes) -> Line:
    return tuple(
        Step(DECK[card], _ONTO[onto]) for card, onto in zip(steps[::2], steps[1::2], strict=True)
    )
