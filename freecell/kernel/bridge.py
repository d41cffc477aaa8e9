"""Converts between the library's game objects and the numbers that the compiled search uses."""

from functools import cache
from typing import Final

from freecell.game.cards import DECK, Card
from freecell.game.moves import Line, Spot, Step
from freecell.game.position import Position
from freecell.kernel import engine

_ONTO: Final[dict[int, Card | Spot]] = {
    **dict(enumerate(DECK)),
    engine.ONTO_CELL: Spot.CELL,
    engine.ONTO_HOME: Spot.HOME,
    engine.ONTO_EMPTY_COLUMN: Spot.EMPTY_COLUMN,
}
_NUMBERS: Final = {onto: number for number, onto in _ONTO.items()}


def write_layout(position: Position) -> tuple[list[bytes], bytes]:
    """Convert a position to the card numbers in its columns and in its cells."""
    columns = [bytes([card.number for card in column]) for column in position.columns]
    return columns, bytes([card.number for card in position.cells if card])


def write_line(line: Line) -> bytes:
    return bytes([_NUMBERS[part] for step in line for part in step])


def read_line(steps: bytes) -> Line:
    """Convert the kernel's steps, two bytes each (the card and where it goes), to a `Line`."""
    return tuple(map(_read_step, steps[::2], steps[1::2]))


@cache
def _read_step(card: int, onto: int) -> Step:
    return Step(DECK[card], _ONTO[onto])
