"""Reads the lines of a board as its columns."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple, TypeAlias

from freecell.game.cards import DECK, Card
from freecell.game.rules import Rules
from freecell.notation import bad_boards
from freecell.notation.grid import Surroundings, counted_grid
from freecell.notation.lines import LINE_MARKERS, TextLine, column_order
from freecell.notation.piles import Layout
from freecell.notation.tokens import Role

Columns: TypeAlias = list[list[Card]]


class Tableau(NamedTuple):
    """One reading of the lines that are not the cells or the foundations."""

    layout: Layout
    columns: Columns
    could_be_played: bool
    shows_gaps: bool = False  # A card follows a gap, which only rows have.
    lines_up: bool = True  # False if the spaces are so uneven that even `layout` cannot help.
    unsure_line: TextLine | None = None  # The first row whose cards could be in other columns.


def as_tableau(chosen: Sequence[TextLine], rules: Rules) -> Tableau:
    columns = [line.cards for line in chosen]
    return Tableau(Layout.COLUMNS, columns, could_be_played(columns, rules))


def is_dealt(columns: Columns, rules: Rules) -> bool:
    return list(map(len, columns)) == dealt_heights(rules)


def dealt_heights(rules: Rules) -> list[int]:
    in_columns = len(DECK) - rules.dealt_to_cells
    return [len(range(index, in_columns, rules.columns)) for index in range(rules.columns)]


def could_be_played(columns: Columns, rules: Rules) -> bool:
    """Whether every card that lies deeper than the deal fits on the card above it."""
    return all(
        rules.fits(card, onto)
        for column, dealt in zip(columns, dealt_heights(rules), strict=True)
        for onto, card in pairwise(column[dealt - 1 :])
    )


def check_no_gaps(filled: Sequence[TextLine], surroundings: Surroundings) -> None:
    """Refuse a line in which a card follows a gap mark or an empty field."""
    grid = counted_grid(filled, surroundings)
    used = sorted({at for row in grid.places for at in row})
    for line, row in zip(filled, grid.places, strict=True):
        for card, at, expected in zip(line.cards, row, used, strict=False):
            if at != expected:
                raise bad_boards.floating_card(line.number, card)


def column_lines(
    lines: Sequence[TextLine], rules: Rules, *, are_columns: bool
) -> Iterator[list[TextLine]]:
    """Each way to choose one line for every column, an empty one too."""
    numbered, width = [line for line in lines if line.ordinal is not None], rules.columns
    order = column_order([line.ordinal or 0 for line in numbered], width)
    filled = [line for line in lines if line.cards]
    colons_mark_empty_ones = (
        len({bool(line.cards) for line in lines if line.role is Role.COLUMN}) > 1
    )
    if order and are_numbered(lines):
        by_index = dict(zip(order, numbered, strict=True))
        chosen = [by_index.get(index, TextLine(0)) for index in range(width)]
        # If the last numbers are left out, the lines may as well be rows, or a narrower game.
        if width - 1 in by_index or (
            as_tableau(chosen, rules).could_be_played
            and (are_columns or has_empty_one_inside(chosen))
        ):
            yield chosen
    elif len(written := written_lines(lines)) == width:
        yield written
    elif not colons_mark_empty_ones:  # Dashes may then be rules, and blank lines empty columns.
        yield from [filled] if len(filled) == width else _with_blank_lines(lines, width)


def has_empty_one_inside(chosen: Sequence[TextLine]) -> bool:
    """Double spacing does not count."""
    pattern = "".join("x" if line.cards else " " for line in chosen).strip()
    return " " in pattern and ("xx" in pattern or "  " in pattern or are_numbered(chosen))


def are_numbered(lines: Sequence[TextLine]) -> bool:
    return all(line.ordinal is not None for line in lines if line.cards)


def written_lines(lines: Sequence[TextLine]) -> list[TextLine]:
    """The lines that have cards, or a mark for an empty column."""
    markers = _markers(lines)
    return [
        line
        for line in lines
        if line.cards or line.role in markers or (line.items and not line.prefix)
    ]


def _markers(lines: Sequence[TextLine]) -> Sequence[Role]:
    """A number marks an empty column only among numbered lines. Otherwise it is a title."""
    return LINE_MARKERS if are_numbered(lines) else [Role.COLUMN]


def _with_blank_lines(lines: Sequence[TextLine], width: int) -> Iterator[list[TextLine]]:
    """Take blank lines for empty columns, as PySol writes them."""
    markers = _markers(lines)

    def is_empty(line: TextLine) -> bool:
        return not line.cards and line.role in (None, *markers)

    filled = [index for index, line in enumerate(lines) if line.cards]
    inside = [line for line in lines[filled[0] : filled[-1] + 1] if line.cards or is_empty(line)]
    before = list(takewhile(is_empty, reversed(lines[: filled[0]])))
    after = list(takewhile(is_empty, lines[filled[-1] + 1 :]))
    spare = width - len(inside)
    for count in range(max(spare - len(after), 0), min(spare, len(before)) + 1):
        yield before[:count] + inside + after[: spare - count]
