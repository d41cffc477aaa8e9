"""Plays written moves as one of the programs that write them would mean them."""

from collections.abc import Sequence
from typing import Final, NamedTuple, TypeAlias

from freecell.game.errors import IllegalMoveError, UnreadableError
from freecell.game.history import AutoMoves, History, play_through
from freecell.game.moves import Move, Spot
from freecell.game.position import Position, table_of
from freecell.game.table import Table
from freecell.notation.fields import read_choice
from freecell.notation.move_lists import split_moves
from freecell.notation.standard import SENTENCE, Dialect, WrittenMove, read_move

Moves: TypeAlias = str | Sequence[Move | str]
ReadMoves: TypeAlias = Sequence[Move | WrittenMove]

_MOVES_FOR_GUESSING: Final = 3000
"""Beyond the list's own, in trying lengths. It bounds what a wrong solution costs."""


class ReadAs(NamedTuple):
    dialect: Dialect = Dialect.STANDARD
    auto_moves: AutoMoves = AutoMoves.OMITTED


class Trial(NamedTuple):
    """How far a reading gets. In `moves`, the legal ones say how many cards they take."""

    won: bool
    legal: int
    moves: ReadMoves
    table: Table
    had_a_choice: bool = False  # Of how many cards a move takes.


def replay(
    start: Position,
    moves: Moves,
    auto_moves: AutoMoves | str = AutoMoves.OMITTED,
    *,
    dialect: Dialect | str = Dialect.STANDARD,
) -> History:
    """Play `moves`, given as objects or in standard notation, from `start`.

    Raises `UnreadableError` or `IllegalMoveError`, with the entry's `index` among its `params`.
    """
    return play_as(start, read_all(moves), reading_of(dialect, auto_moves))


def reading_of(dialect: object, auto_moves: object, moves: Sequence[Move | str] = ()) -> ReadAs:
    """None is the default. Freecell Solver's sentences always list the automatic moves."""
    sentences = any(isinstance(move, str) and SENTENCE.match(move) for move in moves[:1])
    usual = AutoMoves.LISTED if sentences else AutoMoves.OMITTED
    return ReadAs(
        read_choice(Dialect, Dialect.STANDARD if dialect is None else dialect, "dialect"),
        read_choice(AutoMoves, usual if auto_moves is None else auto_moves, "auto_moves"),
    )


def read_all(moves: Moves) -> ReadMoves:
    read: list[Move | WrittenMove] = []
    try:
        for move in split_moves(moves) if isinstance(moves, str) else moves:
            read.append(read_move(move) if isinstance(move, str) else move)  # noqa: PERF401
    except UnreadableError as error:
        error.at_move(len(read))
        raise
    return read


def play_as(start: Position, moves: ReadMoves, reading: ReadAs) -> History:
    if reading.dialect is Dialect.STANDARD or not any(type(it) is WrittenMove for it in moves):
        return play_through(start, moves, reading.auto_moves)
    resolved, autoplay_first = (
        try_reading(start, moves, reading).moves,
        reading.dialect != Dialect.WINDOWS,
    )
    return play_through(start, resolved, reading.auto_moves, autoplay_first=autoplay_first)


def try_reading(start: Position, moves: ReadMoves, reading: ReadAs) -> Trial:
    """Depth first over the lengths that the reading leaves open: a win, or else the furthest."""
    autoplay, table = reading.auto_moves is AutoMoves.OMITTED, table_of(start)
    if autoplay and reading.dialect is not Dialect.WINDOWS:
        table.autoplay()
    best, allowance = Trial(False, -1, moves, table), len(moves) + _MOVES_FOR_GUESSING
    forks, had_a_choice = [(0, list(moves), table)], False
    while forks and allowance > 0 and not best.won:
        first, chosen, table = forks.pop()
        legal = first
        for move in chosen[first:]:
            if isinstance(move, WrittenMove):
                lengths = move.open_lengths(table)
                had_a_choice |= len(lengths) > 1
                length, *others = _to_try(lengths, table, reading.dialect) or [move.length]
                for other in reversed(others):
                    fork = [*chosen[:legal], move._replace(length=other), *chosen[legal + 1 :]]
                    forks.append((legal, fork, table.copy()))
                allowance -= len(others)
                chosen[legal] = move._replace(length=length) if length else move
            if not _play(chosen[legal], table, autoplay=autoplay):
                break
            legal += 1
        allowance -= legal - first + 1
        won = legal == len(moves) and not any(table.columns) and not any(table.cells)
        if won or legal > best.legal:
            best = Trial(won, legal, chosen, table)
    return best._replace(had_a_choice=had_a_choice)


def _to_try(lengths: range, table: Table, dialect: Dialect) -> Sequence[int | None]:
    if dialect is Dialect.WINDOWS and lengths:
        return [min(lengths[0], table.cells.count(None) + 1)]
    return lengths if dialect is Dialect.ANY_LENGTH else ()


def _play(move: Move | WrittenMove, table: Table, *, autoplay: bool) -> bool:
    try:
        table.play(move if isinstance(move, Move) else move.resolve(table))
    except IllegalMoveError:
        return False
    if autoplay:
        table.autoplay()
    return True


def windows_differs(history: History, moves: ReadMoves, auto_moves: AutoMoves) -> bool:
    """Whether `moves`, which led through `history`, are legal for Windows and lead elsewhere."""
    written = [it.turn for it in history.entries if type(moves[it.index]) is WrittenMove]
    into_empty = any(turn.step.onto is Spot.EMPTY_COLUMN for turn in written)
    if not (into_empty or (written and history.entries[0].turn.before != history.start)):
        return False
    trial = try_reading(history.start, moves, ReadAs(Dialect.WINDOWS, auto_moves))
    ours, theirs = table_of(history.position), trial.table
    return trial.legal == len(moves) and (ours.columns, ours.cells) != (
        theirs.columns,
        theirs.cells,
    )
