"""Reads the lines of a board as 8 columns."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile
from typing import Final, TypeAlias

from freecell.game.cards import Card
from freecell.game.rules import Rules
from freecell.notation import bad_boards
from freecell.notation.grid import Surroundings, counted_grid
from freecell.notation.lines import COLUMN_COUNT, LINE_MARKERS, TextLine
from freecell.notation.marked import refuse_other_width
from freecell.notation.piles import Layout
from freecell.notation.tokens import Role

Columns: TypeAlias = list[list[Card]]

DEALT_COLUMNS: Final = [7, 7, 7, 7, 6, 6, 6, 6]


def deal_out(cards: list[Card], width: int, layout: Layout | None) -> Columns:
    """Deal a deck into columns: row by row, or column by column if `layout` says so."""
    columns = [cards[index::width] for index in range(width)]
    if layout is not Layout.COLUMNS:
        return columns
    return [cards[start:end] for start, end in pairwise([0, *accumulate(map(len, columns))])]


def read_columns(lines: Sequence[TextLine], surroundings: Surroundings, rules: Rules) -> Columns:
    refuse_other_width(lines, rules)
    columns, filled = column_lines(lines), [line for line in lines if line.cards]
    if columns is None:
        raise bad_boards.wrong_line_count(len(_written(lines)), rules)
    grid = counted_grid(filled, surroundings)
    used = sorted({at for row in grid.places for at in row})
    for line, row in zip(filled, grid.places, strict=True):
        for card, at, expected in zip(line.cards, row, used, strict=False):
            if at != expected:
                raise bad_boards.floating_card(line.number, card)
    return [line.cards for line in columns]


def column_lines(lines: Sequence[TextLine]) -> list[TextLine] | None:
    """The eight lines that would be the columns, empty ones included, or None."""
    numbered = [line for line in lines if line.ordinal is not None]
    by_number = {line.ordinal: line for line in numbered}
    numbers = range(COLUMN_COUNT) if 0 in by_number else range(1, COLUMN_COUNT + 1)
    if are_numbered(lines) and len(by_number) == len(numbered) and {*by_number} <= {*numbers}:
        return [by_number.get(number, TextLine(0)) for number in numbers]  # Others are empty.
    for chosen in ([line for line in lines if line.cards], _written(lines)):
        if len(chosen) == COLUMN_COUNT:
            return chosen
    return _with_blank_lines(lines)


def are_numbered(lines: Sequence[TextLine]) -> bool:
    return all(line.ordinal is not None for line in lines if line.cards)


def _written(lines: Sequence[TextLine]) -> list[TextLine]:
    """The lines that have cards, or a mark for an empty column."""
    markers = LINE_MARKERS if are_numbered(lines) else (Role.COLUMN,)
    return [
        line
        for line in lines
        if line.cards or line.role in markers or (line.items and not line.prefix)
    ]


def _with_blank_lines(lines: Sequence[TextLine]) -> list[TextLine] | None:
    """The eight columns, taking blank lines for empty columns as PySol writes them."""

    def is_empty(line: TextLine) -> bool:
        return not line.cards and line.role in (None, *LINE_MARKERS)

    filled = [index for index, line in enumerate(lines) if line.cards]
    inside = [line for line in lines[filled[0] : filled[-1] + 1] if line.cards or is_empty(line)]
    before = list(takewhile(is_empty, reversed(lines[: filled[0]])))
    after = list(takewhile(is_empty, lines[filled[-1] + 1 :]))
    spare = COLUMN_COUNT - len(inside)
    if spare == len(before) + len(after):
        return before + inside + after
    if spare == 0 or (not before and 0 < spare < len(after)):
        return inside + after[:spare]
    return None
