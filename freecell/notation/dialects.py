"""Plays moves in notation, under the conventions of the different programs that write them.

A "reading" is one `Dialect` with one `AutoMoves` setting.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple, TypeAlias

from freecell.game.errors import IllegalMoveError, UnreadableError
from freecell.game.fields import read_choice
from freecell.game.history import AutoMoves, History, play_through
from freecell.game.moves import Move, Spot
from freecell.game.position import Position, table_of
from freecell.game.rules import Rules
from freecell.game.table import Table
from freecell.notation.move_lists import split_moves
from freecell.notation.standard import SENTENCE, Dialect, WrittenMove, read_move

Moves: TypeAlias = str | Sequence[Move | str]
ParsedMoves: TypeAlias = Sequence[Move | WrittenMove]

_MAX_EXTRA_MOVES: Final = 3000
"""How many moves `try_reading` may play beyond the list's length, which bounds its cost."""


class ReadAs(NamedTuple):
    """The options under which a list of moves is read."""

    dialect: Dialect = Dialect.STANDARD
    auto_moves: AutoMoves = AutoMoves.OMITTED


class Attempt(NamedTuple):
    """How far a list of moves gets under one reading.

    `legal` counts the moves that were played, and `table` is the position after them. In `moves`,
    those that were played have the lengths that were chosen for them.
    """

    won: bool
    legal: int
    moves: ParsedMoves
    table: Table
    autoplay_first: bool  # Whether autoplay ran before the first move.
    had_a_choice: bool = False  # Some move could have taken more than one number of cards.


def replay(
    start: Position,
    moves: Moves,
    auto_moves: AutoMoves | str = AutoMoves.OMITTED,
    *,
    dialect: Dialect | str = Dialect.STANDARD,
) -> History:
    """Play `moves`, given as objects or in standard notation, from `start`.

    Raises `UnreadableError` or `IllegalMoveError`, with the move's `index` among its `params`.
    """
    entries = split_moves(moves, start.rules.columns) if isinstance(moves, str) else moves
    return play_as(start, parse_moves(entries, start.rules), read_options(dialect, auto_moves))


def read_options(dialect: object, auto_moves: object, moves: Sequence[Move | str] = ()) -> ReadAs:
    """Check `dialect` and `auto_moves`, and use the default for either that is None.

    The default `auto_moves` is `listed` if `moves` are Freecell Solver's sentences, because those
    always include the automatic moves.
    """
    sentences = any(isinstance(move, str) and SENTENCE.match(move) for move in moves[:1])
    usual = AutoMoves.LISTED if sentences else AutoMoves.OMITTED
    return ReadAs(
        read_choice(Dialect, Dialect.STANDARD if dialect is None else dialect, "dialect"),
        read_choice(AutoMoves, usual if auto_moves is None else auto_moves, "auto_moves"),
    )


def parse_moves(moves: Sequence[Move | str], rules: Rules) -> ParsedMoves:
    """Parse each move that is a text. An `UnreadableError` has the move's `index`."""
    read: list[Move | WrittenMove] = []
    try:
        for move in moves:
            parsed = read_move(move, rules.columns) if isinstance(move, str) else move
            read.append(parsed)
    except UnreadableError as error:
        error.at_move(len(read))
        raise
    return read


def play_as(start: Position, moves: ParsedMoves, reading: ReadAs) -> History:
    """Play `moves` from `start` under `reading`. Raises `IllegalMoveError`."""
    if reading.dialect is Dialect.STANDARD or not any(type(move) is WrittenMove for move in moves):
        return play_through(start, moves, reading.auto_moves)
    attempt = try_reading(start, moves, reading)
    return play_through(
        start, attempt.moves, reading.auto_moves, autoplay_first=attempt.autoplay_first
    )


def try_reading(start: Position, moves: ParsedMoves, reading: ReadAs) -> Attempt:
    """Play `moves` under `reading`, and report how far they get.

    Where the dialect allows a move several lengths, this searches them depth first. It returns the
    first win, or else the attempt with the most legal moves.
    """
    attempt = _try_lengths(start, moves, reading, autoplay_first=reading.dialect != Dialect.WINDOWS)
    # Programs that omit lengths also differ on whether autoplay waits for the first move.
    if reading.dialect is Dialect.ANY_LENGTH and not attempt.won and start.autoplay()[0]:
        delayed = _try_lengths(start, moves, reading, autoplay_first=False)
        return max(attempt, delayed, key=lambda each: (each.won, each.legal))
    return attempt


def _try_lengths(
    start: Position, moves: ParsedMoves, reading: ReadAs, *, autoplay_first: bool
) -> Attempt:
    autoplay, table = reading.auto_moves is AutoMoves.OMITTED, table_of(start)
    if autoplay and autoplay_first and start.rules.autoplay_at_start:
        table.autoplay()
    best, budget = Attempt(False, -1, moves, table, autoplay_first), len(moves) + _MAX_EXTRA_MOVES
    branches, had_a_choice = [(0, list(moves), table)], False
    while branches and budget > 0 and not best.won:
        first, chosen, table = branches.pop()
        legal = first
        for move in chosen[first:]:
            if isinstance(move, WrittenMove):
                lengths = move.possible_lengths(table)
                had_a_choice |= len(lengths) > 1
                length, *others = _lengths_to_try(lengths, table, reading.dialect) or [move.length]
                for other in reversed(others):
                    branch = [*chosen[:legal], move._replace(length=other), *chosen[legal + 1 :]]
                    branches.append((legal, branch, table.copy()))
                budget -= len(others)
                chosen[legal] = move._replace(length=length) if length else move
            if not _play(chosen[legal], table, autoplay=autoplay):
                break
            legal += 1
        budget -= legal - first + 1
        won = legal == len(moves) and not any(table.columns) and not any(table.cells)
        if won or legal > best.legal:
            best = Attempt(won, legal, chosen, table, autoplay_first)
    return best._replace(had_a_choice=had_a_choice)


def _lengths_to_try(lengths: range, table: Table, dialect: Dialect) -> Sequence[int | None]:
    """Which of the possible `lengths` the dialect allows. Empty means the move as written."""
    if dialect is Dialect.WINDOWS and lengths:
        return [min(lengths[0], table.cells.count(None) + 1)]
    return lengths if dialect is Dialect.ANY_LENGTH else ()


def _play(move: Move | WrittenMove, table: Table, *, autoplay: bool) -> bool:
    """Play `move` on `table`, and return whether it was legal."""
    try:
        table.play(move if isinstance(move, Move) else move.resolve(table))
    except IllegalMoveError:
        return False
    if autoplay:
        table.autoplay()
    return True


def windows_differs(history: History, moves: ParsedMoves, auto_moves: AutoMoves) -> bool:
    """Whether `moves` are also legal in the `windows` dialect, but reach another position.

    `history` is the result of playing them in the standard dialect.
    """
    # The dialects differ only on moves into an empty column, and on autoplay before the first move.
    written = [entry.turn for entry in history.entries if type(moves[entry.index]) is WrittenMove]
    into_empty = any(turn.step.onto is Spot.EMPTY_COLUMN for turn in written)
    if not (into_empty or (written and history.entries[0].turn.before != history.start)):
        return False
    attempt = try_reading(history.start, moves, ReadAs(Dialect.WINDOWS, auto_moves))
    ours, theirs = table_of(history.position), attempt.table
    return attempt.legal == len(moves) and (ours.columns, ours.cells) != (
        theirs.columns,
        theirs.cells,
    )
