"""Lists the ways to find a board's cells and foundations, if it has no labels for them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product, takewhile
from typing import Final, NamedTuple

from freecell.game.cards import DECK, SUITS, Card
from freecell.game.rules import Rules
from freecell.notation import bad_boards
from freecell.notation.columns import dealt_heights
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
    end = next((at for at, line in enumerate(lines) if _texts(line) == ["---"]), None)
    are_rows = has_ruler or layout is Layout.ROWS
    below = [each for each in _below(lines, end, rules) if not (are_rows and each.layout)]
    below = list(filter(_is_one_deck, below))
    if end is not None and any(
        each.layout for each in below
    ):  # That line is patsolve's, so the layout is too.
        yield from below
        return
    orders = [labels[0].indent < labels[1].indent] if side_by_side else [True, False]
    yield from _above(lines, rules, orders, as_written=layout is Layout.ROWS)
    yield from below
    yield Division(header, lines)


def _below(lines: list[TextLine], end: int | None, rules: Rules) -> Iterator[Division]:
    """The cards that were dealt into cells, after the rows; or patsolve's two last lines."""
    last = max(at for at, line in enumerate(lines) if line.cards)
    if len(lines[last].cards) == rules.dealt_to_cells and not lines[last].prefix:
        yield _division(lines[last], lines[last].items, [], lines[:last])._replace(only_fresh=True)
    blanks = len(list(takewhile(lambda line: not line.items, lines)))
    starts = range(min(blanks, last) + 1) if end is None else [max(end - rules.columns - 2, 0)]
    for start in starts:
        stop = start + rules.columns
        cells, home = (*lines[stop:], TextLine(0), TextLine(0))[:2]
        if stop <= last <= stop + 1 and not (cells.prefix or home.prefix):
            heights = [len(line.cards) for line in lines[start:stop]]
            heights[-1] += len(cells.cards)
            if end is None and heights == dealt_heights(rules):  # The last line may have wrapped.
                raise bad_boards.unclear_line(cells.number)
            places = _places(cells, lines[start:stop])
            held = (
                _in_places(cells.items, places)
                if max(places, default=0) < rules.cells
                else cells.items
            )
            found = _division(lines[stop], held, home.items, lines[start:stop])
            if len(cells.items) <= rules.cells:
                yield found._replace(layout=Layout.COLUMNS)


def _above(
    lines: list[TextLine], rules: Rules, orders: Sequence[bool], *, as_written: bool
) -> Iterator[Division]:
    """A top line as on a screen, or two lines. Each of `orders` says if the cells come first."""
    first, second = (*(at for at, line in enumerate(lines) if line.items), 0)[:2]
    top, rest = lines[first], lines[first + 1 :]
    if top.prefix or len(top.items) == 1 > len(top.cards):
        return
    aligned, unaligned = [], []
    places, total = _places(top, rest), rules.cells + len(SUITS)
    is_collapsed = all(b.start - a.end <= 1 for a, b in pairwise(top.items)) and places[0] == 0
    may_have_moved = top.items[0].start == 0 or is_collapsed
    shifts = range(total - places[-1]) if may_have_moved and not as_written else [0]
    for cells_first, cut in product(orders, range(len(top.items) + 1)):
        left, right = top.items[:cut], top.items[cut:]
        cells, home = (left, right) if cells_first else (right, left)
        found = _division(top, cells, home, rest)
        if len(cells) > rules.cells or not _is_one_deck(found):
            continue
        unaligned.append(found)
        middle = rules.cells if cells_first else len(SUITS)
        for shift in shifts or [0]:
            if sum(place + shift < middle for place in places) == cut:
                held = places[:cut] if cells_first else [place - middle for place in places[cut:]]
                if max(held, default=-shift) + shift < max(rules.cells, 1):
                    cells = _in_places(cells, [place + shift for place in held])
                    aligned.append(_division(top, cells, home, rest))
                    break
    yield from aligned or unaligned
    if second > first and not lines[second].prefix:
        for cells_first in orders:
            held_line, home_line = (top, lines[second])[:: 1 if cells_first else -1]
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


def _in_places(items: Sequence[Token], places: Sequence[int]) -> list[Token]:
    by_place = dict(zip(places, items, strict=True))
    if len(by_place) < len(items):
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


def _texts(line: TextLine) -> list[str]:
    return [token.text for token in line.tokens]
