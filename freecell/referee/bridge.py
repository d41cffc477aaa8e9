"""Converts the library's game objects for the compiled referee, and calls it."""

from functools import lru_cache
from typing import Final

from freecell.game.cards import DECK, Card
from freecell.game.moves import Line, Spot
from freecell.game.position import Position
from freecell.game.rules import Rules, numbered_options
from freecell.referee import replay

_CODES: Final[dict[Card | Spot | None, int]] = {
    **{card: card.number for card in DECK},
    Spot.CELL: replay.INTO_CELL,
    Spot.HOME: replay.ONTO_FOUNDATION,
    Spot.EMPTY_COLUMN: replay.INTO_EMPTY_COLUMN,
}


@lru_cache(maxsize=256)
def referee_for(rules: Rules) -> replay.Referee:
    """The referee for `rules`. It is cached, and safe to share between threads."""
    return replay.Referee(numbered_options(rules))


def write_position(position: Position) -> tuple[list[bytes], bytes, bytes]:
    """Convert a position to the referee's columns, cells and foundations."""
    code = _CODES.__getitem__
    return (
        [bytes(map(code, column)) for column in position.columns],
        bytes(map(code, filter(None, position.cells))),
        bytes(position.foundations),
    )


def write_line(line: Line) -> bytes:
    """Convert steps to two bytes each: the card and where it goes."""
    return bytes([_CODES[part] for step in line for part in step])


def check_line(position: Position, line: Line) -> tuple[int, bool]:
    """Replay `line` from `position`, and return (number of legal steps, whether it wins)."""
    return referee_for(position.rules).replay(*write_position(position), write_line(line))


def wins(position: Position, line: Line) -> bool:
    return check_line(position, line)[1]
