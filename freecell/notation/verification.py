"""Checks a published solution, trying each dialect and `auto_moves` setting if necessary."""

from dataclasses import dataclass
from itertools import product
from typing import Final

from freecell.game.errors import IllegalMoveError
from freecell.game.history import AutoMoves, History
from freecell.game.options import Autoplay
from freecell.game.position import Position
from freecell.notation.dialects import (
    Moves,
    ParsedMoves,
    ReadAs,
    parse_moves,
    play_as,
    read_options,
    try_reading,
)
from freecell.notation.input_warnings import Caveat, make_warning
from freecell.notation.move_lists import split_moves
from freecell.notation.standard import Dialect, WrittenMove
from freecell.words.messages import N_

_READINGS: Final = [ReadAs(*pair) for pair in product(Dialect, AutoMoves)]


@dataclass(frozen=True, slots=True)
class Verification:
    """The result of `verify`: a `history` if every move is legal, and otherwise an `error`."""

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
    """Check whether `moves` are legal from `start`, and whether they win.

    If neither `dialect` nor `auto_moves` is given, and moves in notation win only with other
    settings than the defaults, those settings are used. `read_as` says which.

    An illegal move is returned as the result's `error`. An unreadable move raises
    `UnreadableError`.
    """
    entries = split_moves(moves, start.rules.columns) if isinstance(moves, str) else moves
    read, asked = parse_moves(entries, start.rules), read_options(dialect, auto_moves, entries)
    if isinstance(moves, str) and not read:
        return _verify_as(start, read, asked, make_warning("no_moves"))
    result = _verify_as(start, read, asked)
    if result.won or not all(isinstance(move, WrittenMove) for move in read):
        return result
    best, legal = _best_reading(start, read, result.error)
    if (best is None or legal is not None) and _wins_with_full_autoplay(start, read, asked):
        advice = Caveat("try_reading", N_("With rules.autoplay set to all, these moves win"))
        return Verification(asked, result.history, result.error, (advice,))
    if best is None:
        return result
    if legal is None and dialect is None and auto_moves is None:
        return _verify_as(start, read, best)
    template = (
        N_("With dialect {dialect} and auto_moves {auto_moves}, these moves win")
        if legal is None
        else N_("With dialect {dialect} and auto_moves {auto_moves}, the first {legal} are legal")
    )
    suggestion = Caveat("try_reading", template, **best._asdict(), legal=legal)
    return Verification(asked, result.history, result.error, (suggestion,))


def _verify_as(
    start: Position, moves: ParsedMoves, reading: ReadAs, *warnings: Caveat
) -> Verification:
    try:
        return Verification(reading, play_as(start, moves, reading), None, warnings)
    except IllegalMoveError as error:
        return Verification(reading, None, error, warnings)


def _wins_with_full_autoplay(start: Position, moves: ParsedMoves, reading: ReadAs) -> bool:
    """Many published solutions come from programs that send home every card that can go."""
    bolder = start.with_rules(start.rules.replace(autoplay=Autoplay.ALL))
    return any(try_reading(bolder, moves, reading._replace(dialect=each)).won for each in Dialect)


def _best_reading(
    start: Position, moves: ParsedMoves, error: IllegalMoveError | None
) -> tuple[ReadAs | None, int | None]:
    """Find a reading that does better than the one that ended in `error`.

    Returns (reading, None) for the first reading that wins. Otherwise it returns the reading with
    the most legal moves and their number, where the reading is None if none gets further.
    """
    reached = error.params["index"] if error else len(moves)
    assert isinstance(reached, int)
    best, had_a_choice, autoplay_due = None, False, bool(start.autoplay()[0])
    for reading in _READINGS:
        if reading.dialect is not Dialect.STANDARD and not (had_a_choice or autoplay_due):
            break  # The other dialects would play the very same moves.
        attempt = try_reading(start, moves, reading)
        had_a_choice |= attempt.had_a_choice
        if attempt.won:
            return reading, None
        if attempt.legal > reached:
            best, reached = reading, attempt.legal
    return best, reached
