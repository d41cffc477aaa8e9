"""Replays moves that a caller has already played."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from freecell.game.cards import Card
from freecell.game.errors import IllegalMoveError
from freecell.game.moves import Foundation, Move
from freecell.game.position import Position, Turn, play_on, table_of
from freecell.game.table import Table
from freecell.words.messages import N_


class AutoMoves(StrEnum):
    """Whether a list of moves spells out the automatic ones."""

    OMITTED = "omitted"  # Autoplay runs at the start and after each move.
    LISTED = "listed"  # Every move is played literally, with no autoplay.


class Entry(NamedTuple):
    """A move that was played, and its place in the list as it was sent."""

    index: int  # type: ignore[assignment]
    turn: Turn


class History(NamedTuple):
    """A game so far. `sent` counts the `entries`, and the moves `skipped` as autoplay's own."""

    start: Position
    entries: tuple[Entry, ...]
    position: Position
    sent: int
    skipped: tuple[tuple[int, Move], ...] = ()


class Intention(Protocol):
    """A move that only a position gives a meaning, as one in notation."""

    def meaning(self, table: Table) -> Move: ...


def play_through(
    start: Position,
    sent: Sequence[Move | Intention],
    auto_moves: AutoMoves,
    *,
    settled: bool = True,
) -> History:
    """Unless `settled`, autoplay starts only after the first move.

    Raises `IllegalMoveError`, with the entry's `index` among its `params`.
    """
    autoplay = auto_moves is AutoMoves.OMITTED
    automatic, position = start.autoplay() if autoplay and settled else ((), start)
    just_home = {move.cards for move in automatic}
    autoplayed = set(just_home)
    entries, skipped, table = [], [], table_of(position)
    for index, entry in enumerate(sent):
        if isinstance(entry, Move) and _goes_home(entry) and entry.cards in just_home:
            just_home.remove(entry.cards)
            skipped.append((index, entry))
            continue
        try:
            move = entry if isinstance(entry, Move) else entry.meaning(table)
            _check_still_in_play(move, position, autoplayed)
            turn = play_on(table, position, move, autoplay=autoplay)
        except IllegalMoveError as error:
            error.at_move(index)
            raise
        entries.append(Entry(index, turn))
        position = turn.after
        just_home = {move.cards for move in turn.auto}
        autoplayed |= just_home
    return History(start, tuple(entries), position, len(sent), tuple(skipped))


def _goes_home(move: Move) -> bool:
    return (
        isinstance(move.target, Foundation)
        and not isinstance(move.source, Foundation)
        and all(card.suit == move.target.suit for card in move.cards)
    )


def _check_still_in_play(move: Move, position: Position, autoplayed: set[tuple[Card, ...]]) -> None:
    """A client that plays without autoplay would otherwise only hear that its card is gone."""
    if move.cards not in autoplayed or isinstance(move.source, Foundation):
        return
    card = move.cards[0]
    if card.rank <= position.foundations[card.suit_index]:
        raise IllegalMoveError(
            "already_home",
            N_(
                "Autoplay has already sent {card} home; "
                "to play every move literally, set auto_moves to listed"
            ),
            card=card,
        )
