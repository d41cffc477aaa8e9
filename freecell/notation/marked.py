"""Reads a board's width from the marks on its columns: a colon, or a name such as `Column 3`.

Without marks, 7 columns cannot be told from 7 rows. So any width but 8 is read only from marks.
"""

from collections.abc import Sequence
from itertools import pairwise

from freecell.game.cards import DECK, Card
from freecell.game.options import MAX_DEALT_TO_CELLS
from freecell.game.rules import Rules
from freecell.notation import bad_boards
from freecell.notation.lines import LINE_MARKERS, TextLine
from freecell.notation.piles import Layout
from freecell.notation.tokens import Role


def read_marked(lines: Sequence[TextLine], rules: Rules, layout: Layout | None) -> list[list[Card]]:
    """The columns of a board that is not 8 wide. `layout: columns` marks every line as a column."""
    columns = _column_lines(lines, layout)
    if columns is None:
        raise bad_boards.unmarked_columns(rules)
    if len(columns) != rules.columns:
        raise bad_boards.wrong_line_count(len(columns), rules)
    for line in columns:
        for before, item in pairwise(line.items):
            if item.spelled and not before.spelled:
                raise bad_boards.floating_card(line.number, item.spelled.card)
    if len({line.ordinal for line in columns} - {None}) == len(columns):
        columns.sort(key=lambda line: line.ordinal or 0)
    return [line.cards for line in columns]


def refuse_other_width(lines: Sequence[TextLine], rules: Rules) -> None:
    """Refuse a text for 8 columns whose marks show that it has another number.

    A missing number or a blank line can stand for an empty column, but not in a fresh deal.
    """
    columns = _column_lines(lines, None)
    if not columns or len(columns) == rules.columns:
        return
    inside = lines[lines.index(columns[0]) : lines.index(columns[-1])]
    only_colons = all(line.prefix and line.prefix.text == ":" for line in (*inside, columns[-1]))
    if only_colons or is_fresh_deal([len(line.cards) for line in columns]):
        raise bad_boards.wrong_line_count(len(columns), rules)


def _column_lines(lines: Sequence[TextLine], layout: Layout | None) -> list[TextLine] | None:
    """The lines that are marked as columns, or None if any card is on another line."""

    def is_marked(line: TextLine) -> bool:
        if layout is Layout.COLUMNS:
            return line.role in LINE_MARKERS or bool(line.items)
        return line.role is Role.COLUMN

    if any(line.cards and not is_marked(line) for line in lines):
        return None
    return list(filter(is_marked, lines))


def is_fresh_deal(heights: Sequence[int]) -> bool:
    dealt = sum(heights) >= len(DECK) - MAX_DEALT_TO_CELLS
    return dealt and max(heights) - min(heights) <= 1
