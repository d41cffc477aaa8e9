"""Lists the ways to find a board's cells and foundations, if it has no labels for them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product, takewhile
from typing import Final, NamedTuple

from freecell.game.cards import DECK, SUITS, Card
from freecell.game.rules import Rules
from freecell.notation import bad_boards
from freecell.notation.columns import is_dealt
from freecell.notation.grid import is_delimited, spans_of
from freecell.notation.header import Header
from freecell.notation.lines import TextLine, label
from freecell.notation.piles import Layout
from freecell.notation.tokens import Role, Token

_USUAL_SPACING: Final = 3


class Division(NamedTuple):
    """One way to divide a board's lines into its header and the rest."""

    header: Header
    lines: list[TextLine]
    layout: Layout | None = None  # Set if the rest can only be columns.
    unlabelled_line: int | None = None  # The number of the line that was taken for the header.
    only_fresh: bool = False  # It counts only if it gives a fresh deal.


def divisions(
    header: Header, lines: list[TextLine], rules: Rules, layout: Layout | None, *, has_ruler: bool
) -> Iterator[Division]:
    """The lines as they stand, and each role for the first or last ones that makes one deck."""
    labels = [line for line in header if line]
    side_by_side = len(labels) == len(header) and labels[0].number == labels[1].number
    is_labelled = any(
        line.items or (not side_by_side and line.prefix and line.prefix.text[-1:] in (":", "="))
        for line in labels
    )
    cards = [card for line in lines for card in line.cards]
    if is_labelled or not 0 < len(cards) <= len(DECK):
        yield Division(header, lines)
        return
    # patsolve ends a board with this line, so it rules out the other layouts.
    end = next((at for at, line in enumerate(lines) if _text(line) == "---"), None)
    below = [] if has_ruler or layout is Layout.ROWS else list(_as_patsolve(lines, end, rules))
    yield from below
    if below and end is not None:
        return
    orders = [labels[0].indent < labels[1].indent] if side_by_side else [True, False]
    yield from _above(lines, rules, orders, as_written=layout is Layout.ROWS)
    *above, last = lines[: max(at for at, line in enumerate(lines) if line.cards) + 1]
    if len(last.cards) == rules.dealt_to_cells and not last.prefix:  # They are dealt last.
        yield _division(last, last.items, [], above)._replace(only_fresh=True)
    yield Division(header, lines)


def _as_patsolve(lines: list[TextLine], end: int | None, rules: Rules) -> Iterator[Division]:
    """A line for each column, then one for the cells and one for the foundations."""
    blanks = len(list(takewhile(lambda line: not line.items, lines)))
    for start in range(blanks + 1) if end is None else [max(end - rules.columns - 2, 0)]:
        table, rest = lines[start : start + rules.columns], lines[start + rules.columns :]
        cells, home = (*rest, TextLine(0), TextLine(0))[:2]
        if (cells.cards or home.cards) and not (cells.prefix or home.prefix):
            held = _in_places(cells.items, _places(cells, table), rules)
            found = _division(cells, held, home.items, table)
            if len(held) <= rules.cells and _is_one_deck(found):
                unwrapped = [*(line.cards for line in table[:-1]), table[-1].cards + cells.cards]
                if end is None and is_dealt(unwrapped, rules):  # The last line may have wrapped.
                    raise bad_boards.unclear_line(cells.number)
                unclear = cells.number if end is None else None
                yield found._replace(layout=Layout.COLUMNS, unlabelled_line=unclear)


def _above(
    lines: list[TextLine], rules: Rules, orders: Sequence[bool], *, as_written: bool
) -> Iterator[Division]:
    """A top line as on a screen, or two lines. Each of `orders` says if the cells come first."""
    first, second = (*(at for at, line in enumerate(lines) if line.items), 0)[:2]
    top, rest = lines[first], lines[first + 1 :]
    if top.prefix or (len(top.items) == 1 and not top.cards):
        return
    places = _places(top, rest)
    is_collapsed = all(b.start - a.end <= 1 for a, b in pairwise(top.items)) and places[0] == 0
    may_have_moved = not as_written and (top.items[0].start == 0 or is_collapsed)
    shifts = range(max(rules.cells + len(SUITS) - places[-1], 1) if may_have_moved else 1)
    aligned, unaligned = [], []
    for cells_first, cut in product(orders, range(len(top.items) + 1)):
        left, right = slice(cut), slice(cut, None)
        held, home = (left, right) if cells_first else (right, left)
        found = _division(top, top.items[held], top.items[home], rest)
        if len(top.items[held]) <= rules.cells and _is_one_deck(found):
            unaligned.append(found)
            middle, first_cell = (rules.cells, 0) if cells_first else (len(SUITS), len(SUITS))
            for shift in shifts:
                if sum(place + shift < middle for place in places) == cut:
                    cells = [place + shift - first_cell for place in places[held]]
                    items = _in_places(top.items[held], cells, rules)
                    aligned.append(_division(top, items, top.items[home], rest))
                    break
    yield from aligned or unaligned
    for cells_first in orders if second > first and not lines[second].prefix else ():
        held_line, home_line = (top, lines[second]) if cells_first else (lines[second], top)
        found = _division(top, held_line.items, home_line.items, lines[second + 1 :])
        if _places(held_line, rest)[-1] < rules.cells and _is_one_deck(found):
            yield found


def _places(line: TextLine, others: Sequence[TextLine]) -> list[int]:
    """The place of each of the line's items, judging by the spacing of all the lines."""
    rows = [row for row in (line, *others) if row.items]
    if len(line.fields) > 1 and is_delimited(rows):
        return [at for at, field in enumerate(line.fields) if field]
    starts = [[start for start, _ in spans_of(row.tokens, len)] for row in rows]
    spacing = min((b - a for row in starts for a, b in pairwise(row)), default=_USUAL_SPACING)
    places = [start // max(spacing, 1) for start, _ in spans_of(line.tokens, len)]
    marks_gaps = len(line.items) > len(line.cards)
    return list(range(len(line.items))) if marks_gaps else places


def _in_places(items: Sequence[Token], places: Sequence[int], rules: Rules) -> list[Token]:
    """The items with a gap for each free cell between them, if their places are cells."""
    by_place = dict(zip(places, items, strict=True))
    if len(by_place) < len(items) or max(places, default=0) >= rules.cells:
        return list(items)
    return [by_place.get(at, label(Role.GAP)) for at in range(max(places, default=-1) + 1)]


def _division(
    line: TextLine, cells: Sequence[Token], home: Sequence[Token], rest: list[TextLine]
) -> Division:
    header = Header(
        TextLine(line.number, cells, label(Role.CELLS)),
        TextLine(line.number, home, label(Role.FOUNDATIONS)),
    )
    return Division(header, rest, unlabelled_line=line.number)


def _is_one_deck(division: Division) -> bool:
    """The foundations must be given by their top cards."""
    cells, home = (line or TextLine(0) for line in division.header)
    cards = [card for line in (cells, *division.lines) for card in line.cards]
    cards += [Card.of(rank, top.suit) for top in home.cards for rank in range(1, top.rank + 1)]
    return len(home.items) <= len(SUITS) and len(cards) == len(set(cards)) == len(DECK)


def _text(line: TextLine) -> str:
    return " ".join(token.text for token in line.tokens)
