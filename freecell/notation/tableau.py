"""Decides whether a board's lines are columns or rows, and builds the columns from them."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile
from typing import Final, TypeAlias

from freecell.game.cards import DECK, Card
from freecell.game.rules import Rules
from freecell.notation import bad_boards
from freecell.notation.grid import Grid, Surroundings, counted_grid, evenly_spaced, find_grid
from freecell.notation.lines import COLUMN_COUNT, LINE_MARKERS, TextLine, column_name
from freecell.notation.marked import refuse_other_width
from freecell.notation.piles import Layout
from freecell.notation.tokens import Role

Columns: TypeAlias = list[list[Card]]

_DEALT_ROWS: Final = [8, 8, 8, 8, 8, 8, 4]
DEALT_COLUMNS: Final = [7, 7, 7, 7, 6, 6, 6, 6]


def deal_out(cards: list[Card], width: int, layout: Layout | None) -> Columns:
    """Deal a deck into columns: row by row, or column by column if `layout` says so."""
    columns = [cards[index::width] for index in range(width)]
    if layout is not Layout.COLUMNS:
        return columns
    return [cards[start:end] for start, end in pairwise([0, *accumulate(map(len, columns))])]


class Tableau:
    """The lines of a board, apart from its cells and foundations."""

    def __init__(self, lines: Sequence[TextLine], surroundings: Surroundings, rules: Rules) -> None:
        self._lines = lines
        self._surroundings = surroundings
        self._rules = rules
        self._filled = [line for line in lines if line.cards]
        self._sizes = [len(line.cards) for line in self._filled]
        self._numbered = all(line.ordinal is not None for line in self._filled)
        self.warning_codes: list[str] = []  # `columns` adds to these.

    def columns(self, layout: Layout | None) -> Columns:
        """Read the lines as columns or as rows. Raises an error if that cannot be decided."""
        if not self._filled:
            return [[] for _ in range(COLUMN_COUNT)]
        # Cards only ever leave a column from its end, so no row is longer than the one above.
        could_be_rows = all(a >= b for a, b in pairwise([COLUMN_COUNT, *self._sizes]))
        marks = [
            line.prefix.text for line in self._lines if line.prefix and line.role is Role.COLUMN
        ]
        names_columns = any(mark != ":" for mark in marks)  # As `Column 3` does.
        if layout is Layout.COLUMNS or names_columns or (layout is None and not could_be_rows):
            return self._as_columns()
        grid = find_grid(self._filled, self._surroundings)
        all_marked = len(marks) == COLUMN_COUNT and not (could_be_rows and grid and grid.has_gaps)
        if not all_marked and (layout is Layout.ROWS or self._are_rows(grid)):
            return self._as_rows(grid, requested=layout is Layout.ROWS)
        could_be_eight_rows = (
            could_be_rows
            and len(self._filled) == COLUMN_COUNT
            and self._last_line_could_be_played()
        )
        has_odd_spaces = could_be_rows and not grid and not evenly_spaced(self._filled)
        if could_be_rows and not (grid or marks or self._numbered) and self._surroundings.ruler:
            return self._as_rows(grid, requested=False)
        # `Freecells:` means Freecell Solver's format, which always has a column on each line.
        if (could_be_eight_rows or has_odd_spaces) and not self._has_label("Freecells:"):
            self.warning_codes.append("other_reading")
        return self._as_columns()

    def _are_rows(self, grid: Grid | None) -> bool:
        """Decide whether the lines are rows, given that their lengths allow either reading."""
        if self._sizes == _DEALT_ROWS or (grid and grid.has_gaps):
            return True
        lines = self._column_lines()
        if len(self._filled) > COLUMN_COUNT:
            return self._sizes[0] == COLUMN_COUNT or self._last_line_could_be_played()
        if lines is None or (self._numbered and len(lines) > self._numbered_line_count()):
            return not self._skips_numbers()
        if self._sizes == DEALT_COLUMNS or self._has_empty_line_inside(lines):
            return False
        all_filled = len(self._filled) == COLUMN_COUNT
        return self._are_eight_rows() if all_filled else self._are_rows_despite_empty_lines(lines)

    def _are_rows_despite_empty_lines(self, lines: Sequence[TextLine]) -> bool:
        """Decide for fewer than 8 lines of cards, with empty lines that bring them up to 8.

        The empty lines may be empty columns, or just the end of the file.
        """
        full_top = self._sizes[0] == COLUMN_COUNT
        empty = [line for line in lines if not line.cards]
        if all(line.prefix or (line.items and not full_top) for line in empty):
            return False
        if self._surroundings.ruler:
            return True
        if self._is_pysol_format():
            return False
        if full_top and not any(line.items for line in empty):
            return True
        raise bad_boards.rows_or_columns()

    def _are_eight_rows(self) -> bool:
        """Decide for exactly 8 lines of cards, which is also the number of columns."""
        if self._surroundings.ruler and not self._numbered:
            return True
        if self._is_pysol_format():
            return False
        full_top = self._sizes[0] == COLUMN_COUNT
        if (
            full_top and (self._surroundings.ruler or not self._numbered)
        ) or self._last_line_could_be_played():
            raise bad_boards.rows_or_columns()
        return False

    def _is_pysol_format(self) -> bool:
        """Whether the text is as PySolFC writes it: `FC:`, and then exactly eight lines."""
        last = max((line.number for line in self._surroundings.header), default=0)
        return self._has_label("FC:") and self._lines[-1].number - last == COLUMN_COUNT

    def _has_label(self, text: str) -> bool:
        return any(line.prefix and line.prefix.text == text for line in self._surroundings.header)

    def _last_line_could_be_played(self) -> bool:
        """Whether each card of the last line fits on some card of the line above.

        A deal has only seven rows, so the cards of any deeper row must have been played there.
        """
        *_, above, last = self._filled
        return all(any(self._rules.fits(card, onto) for onto in above.cards) for card in last.cards)

    def _numbered_line_count(self) -> int:
        return sum(line.ordinal is not None for line in self._lines)

    def _skips_numbers(self) -> bool:
        """Whether the numbering skips, as in 1, 2, 4, which only columns can do."""
        numbers = [line.ordinal or 0 for line in self._filled]
        return self._numbered and (numbers[0] > 1 or any(b - a > 1 for a, b in pairwise(numbers)))

    @staticmethod
    def _has_empty_line_inside(lines: Sequence[TextLine]) -> bool:
        """Whether an empty line lies between lines of cards, other than from double spacing."""
        pattern = "".join("x" if line.cards else " " for line in lines).strip()
        return " " in pattern and ("xx" in pattern or "  " in pattern)

    def _column_lines(self) -> list[TextLine] | None:
        """The eight lines that would be the columns, empty ones included, or None."""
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
        return line.role is Role.COLUMN or (not line.prefix and bool(line.items))

    def _by_number(self) -> list[TextLine] | None:
        """The eight columns by their lines' numbers. A missing number is an empty column."""
        numbered = {line.ordinal: line for line in self._lines if line.ordinal is not None}
        numbers = range(COLUMN_COUNT) if 0 in numbered else range(1, COLUMN_COUNT + 1)
        if (
            self._numbered
            and len(numbered) == self._numbered_line_count()
            and {*numbered} <= {*numbers}
        ):
            return [numbered.get(number, TextLine(0)) for number in numbers]
        return None

    def _with_blank_lines(self) -> list[TextLine] | None:
        """The eight columns, taking blank lines for empty columns as PySol writes them."""

        def is_empty(line: TextLine) -> bool:
            return not line.cards and line.role in (None, *LINE_MARKERS)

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
        refuse_other_width(self._lines, self._rules)
        lines = self._column_lines()
        if lines is None:
            found = sum(bool(line.cards) or self._is_empty_column(line) for line in self._lines)
            raise bad_boards.wrong_line_count(found, self._rules)
        grid = counted_grid(self._filled, self._surroundings)
        used = sorted({at for row in grid.places for at in row})
        for line, row in zip(self._filled, grid.places, strict=True):
            for card, at, expected in zip(line.cards, row, used, strict=False):
                if at != expected:
                    raise bad_boards.floating_card(line.number, card)
        return [line.cards for line in lines]

    def _as_rows(self, grid: Grid | None, *, requested: bool) -> Columns:
        """Build the columns from rows. `requested` is true if the caller set `layout` to rows."""
        for line in self._filled:
            if len(line.cards) > COLUMN_COUNT:
                raise bad_boards.row_too_long(line.number)
        if grid and (grid.has_gaps or grid.padded or grid.spread or grid.places[0][0]):
            places: Sequence[Sequence[int]] = grid.places
        else:
            self._check_no_gaps_lost(requested=requested and grid is not None)
            places = [range(size) for size in self._sizes]
        columns: Columns = [[] for _ in range(COLUMN_COUNT)]
        for depth, (line, row) in enumerate(zip(self._filled, places, strict=True)):
            for card, at in zip(line.cards, row, strict=True):
                if at >= COLUMN_COUNT:
                    raise bad_boards.row_too_long(line.number)
                if len(columns[at]) != depth:
                    raise bad_boards.floating_card(line.number, card)
                columns[at].append(card)
        may_have_shifted = not (grid and grid.padded) and self._could_have_lost_indents(places)
        if may_have_shifted and grid and grid.has_gaps:
            self._check_indents_kept(columns)
        if may_have_shifted or (grid and not grid.certain):
            self.warning_codes.append("columns_uncertain")
        return self._in_ruler_order(columns)

    def _in_ruler_order(self, columns: Columns) -> Columns:
        """Sort the columns by their headings, which a ruler may give in any order."""
        if not self._surroundings.ruler:
            return columns
        names = list(map(column_name, self._surroundings.ruler.items))
        return [columns[at] for at in sorted(range(COLUMN_COUNT), key=names.__getitem__)]

    def _check_no_gaps_lost(self, *, requested: bool) -> None:
        """Refuse short rows that show no gaps, since their cards could be in any column.

        The exceptions are the shape of a fresh deal, and a whole deck that the caller says is rows.
        """
        whole_deck = sum(self._sizes) == len(DECK) and self._sizes[0] == COLUMN_COUNT
        if self._sizes == _DEALT_ROWS or (requested and whole_deck):
            return
        for line in self._filled:
            if len(line.cards) < COLUMN_COUNT:
                if not requested:
                    refuse_other_width(self._lines, self._rules)
                raise bad_boards.gaps_lost(line.number, line.cards)

    def _could_have_lost_indents(self, places: Sequence[Sequence[int]]) -> bool:
        """Whether another position would give this same text if its lines lost their indents."""
        first = [line.tokens[0] for line in self._filled]
        if any(line.prefix for line in self._filled) or not all(token.spelled for token in first):
            return False
        starts = [token.start for token in first]
        if max(starts) > min(starts + [max(line.indent, 0) for line in self._surroundings.header]):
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
        # A row and all those below it could have stood further right, if the row above has cards in
        # those columns.
        return any(
            {at + shift for at in row} <= {*above}
            for above, row in pairwise([range(COLUMN_COUNT), *places])
            for shift in range(1, COLUMN_COUNT)
        )

    def _check_indents_kept(self, columns: Columns) -> None:
        """Refuse rows that have clearly moved left because their indents were trimmed.

        Below the seven dealt rows, every card must fit on the card above it.
        """
        for depth, line in list(enumerate(self._filled))[len(_DEALT_ROWS) :]:
            reaching = [column for column in columns if len(column) > depth]
            fit = all(self._rules.fits(column[depth], column[depth - 1]) for column in reaching)
            if not fit and len(reaching) < COLUMN_COUNT:
                raise bad_boards.gaps_lost(line.number, line.cards)
