"""Reads the lines of a board as rows, and notices when copying may have moved their cards."""

from collections.abc import Sequence
from itertools import pairwise

from freecell.game.rules import Rules
from freecell.notation import bad_boards
from freecell.notation.columns import Columns, Tableau, could_be_played, dealt_heights
from freecell.notation.grid import Grid, Surroundings, evenly_spaced, find_grid
from freecell.notation.lines import TextLine, column_order, number_in
from freecell.notation.piles import Layout
from freecell.notation.tokens import Role


def read_rows(lines: Sequence[TextLine], surroundings: Surroundings, rules: Rules) -> Tableau:
    """Each of `lines` has cards."""
    width, grid = surroundings.width, find_grid(lines, surroundings)
    columns: Columns = [[] for _ in range(width)]
    for depth, line in enumerate(lines):
        places = grid.places[depth] if grid else range(len(line.cards))
        for card, at in zip(line.cards, places, strict=True):
            if at >= width:
                raise bad_boards.row_too_long(line.number, width)
            if len(columns[at]) != depth:
                raise bad_boards.floating_card(line.number, card)
            columns[at].append(card)
    names = (
        [number_in(name.text) for name in surroundings.ruler.items] if surroundings.ruler else []
    )
    if order := column_order(names, width):  # The headings may be in any order.
        columns = [columns[order.index(index)] for index in range(width)]
    short = [line for line in lines if len(line.cards) < width]
    rows = Tableau(
        Layout.ROWS, columns, could_be_played(columns, rules), bool(grid and grid.has_gaps)
    )
    if not short or (grid and _is_certain(grid, lines, surroundings, rules)):
        return rows
    return rows._replace(
        could_be_played=_could_be_played_somehow(lines, rules),
        lines_up=bool(grid) or evenly_spaced(short, lines),
        unsure_line=short[0],
    )


def _could_be_played_somehow(lines: Sequence[TextLine], rules: Rules) -> bool:
    """Like `could_be_played`, for rows whose cards could be in any columns."""
    heights = dealt_heights(rules)
    return all(
        sum(not any(rules.fits(card, onto) for onto in above.cards) for card in line.cards)
        <= sum(dealt > depth for dealt in heights)
        for depth, (above, line) in enumerate(pairwise(lines), start=1)
    )


def _is_certain(
    grid: Grid, lines: Sequence[TextLine], surroundings: Surroundings, rules: Rules
) -> bool:
    """Whether the text shows that it has lost no spaces, within its lines or before them."""
    if grid.padded or not grid.certain:
        return grid.certain
    kept_spaces = grid.has_gaps or grid.spread or grid.places[0][0] > 0
    kept_indents = any(
        line.prefix
        or line.tokens[0].role is Role.SEPARATOR
        or line.tokens[0].start > surroundings.header.margin
        for line in lines
    )
    marks_gaps = any(len(line.items) > len(line.cards) for line in lines[1:])
    return kept_spaces and (kept_indents or marks_gaps or not _could_move_right(grid, lines, rules))


def _could_move_right(grid: Grid, lines: Sequence[TextLine], rules: Rules) -> bool:
    """Whether a row, with those below it, could have stood further right."""
    heights, (*others, last) = dealt_heights(rules), grid.places
    rows = [sum(dealt > depth for dealt in heights) for depth in range(heights[0])]
    if list(map(len, grid.places)) == rows:  # So near to the deal, a moved card must also fit.
        return any(
            all(
                heights[at + shift] > len(others) or rules.fits(card, lines[-2].cards[at + shift])
                for at, card in zip(last, lines[-1].cards, strict=True)
            )
            for shift in range(1, rules.columns - last[-1])
        )
    return any(
        {at + shift for at in row} <= {*above}
        for above, row in pairwise([range(rules.columns), *grid.places])
        for shift in range(1, rules.columns)
    )
