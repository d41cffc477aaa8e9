"""Describes a position without searching: its legal moves, and whether it can simply finish."""

from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import chain

from freecell.coach.decisions import finishing_line
from freecell.game.cards import KING, Card
from freecell.game.moves import Cell, Column, Foundation
from freecell.game.position import Position, Turn, autoplay_is_waiting


@dataclass(frozen=True, slots=True)
class Inspection:
    """The legal moves of `position`, which is the given position after any pending autoplay.

    `finish` sends every card home in order, and is empty if that is not possible yet.
    """

    position: Position
    legal_moves: tuple[Turn, ...]
    finish: tuple[Turn, ...]


class _Tap(IntEnum):
    """Where a tapped card goes, best first."""

    HOME = auto()
    ONTO_CARD = auto()
    KING_TO_EMPTY_COLUMN = auto()
    CELL = auto()
    EMPTY_COLUMN = auto()  # An empty column is worth more than a cell, so the cell is used first.
    POINTLESS = auto()


def inspect(position: Position) -> Inspection:
    """List the legal moves, grouped by card and best first, and the finish if there is one.

    The order comes from rules of thumb and not from a search, so a game can use it for
    tap-to-move without giving a solution away.
    """
    _, position = position.autoplay()
    if position.won:  # The game is over, even where a card could be taken back.
        return Inspection(position, (), ())
    by_card: dict[Card, list[Turn]] = {}
    for move in position.legal_moves():
        by_card.setdefault(move.cards[0], []).append(position.turn(move))
    ordered = chain.from_iterable(sorted(turns, key=_tap_order) for turns in by_card.values())
    finish = position.turns(finishing_line(position))
    return Inspection(position, tuple(ordered), tuple(finish))


def is_pointless(turn: Turn) -> bool:
    """Whether a move changes nothing but the order of the columns and cells.

    That is so for a move from cell to cell, for a whole column that moves to an empty one, and
    for a take-back that autoplay undoes.
    """
    if autoplay_is_waiting(turn.before):  # Any move starts it, so that does not count as a change.
        turn = turn.before.turn(turn.move, autoplay=False)
    return turn.after.key == turn.before.key


def _tap_order(turn: Turn) -> tuple[_Tap, int]:
    card = turn.move.cards[0]
    if is_pointless(turn):
        return _Tap.POINTLESS, 0
    match turn.move.target:
        case Foundation():
            return _Tap.HOME, 0
        case Cell():
            return _Tap.CELL, 0
        case Column(index) if column := turn.before.columns[index]:
            # Of two fitting columns, prefer the one where the card covers fewer lower cards.
            return _Tap.ONTO_CARD, sum(under.rank < card.rank for under in column)
        case _:
            return _Tap.KING_TO_EMPTY_COLUMN if card.rank == KING else _Tap.EMPTY_COLUMN, 0
