"""Lists the ways to read a board's lines, apart from its cells and foundations, as its columns."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from freecell.game.errors import FreeCellError
from freecell.game.rules import Rules
from freecell.notation import bad_boards
from freecell.notation.columns import (
    Columns,
    are_numbered,
    check_no_gaps,
    column_lines,
    could_be_played,
    dealt_heights,
    written_lines,
)
from freecell.notation.grid import Surroundings
from freecell.notation.lines import TextLine
from freecell.notation.piles import Layout
from freecell.notation.rows import Rows, could_be_played_somehow, read_rows
from freecell.notation.tokens import Role


class Tableau(NamedTuple):
    layout: Layout
    columns: Columns
    could_be_played: bool
    unsure_line: TextLine | None = None  # With it, this stands for every way to place the rows.
    lines_up: bool = True


def read_tableaus(
    lines: Sequence[TextLine], surroundings: Surroundings, rules: Rules, layout: Layout | None
) -> Iterator[Tableau | FreeCellError]:
    """The readings that the text allows, and why it allows no other. Some line has cards."""
    filled = [line for line in lines if line.cards]
    are_named = any(line.role is Role.COLUMN and line.ordinal is not None for line in lines)
    choices = list(column_lines(lines, rules.columns))
    rows = None
    if layout is not Layout.COLUMNS and not are_named:
        try:
            rows = read_rows(filled, surroundings, rules)
        except FreeCellError as error:
            if layout or surroundings.ruler or not choices:
                yield error
    have_colons = all(line.role is Role.COLUMN for line in filled)
    if rows and not _shows_rows(rows, filled, surroundings):
        is_fresh = list(map(len, rows.columns)) == dealt_heights(rules)
        if any(_shows_columns(chosen, surroundings, rules, layout) for chosen in choices):
            rows = None
        elif have_colons and rows.unsure_line and not (choices or layout or is_fresh):
            rows = None  # More likely, they are the columns of another width.
    if rows:
        are_rows = bool(layout) or _shows_rows(rows, filled, surroundings)
        yield from _as_rows(rows, filled, rules, is_only_reading=are_rows or not choices)
        if are_rows:
            return
    if layout is not Layout.ROWS or have_colons or are_named:
        yield from _as_columns(
            choices, lines, surroundings, rules, is_asked=are_named or bool(layout)
        )


def _as_rows(
    rows: Rows, filled: Sequence[TextLine], rules: Rules, *, is_only_reading: bool
) -> Iterator[Tableau]:
    if not rows.unsure_line:
        yield Tableau(Layout.ROWS, rows.columns, could_be_played(rows.columns, rules))
        return
    playable = could_be_played_somehow(filled, rules)
    # Lines with no gap and no full row, which no play gives, show nothing of being rows.
    if playable or is_only_reading or all(rows.columns):
        yield Tableau(Layout.ROWS, rows.columns, playable, rows.unsure_line, rows.lines_up)


def _as_columns(
    choices: Sequence[list[TextLine]],
    lines: Sequence[TextLine],
    surroundings: Surroundings,
    rules: Rules,
    *,
    is_asked: bool,
) -> Iterator[Tableau | FreeCellError]:
    try:
        check_no_gaps([line for line in lines if line.cards], surroundings)
    except FreeCellError as error:
        yield error
        return
    for chosen in choices:
        columns = [line.cards for line in chosen]
        playable = could_be_played(columns, rules)
        # The last numbers may be left out, but then the lines are as likely rows, or a narrow game.
        if chosen[-1].number or (playable and (is_asked or _has_empty_column_inside(chosen))):
            yield Tableau(Layout.COLUMNS, columns, playable)
    yield bad_boards.wrong_width([len(written_lines(lines))], rules)


def _shows_rows(rows: Rows, filled: Sequence[TextLine], surroundings: Surroundings) -> bool:
    """A column has no gaps, and only rows have a ruler over them or are called rows."""
    name = filled[0].prefix.text if filled[0].prefix else ""
    has_ruler = surroundings.ruler is not None and not are_numbered(filled)
    return rows.shows_gaps or has_ruler or bool(re.match("(?i)row|ряд", name))


def _shows_columns(
    chosen: list[TextLine], surroundings: Surroundings, rules: Rules, layout: Layout | None
) -> bool:
    """No row is empty, and Freecell Solver's and PySol's labels come with columns."""
    cells = surroundings.header.cells
    cells_label = cells.prefix.text if cells and cells.prefix else ""
    empty = [line for line in chosen if not line.cards]
    if all(line.role is Role.COLUMN for line in chosen):
        return cells_label == "Freecells:" or bool(empty)
    if layout or not empty:
        return False
    if cells_label == "FC:" and could_be_played([line.cards for line in chosen], rules):
        return True
    # Under a full row, a line of dashes may just be the bottom of the picture.
    has_full_line = any(len(line.cards) == rules.columns for line in chosen)
    is_marked = any(line.prefix or (line.items and not has_full_line) for line in empty)
    return is_marked or _has_empty_column_inside(chosen)


def _has_empty_column_inside(chosen: Sequence[TextLine]) -> bool:
    """Double spacing does not count."""
    pattern = "".join("x" if line.cards else " " for line in chosen).strip()
    return " " in pattern and ("xx" in pattern or "  " in pattern or chosen[0].ordinal is not None)
