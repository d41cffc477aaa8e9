"""Checks a solution as it was published, in whichever reading wins."""

from dataclasses import dataclass
from itertools import product
from typing import Final

from freecell.game.errors import IllegalMoveError
from freecell.game.history import AutoMoves, History
from freecell.game.position import Position
from freecell.notation.caveats import Caveat, caveat
from freecell.notation.dialects import (
    Moves,
    ReadAs,
    ReadMoves,
    play_as,
    read_all,
    reading_of,
    try_reading,
)
from freecell.notation.move_lists import split_moves
from freecell.notation.standard import Dialect, WrittenMove
from freecell.words.messages import N_

_READINGS: Final = [ReadAs(*pair) for pair in product(Dialect, AutoMoves)]


@dataclass(frozen=True, slots=True)
class Verification:
    """It has the `history` if every move is legal, and otherwise the `error`."""

    read_as: ReadAs
    history: History | None
    error: IllegalMoveError | None
    warnings: tuple[Caveat, ...] = ()

    @property
    def won(self) -> bool:
        return self.history is not None and self.history.position.won


def verify(
    start: Position,
    moves: Moves,
    *,
    dialect: Dialect | str | None = None,
    auto_moves: AutoMoves | str | None = None,
) -> Verification:
    """With neither option, a text that only another reading wins is read in that way.

    An illegal move is an answer, but an unreadable one raises `UnreadableError`.
    """
    entries = split_moves(moves) if isinstance(moves, str) else moves
    read, asked = read_all(entries), reading_of(dialect, auto_moves, entries)
    if isinstance(moves, str) and not read:
        return _played(start, read, asked, caveat("no_moves"))
    result = _played(start, read, asked)
    if result.won or not all(isinstance(move, WrittenMove) for move in read):
        return result
    furthest, legal = _furthest(start, read, result.error)
    if furthest is None:
        return result
    if legal is None and dialect is None and auto_moves is None:
        return _played(start, read, furthest)
    template = (
        N_("With dialect {dialect} and auto_moves {auto_moves}, these moves win")
        if legal is None
        else N_("With dialect {dialect} and auto_moves {auto_moves}, the first {legal} are legal")
    )
    pointer = Caveat("try_reading", template, **furthest._asdict(), legal=legal)
    return Verification(asked, result.history, result.error, (pointer,))


def _played(start: Position, moves: ReadMoves, reading: ReadAs, *warnings: Caveat) -> Verification:
    try:
        return Verification(reading, play_as(start, moves, reading), None, warnings)
    except IllegalMoveError as error:
        return Verification(reading, None, error, warnings)


def _furthest(
    start: Position, moves: ReadMoves, error: IllegalMoveError | None
) -> tuple[ReadAs | None, int | None]:
    """The first reading that wins; or else any that gets past `error`, and how far."""
    reached = error.params["index"] if error else len(moves)
    assert isinstance(reached, int)
    best, had_a_choice, due = None, False, bool(start.autoplay()[0])
    for reading in _READINGS:
        if reading.dialect is not Dialect.STANDARD and not (had_a_choice or due):
            break  # The other dialects would play the very same moves.
        trial = try_reading(start, moves, reading)
        had_a_choice |= trial.had_a_choice
        if trial.won:
            return reading, None
        if trial.legal > reached:
            best, reached = reading, trial.legal
    return best, reached
