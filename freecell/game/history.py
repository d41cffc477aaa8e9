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
    """Whether a list of moves includes the automatic moves to the foundations."""

    OMITTED = "omitted"  # Autoplay runs at the start and after each move.
    LISTED = "listed"  # Every move is played literally, with no autoplay.


class Entry(NamedTuple):
    """A move that was played, and its index in the list that the caller sent."""

    index: int  # type: ignore[assignment]
    turn: Turn


class History(NamedTuple):
    """A replayed game: its start, the moves played, and the position that they reached.

    `skipped` holds the moves that the caller sent but autoplay had just made, each with its index.
    `sent` is the length of the caller's list: the `entries` plus the `skipped` moves.
    """

    start: Position
    entries: tuple[Entry, ...]
    position: Position
    sent: int
    skipped: tuple[tuple[int, Move], ...] = ()


class UnresolvedMove(Protocol):
    """A move that names no cards, such as `3a`. It becomes a `Move` only in a given position."""

    def resolve(self, table: Table) -> Move: ...


def play_through(
    start: Position,
    sent: Sequence[Move | UnresolvedMove],
    auto_moves: AutoMoves,
    *,
    autoplay_first: bool = True,
) -> History:
    """Play the moves in `sent` from `start`, and return the history.

    If `autoplay_first` is false, autoplay does not run until after the first move.

    Raises `IllegalMoveError`, with the move's `index` among its `params`.
    """
    autoplay = auto_moves is AutoMoves.OMITTED
    automatic, position = start.autoplay() if autoplay and autoplay_first else ((), start)
    just_autoplayed = {move.cards for move in automatic}
    autoplayed = set(just_autoplayed)
    entries, skipped, table = [], [], table_of(position)
    for index, entry in enumerate(sent):
        if isinstance(entry, Move) and _goes_home(entry) and entry.cards in just_autoplayed:
            just_autoplayed.remove(entry.cards)
            skipped.append((index, entry))
            continue
        try:
            move = entry if isinstance(entry, Move) else entry.resolve(table)
            _check_not_autoplayed(move, position, autoplayed)
            turn = play_on(table, position, move, autoplay=autoplay)
        except IllegalMoveError as error:
            error.at_move(index)
            raise
        entries.append(Entry(index, turn))
        position = turn.after
        just_autoplayed = {move.cards for move in turn.auto}
        autoplayed |= just_autoplayed
    return History(start, tuple(entries), position, len(sent), tuple(skipped))


def players_moves(history: History) -> int:
    """How many moves the player made. One that autoplay would have made is not counted."""
    turns = (entry.turn for entry in history.entries)
    return sum(
        not (_goes_home(turn.move) and turn.move in table_of(turn.before).autoplay())
        for turn in turns
    )


def _goes_home(move: Move) -> bool:
    return (
        isinstance(move.target, Foundation)
        and not isinstance(move.source, Foundation)
        and all(card.suit == move.target.suit for card in move.cards)
    )


def _check_not_autoplayed(
    move: Move, position: Position, autoplayed: set[tuple[Card, ...]]
) -> None:
    """Explain a move of a card that autoplay has already sent home.

    Without this check, a client that has no autoplay would only be told that the card is missing.
    """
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
