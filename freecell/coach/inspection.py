"""What can be seen in a position without a search."""

from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import chain

from freecell.game.cards import KING, Card
from freecell.game.moves import Cell, Column, Foundation, Line, Spot, Step
from freecell.game.position import Position, Turn


@dataclass(frozen=True, slots=True)
class Inspection:
    """`position` is the one asked about after its autoplay; `finish` is empty unless it can."""

    position: Position
    legal_moves: tuple[Turn, ...]
    finish: tuple[Turn, ...]


class _Tap(IntEnum):
    """Where a tapped card goes, best first."""

    HOME = auto()
    ONTO_CARD = auto()
    KING_TO_EMPTY_COLUMN = auto()
    CELL = auto()
    EMPTY_COLUMN = auto()  # It is worth more than a cell, so a lone card takes the cell first.
    POINTLESS = auto()


def inspect(position: Position) -> Inspection:
    """The legal moves, each card's together and best first, and the finish if there is one.

    The order comes from rules of thumb alone, so tap-to-move does not give a solution away.
    """
    _, position = position.autoplay()
    if position.won:  # The game is over, even where a card could be taken back.
        return Inspection(position, (), ())
    by_card: dict[Card, list[Turn]] = {}
    for move in position.legal_moves():
        by_card.setdefault(move.cards[0], []).append(position.turn(move))
    ordered = chain.from_iterable(sorted(turns, key=_tap_order) for turns in by_card.values())
    finish = position.turns(finishing_line(position)) if position.can_finish else ()
    return Inspection(position, tuple(ordered), tuple(finish))


def finishing_line(position: Position) -> Line:
    """Every card home, lowest first and the uncovered one of equals, where `can_finish` holds."""
    piles = [*position.columns, *((card,) for card in position.cells if card)]
    order = sorted(
        (card.rank, len(pile) - depth, card) for pile in piles for depth, card in enumerate(pile)
    )
    return tuple(Step(card, Spot.HOME) for *_, card in order)


def is_pointless(turn: Turn) -> bool:
    """Cell to cell, a whole column to an empty one, or a take-back that autoplay undoes."""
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
            # Of two fitting columns, prefer the one where it buries fewer cards needed sooner.
            return _Tap.ONTO_CARD, sum(under.rank < card.rank for under in column)
        case _:
            return _Tap.KING_TO_EMPTY_COLUMN if card.rank == KING else _Tap.EMPTY_COLUMN, 0
