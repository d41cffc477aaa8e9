"""Replays moves that a caller has already played."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from freecell.cards import Card
from freecell.errors import FreeCellError, IllegalMoveError
from freecell.messages import N_
from freecell.moves import Foundation, Move
from freecell.notation.fields import read_choice
from freecell.notation.standard import WrittenMove, read_move, split_moves
from freecell.position import Position, Turn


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


def replay(
    start: Position,
    moves: str | Sequence[Move | str],
    auto_moves: AutoMoves | str = AutoMoves.OMITTED,
) -> History:
    """Play `moves`, given as objects or in standard notation, from `start`.

    Raises `UnreadableError` or `IllegalMoveError`, with the entry's `index` among its `params`.
    """
    autoplay = read_choice(AutoMoves, auto_moves, "auto_moves") is AutoMoves.OMITTED
    sent = _read_all(split_moves(moves) if isinstance(moves, str) else moves)
    automatic, position = start.autoplay() if autoplay else ((), start)
    just_home = {move.cards for move in automatic}
    autoplayed = set(just_home)
    entries, skipped = [], []
    for index, entry in enumerate(sent):
        if isinstance(entry, Move) and _goes_home(entry) and entry.cards in just_home:
            just_home.remove(entry.cards)
            skipped.append((index, entry))
            continue
        try:
            move = entry if isinstance(entry, Move) else entry.meaning(position)
            _check_still_in_play(move, position, autoplayed)
            turn = position.turn(move, autoplay=autoplay)
        except IllegalMoveError as error:
            error.at_move(index)
            raise
        entries.append(Entry(index, turn))
        position = turn.after
        just_home = {move.cards for move in turn.auto}
        autoplayed |= just_home
    return History(start, tuple(entries), position, len(sent), tuple(skipped))


def _read_all(moves: Sequence[Move | str]) -> list[Move | WrittenMove]:
    read: list[Move | WrittenMove] = []
    try:
        for move in moves:
            read.append(read_move(move) if isinstance(move, str) else move)  # noqa: PERF401
    except FreeCellError as error:
        error.at_move(len(read))
        raise
    return read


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
