"""Finds what a move works towards, by playing the rest of the win with and without that move."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from freecell.game.cards import Card
from freecell.game.errors import IllegalMoveError
from freecell.game.moves import Foundation, Move, Step
from freecell.game.position import Turn, table_of
from freecell.game.table import Table


class GoalKind(StrEnum):
    SENDS_HOME = "sends_home"  # `card` reaches its foundation.
    EMPTIES_COLUMN = "empties_column"  # The column that has `card` at its base becomes empty.
    WINS_GAME = "wins_game"  # `card` is the last to go home.


@dataclass(frozen=True, slots=True)
class Goal:
    """A gain that comes `moves_ahead` moves later; 0 means with this move and its autoplay."""

    kind: GoalKind
    card: Card
    moves_ahead: int


def find_goal(turn: Turn, rest: Iterable[Step]) -> Goal | None:
    """The first gain along `rest` that depends on `turn`.

    What the move plainly does by itself, such as sending its own card home, does not count.
    Emptying a column counts only if nothing else is gained.
    """
    if turn.after.won:
        return Goal(GoalKind.WINS_GAME, (turn.move, *turn.auto)[-1].cards[0], 0)
    if turn.auto:
        return Goal(GoalKind.SENDS_HOME, turn.auto[-1].cards[0], 0)
    played, skipped = table_of(turn.after), table_of(turn.before)
    for ahead, step in enumerate(rest, start=1):
        empty, empty_if_skipped = played.columns.count([]), skipped.columns.count([])
        moves = _play(played, step)
        with suppress(IllegalMoveError):
            _play(skipped, step)
        for (card, *_), _, target in reversed(moves):
            if isinstance(target, Foundation) and card.rank > skipped.foundations[card.suit_index]:
                return Goal(GoalKind.SENDS_HOME, card, ahead)
        emptied = len(moves) == 1 and played.columns.count([]) > empty
        if emptied and skipped.columns.count([]) <= empty_if_skipped:
            return Goal(GoalKind.EMPTIES_COLUMN, step.card, ahead)
    if turn.after.empty_columns > turn.before.empty_columns:
        return Goal(GoalKind.EMPTIES_COLUMN, turn.move.cards[0], 0)
    return None


def _play(table: Table, step: Step) -> list[Move]:
    """Play `step` and its autoplay, and return all the moves made."""
    move = table.move_for(step)
    table.play(move)
    return [move, *table.autoplay()]
