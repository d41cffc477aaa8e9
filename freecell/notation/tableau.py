"""Decides whether a board's lines are columns or rows. columns.py or rows.py then reads them."""

from collections.abc import Sequence
from itertools import pairwise

from freecell.game.errors import AmbiguousError
from freecell.game.rules import Rules
from freecell.notation import bad_boards
from freecell.notation.columns import (
    DEALT_COLUMNS,
    Columns,
    are_numbered,
    column_lines,
    read_columns,
)
from freecell.notation.grid import Surroundings, evenly_spaced, find_grid
from freecell.notation.lines import COLUMN_COUNT, TextLine
from freecell.notation.marked import refuse_other_width
from freecell.notation.piles import Layout
from freecell.notation.rows import DEALT_ROWS, Rows
from freecell.notation.tokens import Role


class Tableau:
    """The lines of a board, apart from its cells and foundations. At least one has cards."""

    def __init__(self, lines: Sequence[TextLine], surroundings: Surroundings, rules: Rules) -> None:
        self._lines, self._surroundings, self._rules = lines, surroundings, rules
        self._filled = [line for line in lines if line.cards]
        self._sizes = [len(line.cards) for line in self._filled]
        self._numbered = are_numbered(lines)
        self._marks = [
            line.prefix.text for line in lines if line.prefix and line.role is Role.COLUMN
        ]
        self._labels = [line.prefix.text for line in surroundings.header if line.prefix]
        # PySolFC writes `FC:`, and then exactly eight lines.
        count = lines[-1].number - max((line.number for line in surroundings.header), default=0)
        self._is_from_pysol = "FC:" in self._labels and count == COLUMN_COUNT
        # Cards only ever leave a column from its end, so no row is longer than the one above.
        self._could_be_rows = all(a >= b for a, b in pairwise([COLUMN_COUNT, *self._sizes]))

    def read(self, layout: Layout | None) -> tuple[Columns, list[str]]:
        """The columns, and the codes of any warnings. The first numbered rule that fits decides."""
        # 1. The caller, a name such as `Column 3`, or the lengths of the lines rule out rows.
        is_named = any(mark != ":" for mark in self._marks)
        if layout is Layout.COLUMNS or is_named or not (layout or self._could_be_rows):
            return read_columns(self._lines, self._surroundings, self._rules), []
        grid = find_grid(self._filled, self._surroundings)
        has_gaps = bool(grid and grid.has_gaps)
        if len(self._marks) == COLUMN_COUNT and not (self._could_be_rows and has_gaps):
            are_rows = False  # 2. Eight colons mark the eight columns.
        elif layout is Layout.ROWS or has_gaps or self._sizes == DEALT_ROWS:
            are_rows = True  # 3. The caller, a gap, or the shape of a fresh deal shows rows.
        else:  # Rules 4 to 8, and then 9: only rows have a ruler over them.
            is_plain = not (grid or self._marks or self._numbered)
            are_rows = self._count_shows_rows() or bool(is_plain and self._surroundings.ruler)
        if are_rows:
            rows = Rows(self._filled, grid, self._surroundings, self._rules)
            try:
                return rows.read(requested=layout is Layout.ROWS)
            except AmbiguousError:
                if layout is None:  # The lines may be the columns of a narrower or wider game.
                    refuse_other_width(self._lines, self._rules)
                raise

        # Warn if rows are plausible too. Freecell Solver's `Freecells:` always comes with columns.
        are_eight = len(self._filled) == COLUMN_COUNT and self._last_line_could_be_played()
        has_odd_spaces = not grid and not evenly_spaced(self._filled)
        warns = self._could_be_rows and (are_eight or has_odd_spaces)
        warning_codes = ["other_reading"] if warns and "Freecells:" not in self._labels else []
        return read_columns(self._lines, self._surroundings, self._rules), warning_codes

    def _count_shows_rows(self) -> bool:
        """Decide by the number of lines. Raises an error if that leaves both readings likely."""
        if len(self._filled) > COLUMN_COUNT:  # 4. Too many for columns, so rows if they can be.
            return self._sizes[0] == COLUMN_COUNT or self._last_line_could_be_played()
        lines = column_lines(self._lines)
        numbers = [line.ordinal for line in self._lines if line.ordinal is not None]
        if lines is None or (self._numbered and len(numbers) < COLUMN_COUNT):
            # 5. Too few for columns, unless the numbering skips empty ones, as in 1, 2, 4.
            used = [0, *(line.ordinal or 0 for line in self._filled)]
            return not (self._numbered and any(b - a > 1 for a, b in pairwise(used)))
        pattern = "".join("x" if line.cards else " " for line in lines).strip()
        has_empty_line = " " in pattern and ("xx" in pattern or "  " in pattern)
        if self._sizes == DEALT_COLUMNS or has_empty_line:
            return False  # 6. A fresh deal, or an empty line that is not from double spacing.
        empty = [line for line in lines if not line.cards]
        return self._are_rows_with(empty) if empty else self._are_eight_rows()

    def _are_rows_with(self, empty: Sequence[TextLine]) -> bool:
        """7. `empty` lines make up the 8. They may be empty columns, or the end of the file."""
        full_top = self._sizes[0] == COLUMN_COUNT
        if all(line.prefix or (line.items and not full_top) for line in empty):
            return False
        if self._surroundings.ruler or self._is_from_pysol:
            return bool(self._surroundings.ruler)
        if full_top and not any(line.items for line in empty):
            return True
        raise bad_boards.rows_or_columns()

    def _are_eight_rows(self) -> bool:
        """8. Exactly 8 lines have cards."""
        ruler = self._surroundings.ruler
        if ruler and not self._numbered:
            return True
        full_top = self._sizes[0] == COLUMN_COUNT and (ruler or not self._numbered)
        if (full_top or self._last_line_could_be_played()) and not self._is_from_pysol:
            raise bad_boards.rows_or_columns()
        return False

    def _last_line_could_be_played(self) -> bool:
        """Whether each card of the last line fits on some card of the line above.

        A deal has only seven rows, so the cards of any deeper row must have been played there.
        """
        *_, above, last = self._filled
        return all(any(self._rules.fits(card, onto) for onto in above.cards) for card in last.cards)
