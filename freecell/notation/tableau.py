"""Lists the ways to read a board's lines, apart from its cells and foundations, as its columns."""

import re
from collections.abc import Sequence

from freecell.game.errors import FreeCellError
from freecell.game.rules import Rules
from freecell.notation import bad_boards, columns
from freecell.notation.columns import Tableau
from freecell.notation.grid import Surroundings
from freecell.notation.lines import TextLine
from freecell.notation.piles import Layout
from freecell.notation.rows import read_rows
from freecell.notation.tokens import Role


def read_tableaus(
    lines: Sequence[TextLine], around: Surroundings, rules: Rules, layout: Layout | None
) -> list[Tableau]:
    """The readings that the text allows. If there is none, it raises. Some line has cards."""
    filled = [line for line in lines if line.cards]
    if any(line.role is Role.COLUMN and line.ordinal is not None for line in lines):
        layout = Layout.COLUMNS
    have_colons = all(line.role is Role.COLUMN for line in filled)
    choices = list(columns.column_lines(lines, rules, are_columns=layout is Layout.COLUMNS))
    found = [columns.as_tableau(chosen, rules) for chosen in choices]
    try:
        rows = None if layout is Layout.COLUMNS else read_rows(filled, around, rules)
    except FreeCellError:
        if not choices or (layout and not have_colons):
            raise
        rows = None
    if rows and (rows.shows_gaps or _are_called_rows(filled, around)):
        return [rows]  # The text rules out columns.
    if rows and not any(_shows_columns(chosen, around, rules, layout) for chosen in choices):
        is_fresh = columns.is_dealt(rows.columns, rules)
        # Unsure lines with colons are more likely the columns of another width.
        if layout or (not choices and (is_fresh or not (have_colons and rows.unsure_line))):
            return [rows]
        # Unsure lines with no full row, which no play gives, show nothing of being rows.
        if choices and (rows.could_be_played or all(rows.columns) or not rows.unsure_line):
            found.append(rows)
    if not found:
        raise bad_boards.wrong_width([len(columns.written_lines(lines))], rules)
    columns.check_no_gaps(filled, around)
    return found


def _are_called_rows(filled: Sequence[TextLine], around: Surroundings) -> bool:
    """By a ruler over them, or by a name such as `Row 1`."""
    name = filled[0].prefix.text if filled[0].prefix else ""
    has_ruler = around.ruler and not columns.are_numbered(filled)
    return bool(has_ruler or re.match("(?i)row|ряд", name))


def _shows_columns(
    chosen: list[TextLine], around: Surroundings, rules: Rules, layout: Layout | None
) -> bool:
    """Whether the text shows that these lines are columns: by an empty one, or a solver's label."""
    cells = around.header.cells
    cells_label = cells.prefix.text if cells and cells.prefix else ""
    empty = [line for line in chosen if not line.cards]
    if all(line.role is Role.COLUMN for line in chosen):
        return cells_label == "Freecells:" or bool(empty)
    if layout or not empty:
        return False
    if cells_label == "FC:" and columns.as_tableau(chosen, rules).could_be_played:
        return True
    # Under a full row, a line of dashes may just be the bottom of the picture.
    has_full_line = any(len(line.cards) == rules.columns for line in chosen)
    is_marked = any(line.prefix or (line.items and not has_full_line) for line in empty)
    return is_marked or columns.has_empty_one_inside(chosen)
