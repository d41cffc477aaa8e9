"""Reads the lines of a board as rows, and notices when copying may have moved their cards."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from freecell.game.cards import DECK
from freecell.game.rules import Rules
from freecell.notation import bad_boards
from freecell.notation.columns import Columns
from freecell.notation.grid import Grid, Surroundings
from freecell.notation.lines import COLUMN_COUNT, TextLine, column_name
from freecell.notation.marked import is_fresh_deal

DEALT_ROWS: Final = [8, 8, 8, 8, 8, 8, 4]


class Rows(NamedTuple):
    lines: Sequence[TextLine]  # Each has cards.
    grid: Grid | None
    surroundings: Surroundings
    rules: Rules

    def read(self, *, requested: bool) -> tuple[Columns, list[str]]:
        """The columns and the codes of any warnings. `requested` means that `layout` is rows."""
        grid, ruler = self.grid, self.surroundings.ruler
        places = self._places(requested=requested)
        columns: Columns = [[] for _ in range(COLUMN_COUNT)]
        for depth, (line, row) in enumerate(zip(self.lines, places, strict=True)):
            for card, at in zip(line.cards, row, strict=True):
                if at >= COLUMN_COUNT:
                    raise bad_boards.row_too_long(line.number)
                if len(columns[at]) != depth:
                    raise bad_boards.floating_card(line.number, card)
                columns[at].append(card)
        may_have_shifted = not (grid and grid.padded) and self._could_have_lost_indents(places)
        if may_have_shifted and grid and grid.has_gaps:
            self._check_indents_kept(columns)
        if ruler:  # Its headings may be in any order.
            names = list(map(column_name, ruler.items))
            columns = [columns[at] for at in sorted(range(COLUMN_COUNT), key=names.__getitem__)]
        is_uncertain = may_have_shifted or (grid and not grid.certain)
        return columns, ["columns_uncertain"] if is_uncertain else []

    def _places(self, *, requested: bool) -> Sequence[Sequence[int]]:
        """The column of each card. Short rows that show no gaps could be anywhere, and are refused.

        The exceptions are the shape of a fresh deal, and a whole deck that the caller says is rows.
        """
        grid, sizes = self.grid, [len(line.cards) for line in self.lines]
        if long := [line for line in self.lines if len(line.cards) > COLUMN_COUNT]:
            raise bad_boards.row_too_long(long[0].number)
        if grid and (grid.has_gaps or grid.padded or grid.spread or grid.places[0][0]):
            return grid.places
        short = [line for line in self.lines if len(line.cards) < COLUMN_COUNT]
        is_whole_deck = sum(sizes) == len(DECK) and sizes[0] == COLUMN_COUNT
        if not short or sizes == DEALT_ROWS or (requested and grid and is_whole_deck):
            return list(map(range, sizes))
        if is_fresh_deal(sizes) and not requested:  # The columns of a game of another width.
            raise bad_boards.wrong_line_count(len(sizes), self.rules)
        raise bad_boards.gaps_lost(short[0].number, short[0].cards)

    def _could_have_lost_indents(self, places: Sequence[Sequence[int]]) -> bool:
        """Whether another position would give this same text if its lines lost their indents."""
        first = [line.tokens[0] for line in self.lines]
        if any(line.prefix for line in self.lines) or not all(token.spelled for token in first):
            return False
        starts = [token.start for token in first]
        if max(starts) > min(starts + [max(line.indent, 0) for line in self.surroundings.header]):
            return False  # An indent has survived.
        last = places[-1]
        if list(map(len, places)) == DEALT_ROWS:  # Only play lengthens the last four columns.
            return any(
                all(
                    at + shift < len(last)
                    or self.rules.fits(card, self.lines[-2].cards[at + shift])
                    for at, card in zip(last, self.lines[-1].cards, strict=True)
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
        """Refuse rows that have clearly moved left: below the dealt rows, every card must fit."""
        for depth, line in list(enumerate(self.lines))[len(DEALT_ROWS) :]:
            reaching = [column for column in columns if len(column) > depth]
            fit = all(self.rules.fits(column[depth], column[depth - 1]) for column in reaching)
            if not fit and len(reaching) < COLUMN_COUNT:
                raise bad_boards.gaps_lost(line.number, line.cards)
