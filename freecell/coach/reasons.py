"""Finds why a move of a win is worth making, from the position and the moves that follow."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from freecell.game.cards import ACE, Card
from freecell.game.moves import Cell, Column, Foundation, Move
from freecell.game.position import Turn


class ReasonCode(StrEnum):
    GOES_HOME = "goes_home"
    FREES_ACE = "frees_ace"  # It uncovers an ace.
    FREES_NEXT_CARD = "frees_next_card"  # It uncovers the next card for a foundation.
    EMPTIES_COLUMN = "empties_column"
    FREES_CELL = "frees_cell"
    BUILDS_RUN = "builds_run"  # It puts cards that were not part of a run onto one.
    MAKES_ROOM = "makes_room"  # A later move needs a card that this one digs for or takes back.
    LEADS_TO_WIN = "leads_to_win"  # No more specific reason applies.


class LaterMove(NamedTuple):
    """The player's move `moves_ahead` moves later, or an automatic move that follows that one."""

    move: Move
    onto: Card | None
    moves_ahead: int


class Reason(NamedTuple):
    """Why to make a move. `card` is the card that the move frees or builds on."""

    code: ReasonCode
    card: Card | None = None
    later_move: LaterMove | None = None


def landing_card(turn: Turn) -> Card | None:
    """The card that the move puts its cards on; None for a cell, foundation or empty column."""
    onto = turn.step.onto
    return onto if isinstance(onto, Card) else None


def explain(turn: Turn, later: Iterable[Turn]) -> Reason:
    """The first reason that applies to `turn`. The `later` turns are read only as far as needed."""
    cards, source, target = turn.move
    if isinstance(target, Foundation):
        return Reason(ReasonCode.GOES_HOME)
    if isinstance(source, Cell):
        return Reason(ReasonCode.FREES_CELL)
    if isinstance(source, Column):
        covered = turn.before.columns[source.index][: -len(cards)]
        reason = _immediate_gain(turn, covered) or _room_made(turn, covered, later)
    else:
        reason = _room_made(turn, cards, later)
    return reason or Reason(ReasonCode.LEADS_TO_WIN)


def _immediate_gain(turn: Turn, covered: Sequence[Card]) -> Reason | None:
    """A reason that shows at once. `covered` are the cards that the move leaves in its column."""
    if not covered:
        return Reason(ReasonCode.EMPTIES_COLUMN)
    freed = covered[-1]
    if freed.rank == turn.before.foundations[freed.suit_index] + 1:
        code = ReasonCode.FREES_ACE if freed.rank == ACE else ReasonCode.FREES_NEXT_CARD
        return Reason(code, freed)
    onto = landing_card(turn)
    if onto and not turn.before.rules.fits(turn.move.cards[0], freed):
        return Reason(ReasonCode.BUILDS_RUN, onto)
    return None


def _room_made(turn: Turn, reached: Sequence[Card], later: Iterable[Turn]) -> Reason | None:
    """Find the first later move that uses one of the cards that `turn` brings within reach.

    Moving such a card to a cell does not count, as that only digs further.
    """
    moved = turn.move.cards[0]
    for ahead, next_turn in enumerate(later, start=1):
        landings = [(next_turn.move, landing_card(next_turn))]
        for move, onto in landings + [(auto, None) for auto in next_turn.auto]:
            if move.cards[0] == moved:
                if onto in reached or moved in reached:
                    return None  # The card goes back where it came from before anything is gained.
            elif onto in reached or (
                move.cards[0] in reached and not isinstance(move.target, Cell)
            ):
                return Reason(ReasonCode.MAKES_ROOM, later_move=LaterMove(move, onto, ahead))
    return None
