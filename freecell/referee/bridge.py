"""Hands the game's objects to the compiled referee."""

from functools import cache
from typing import Final

from freecell.game.cards import DECK, Card
from freecell.game.moves import Line, Spot
from freecell.game.position import Position
from freecell.game.rules import TRAITS, Rules
from freecell.referee import replay

_CODES: Final[dict[Card | Spot | None, int]] = {
    **{card: card.number for card in DECK},
    Spot.CELL: replay.INTO_CELL,
    Spot.HOME: replay.ONTO_FOUNDATION,
    Spot.EMPTY_COLUMN: replay.INTO_EMPTY_COLUMN,
}


@cache
def referee_for(rules: Rules) -> replay.Referee:
    """Threads may share it."""
    traits = TRAITS[rules.game]
    return replay.Referee(
        cells=rules.cells,
        dealt_to_cells=traits.dealt_to_cells,
        by_suit=traits.by_suit,
        kings_only=traits.kings_only,
        take_back=rules.take_back,
        autoplay=rules.autoplay.value,
        runs=rules.runs.value,
    )


def judge(position: Position, line: Line) -> tuple[int, bool]:
    """How many of the steps are legal, and whether all are and they win."""
    code = _CODES.__getitem__
    return referee_for(position.rules).replay(
        [bytes(map(code, column)) for column in position.columns],
        bytes(map(code, filter(None, position.cells))),
        bytes(position.foundations),
        bytes([code(part) for step in line for part in step]),
    )


def wins(position: Position, line: Line) -> bool:
    return judge(position, line)[1]
