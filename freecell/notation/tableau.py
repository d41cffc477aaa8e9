"""Decides whether a board's lines are columns, rows or a dealt deck, and makes the columns."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile
from typing import Final, TypeAlias

from freecell.game.cards import Card
from freecell.game.rules import COLUMN_COUNT, Rules
from freecell.notation import bad_boards
from freecell.notation.grid import Frame, Grid, counted_grid, evenly_spaced, find_grid
from freecell.notation.lines import MARKS, TextLine, column_name
from freecell.notation.piles import Layout
from freecell.notation.tokens import Role

Columns: TypeAlias = list[list[Card]]

_DEALT_ROWS: Final = [8, 8, 8, 8, 8, 8, 4]
DEALT_COLUMNS: Final = [7, 7, 7, 7, 6, 6, 6, 6]


def deal_out(cards: list[Card], layout: Layout | None) -> Columns:
    """A deck on one line goes round the columns, unless it is said to fill them in turn."""
    columns = [cards[index::COLUMN_COUNT] for index in range(COLUMN_COUNT)]
    if layout is not Layout.COLUMNS:
        return columns
    return [cards[start:end] for start, end in pairwise([0, *accumulate(map(len, columns))])]


class Tableau:
    """The lines of a text that are not its header."""

    def __init__(self, lines: Sequence[TextLine], frame: Frame, rules: Rules) -> None:
        self._lines = lines
        self._frame = frame
        self._rules = rules
        self._filled = [line for line in lines if line.cards]
        self._sizes = [len(line.cards) for line in self._filled]
        self._numbered = all(line.ordinal is not None for line in self._filled)
        self.doubts: list[str] = []  # The codes of the warnings that `columns` has come to.

    def columns(self, layout: Layout | None) -> Columns:
        if not self._filled:
            return [[] for _ in range(COLUMN_COUNT)]
        # Cards only ever leave a column from its end, so no row is longer than the one above.
        could_be_rows = all(a >= b for a, b in pairwise([COLUMN_COUNT, *self._sizes]))
        marks = [line.head.text for line in self._lines if line.head and line.role is Role.COLUMN]
        if layout is Layout.COLUMNS or {*marks} - {":"} or (layout is None and not could_be_rows):
            return self._as_columns()
        grid = find_grid(self._filled, self._frame)
        all_marked = len(marks) == COLUMN_COUNT and not (could_be_rows and grid and grid.has_gaps)
        if not all_marked and (layout is Layout.ROWS or self._are_rows(grid)):
            return self._as_rows(grid, stated=layout is Layout.ROWS)
        deep = could_be_rows and len(self._filled) == COLUMN_COUNT and self._played()
        gappy = could_be_rows and not grid and not evenly_spaced(self._filled)
        if could_be_rows and not (grid or marks or self._numbered) and self._frame.ruler:
            return self._as_rows(grid, stated=False)
        if (deep or gappy) and not self._has_label("Freecells:"):  # That is the plain format.
            self.doubts.append("other_reading")
        return self._as_columns()

    def _are_rows(self, grid: Grid | None) -> bool:
        """For lines that are short enough, and get no longer, to be either."""
        if self._sizes == _DEALT_ROWS or (grid and grid.has_gaps):
            return True
        lines = self._column_lines()
        if len(self._filled) > COLUMN_COUNT:
            return self._sizes[0] == COLUMN_COUNT or self._played()
        if lines is None or (self._numbered and len(lines) > self._written_count()):
            return not self._skips_numbers()
        if self._sizes == DEALT_COLUMNS or self._has_empty_line_inside(lines):
            return False
        all_filled = len(self._filled) == COLUMN_COUNT
        return self._are_eight_rows() if all_filled else self._are_rows_among(lines)

    def _are_rows_among(self, lines: Sequence[TextLine]) -> bool:
        """The lines around these may be empty columns, or just the end of a file."""
        full_top = self._sizes[0] == COLUMN_COUNT
        empty = [line for line in lines if not line.cards]
        if all(line.head or (line.items and not full_top) for line in empty):
            return False
        if self._frame.ruler:
            return True
        if self._is_pysols():
            return False
        if full_top and not any(line.items for line in empty):
            return True
        raise bad_boards.rows_or_columns()

    def _are_eight_rows(self) -> bool:
        if self._frame.ruler and not self._numbered:
            return True
        if self._is_pysols():
            return False
        full_top = self._sizes[0] == COLUMN_COUNT
        if (full_top and (self._frame.ruler or not self._numbered)) or self._played():
            raise bad_boards.rows_or_columns()
        return False

    def _is_pysols(self) -> bool:
        """PySolFC ends its header with `FC:`, and exactly the eight columns follow."""
        last = max((line.number for line in self._frame.header), default=0)
        return self._has_label("FC:") and self._lines[-1].number - last == COLUMN_COUNT

    def _has_label(self, text: str) -> bool:
        return any(line.head and line.head.text == text for line in self._frame.header)

    def _played(self) -> bool:
        """Whether the last line could be a row below the seventh, which only play can fill."""
        *_, above, last = self._filled
        return all(any(self._rules.fits(card, onto) for onto in above.cards) for card in last.cards)

    def _written_count(self) -> int:
        return sum(line.ordinal is not None for line in self._lines)

    def _skips_numbers(self) -> bool:
        """Lines 1, 2, 4 are columns with an empty one left out; rows never skip a number."""
        numbers = [line.ordinal or 0 for line in self._filled]
        return self._numbered and (numbers[0] > 1 or any(b - a > 1 for a, b in pairwise(numbers)))

    @staticmethod
    def _has_empty_line_inside(lines: Sequence[TextLine]) -> bool:
        pattern = "".join("x" if line.cards else " " for line in lines).strip()
        return " " in pattern and ("xx" in pattern or "  " in pattern)  # Not just double spacing.

    def _column_lines(self) -> list[TextLine] | None:
        """The eight lines that would be the columns, the empty ones included."""
        if by_number := self._by_number():
            return by_number
        if len(self._filled) == COLUMN_COUNT:
            return self._filled
        written = [line for line in self._lines if line.cards or self._is_empty_column(line)]
        if len(written) == COLUMN_COUNT:
            return written
        return self._with_blank_lines()

    def _is_empty_column(self, line: TextLine) -> bool:
        if line.role is Role.NUMBERING:
            return self._numbered
        return line.role is Role.COLUMN or (not line.head and bool(line.items))

    def _by_number(self) -> list[TextLine] | None:
        numbered = {line.ordinal: line for line in self._lines if line.ordinal is not None}
        numbers = range(COLUMN_COUNT) if 0 in numbered else range(1, COLUMN_COUNT + 1)
        if self._numbered and len(numbered) == self._written_count() and {*numbered} <= {*numbers}:
            return [numbered.get(number, TextLine(0)) for number in numbers]
        return None

    def _with_blank_lines(self) -> list[TextLine] | None:
        """PySol writes an empty column as a blank line."""

        def is_empty(line: TextLine) -> bool:
            return not line.cards and line.role in (None, *MARKS)

        filled = [index for index, line in enumerate(self._lines) if line.cards]
        inside = [
            line for line in self._lines[filled[0] : filled[-1] + 1] if line.cards or is_empty(line)
        ]
        before = list(takewhile(is_empty, reversed(self._lines[: filled[0]])))
        after = list(takewhile(is_empty, self._lines[filled[-1] + 1 :]))
        spare = COLUMN_COUNT - len(inside)
        if spare == len(before) + len(after):
            return before + inside + after
        if spare == 0 or (not before and 0 < spare < len(after)):
            return inside + after[:spare]
        return None

    def _as_columns(self) -> Columns:
        lines = self._column_lines()
        if lines is None:
            found = sum(bool(line.cards) or self._is_empty_column(line) for line in self._lines)
            raise bad_boards.wrong_line_count(found)
        grid = counted_grid(self._filled, self._frame)
        used = sorted({at for row in grid.places for at in row})
        for line, row in zip(self._filled, grid.places, strict=True):
            for card, at, expected in zip(line.cards, row, used, strict=False):
                if at != expected:
                    raise bad_boards.floating_card(line.number, card)
        return [line.cards for line in lines]

    def _as_rows(self, grid: Grid | None, *, stated: bool) -> Columns:
        for line in self._filled:
            if len(line.cards) > COLUMN_COUNT:
                raise bad_boards.row_too_long(line.number)
        if grid and (grid.has_gaps or grid.padded or grid.spread or grid.places[0][0]):
            places: Sequence[Sequence[int]] = grid.places
        else:
            self._check_none_could_shift(stated=stated and grid is not None)
            places = [range(size) for size in self._sizes]
        columns: Columns = [[] for _ in range(COLUMN_COUNT)]
        for depth, (line, row) in enumerate(zip(self._filled, places, strict=True)):
            for card, at in zip(line.cards, row, strict=True):
                if at >= COLUMN_COUNT:
                    raise bad_boards.row_too_long(line.number)
                if len(columns[at]) != depth:
                    raise bad_boards.floating_card(line.number, card)
                columns[at].append(card)
        slid = not (grid and grid.padded) and self._could_have_slid(places)
        if slid and grid and grid.has_gaps:
            self._check_indents_kept(columns)
        self.doubts += ["columns_uncertain"] * (slid or bool(grid and not grid.sure))
        if not self._frame.ruler:
            return columns
        names = list(map(column_name, self._frame.ruler.items))
        return [columns[at] for at in sorted(range(COLUMN_COUNT), key=names.__getitem__)]

    def _check_none_could_shift(self, *, stated: bool) -> None:
        """Short rows with no gaps are taken as they stand only for a whole deck."""
        whole_deck = sum(self._sizes) == 52 and self._sizes[0] == COLUMN_COUNT
        if self._sizes == _DEALT_ROWS or (stated and whole_deck):
            return
        for line in self._filled:
            if len(line.cards) < COLUMN_COUNT:
                raise bad_boards.gaps_lost(line.number, line.cards)

    def _could_have_slid(self, places: Sequence[Sequence[int]]) -> bool:
        """Whether trimming the lines of another position would have left this very text."""
        first = [line.tokens[0] for line in self._filled]
        if any(line.head for line in self._filled) or not all(token.spelled for token in first):
            return False
        starts = [token.start for token in first]
        if max(starts) > min(starts + [max(line.indent, 0) for line in self._frame.header]):
            return False  # An indent has survived.
        last = places[-1]
        if self._sizes == _DEALT_ROWS:  # Only play puts a seventh card on the last four columns.
            return any(
                all(
                    at + shift < len(last)
                    or self._rules.fits(card, self._filled[-2].cards[at + shift])
                    for at, card in zip(last, self._filled[-1].cards, strict=True)
                )
                for shift in range(1, COLUMN_COUNT - last[-1])
            )
        # A row can slide together with all that lie below it, wherever the row above has room.
        return any(
            {at + shift for at in row} <= {*above}
            for above, row in pairwise([range(COLUMN_COUNT), *places])
            for shift in range(1, COLUMN_COUNT)
        )

    def _check_indents_kept(self, columns: Columns) -> None:
        """Trimmed lines slide left, which shows below the dealt rows as cards that do not fit."""
        for depth, line in list(enumerate(self._filled))[len(_DEALT_ROWS) :]:
            reaching = [column for column in columns if len(column) > depth]
            fit = all(self._rules.fits(column[depth], column[depth - 1]) for column in reaching)
            if not fit and len(reaching) < COLUMN_COUNT:
                raise bad_boards.gaps_lost(line.number, line.cards)
