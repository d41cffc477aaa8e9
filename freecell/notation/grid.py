"""Finds the column of each card in a row, from separators, marked gaps or alignment.

"Spacing" is the distance, in characters, from the start of one column to the start of the next.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import gcd
from typing import Final, NamedTuple, TypeAlias

from freecell.notation.header import Header
from freecell.notation.lines import TextLine
from freecell.notation.spelling import EMOJI_STYLE
from freecell.notation.tokens import Role, Token

_TAB_STOP: Final = 8
_MAX_SPACING: Final = 32
_Span: TypeAlias = tuple[int, int]
_Places: TypeAlias = tuple[tuple[int, ...], ...]

# Ways in which the writer may have measured a card when aligning it: by its characters, by its
# visible characters, or as always two wide.
_WIDTH_MEASURES: Final[tuple[Callable[[str], int], ...]] = (
    len,
    lambda text: len(text.replace(EMOJI_STYLE, "")),
    lambda _: 2,
)


class Grid(NamedTuple):
    """Where the cards of the rows stand. `places` has, for each line, each card's column index."""

    places: _Places
    padded: bool
    """Padding or gap marks show where the short rows end, so they have not lost their gaps."""
    certain: bool = True  # False if another spacing would also fit the top row.
    spread: bool = False  # Some line has only wide spaces, so spaces have not been collapsed.

    @property
    def has_gaps(self) -> bool:
        """Whether any row skips a column before its last card."""
        first = min(row[0] for row in self.places)
        return any(row != tuple(range(first, first + len(row))) for row in self.places)


class Surroundings(NamedTuple):
    """The number of columns, and the lines around the rows, which show where the first one is."""

    width: int
    ruler: TextLine | None
    header: Header


def find_grid(lines: Sequence[TextLine], surroundings: Surroundings) -> Grid | None:
    """The grid of `lines` read as rows, or None unless the cards line up in exactly one way."""
    if is_delimited(lines):
        # The tabs may be an editor's replacement for spaces. They are surely a spreadsheet's only
        # if the top row has a field for each column.
        tabs = all(
            token.text == "\t" for line in lines for token in line.tokens if token not in line.items
        )
        certain = not tabs or len(lines[0].fields) >= surroundings.width
        if surroundings.ruler and lines[0].tokens[0].text == "|":  # A stray bar would add a field.
            certain = all(len(line.fields) <= len(surroundings.ruler.fields) for line in lines)
        return counted_grid(lines, surroundings)._replace(certain=certain)
    if grid := _aligned_grid(lines, surroundings):
        return grid
    marks_gaps = any(len(line.items) > len(line.cards) for line in lines)
    return counted_grid(lines, surroundings) if marks_gaps and evenly_spaced(lines, lines) else None


def is_delimited(lines: Sequence[TextLine]) -> bool:
    """Whether the lines are like CSV: they have separators, and at most one card in a field."""
    return any(len(line.fields) > 1 for line in lines) and all(
        len(field) <= 1 for line in lines for field in line.fields
    )


def counted_grid(lines: Sequence[TextLine], surroundings: Surroundings) -> Grid:
    """Find each card's column by counting the fields, or the cards and gap marks, before it."""
    delimited, width = is_delimited(lines), surroundings.width
    rows = [line.fields if delimited else [[item] for item in line.items] for line in lines]
    places = [[at for at, field in enumerate(row) if field and field[0].spelled] for row in rows]
    used = sorted({at for row in places for at in row})
    if len(used) == width or used[-1] - used[0] >= width:
        # A field that is empty in every row is a margin or a spacer, and not a column.
        renumbered = {at: index for index, at in enumerate(used)}
    else:
        margin = _field_margin(lines[0], surroundings) if delimited else len(rows[0]) - width
        margin = 0 if len(rows[0]) == width else max(0, min(margin, used[0]))
        renumbered = {at: at - margin for at in used}
    padded = all(len(row) >= max(len(rows[0]), width) for row in rows) or _marks_an_end(lines)
    return Grid(tuple(tuple(renumbered[at] for at in row) for row in places), padded)


def _marks_an_end(lines: Sequence[TextLine]) -> bool:
    """The top row does not count, as some forms mark only the empty columns."""
    return any(line.items[-1].role is Role.GAP for line in lines[1:] or lines)


def _field_margin(first: TextLine, surroundings: Surroundings) -> int:
    """The number of empty fields to the left of the first column."""
    if first.prefix:
        return 0
    if first.tokens[0].text == "|":
        return 1
    if surroundings.ruler:
        return next(at for at, field in enumerate(surroundings.ruler.fields) if field)
    return min((line.margin for line in surroundings.header if line), default=0)


def evenly_spaced(lines: Sequence[TextLine], among: Sequence[TextLine]) -> bool:
    """Whether no space in `lines` is so much wider than usual that it could be an unmarked gap."""

    def spaces(rows: Sequence[TextLine]) -> list[int]:
        return [right.start - left.end for line in rows for left, right in pairwise(line.items)]

    indent = max(line.items[0].start for line in lines) - min(line.items[0].start for line in among)
    is_indented = indent > 2 and among[0].number != among[-1].number
    return max(spaces(lines), default=0) - min(spaces(among), default=0) <= 2 and not is_indented


def _aligned_grid(lines: Sequence[TextLine], surroundings: Surroundings) -> Grid | None:
    """Find each card's column from how the rows line up."""
    if any(len(line.items) > surroundings.width for line in lines):
        return None
    readings = {_aligned_places(lines, surroundings, measure) for measure in _WIDTH_MEASURES}
    readings.discard(None)
    if len(readings) > 1 and surroundings.ruler:  # The ruler shows which measure the writer used.
        readings &= {_aligned_places(lines, surroundings, len)}
    if len(readings) != 1 or not (reading := readings.pop()):
        return None
    places, certain = reading
    full_width = max(line.items[-1].end for line in lines)
    padded = (
        all(line.width >= full_width or len(line.items) == surroundings.width for line in lines)
        and any(line.width > line.items[-1].end + 1 for line in lines)
    ) or _marks_an_end(lines)
    spread = any(map(_is_spread, (surroundings.ruler, *lines)))
    return Grid(places, padded, certain, spread)


def _is_spread(line: TextLine | None) -> bool:
    """Whether all the spaces in the line are wide, which shows that none was collapsed."""
    spaces = [b.start - a.end for a, b in pairwise(line.items)] if line else []
    return min(spaces, default=0) > 1


def _aligned_places(
    lines: Sequence[TextLine], surroundings: Surroundings, measure: Callable[[str], int]
) -> tuple[_Places, bool] | None:
    """The column of each card and whether that is certain, or None if the rows do not line up.

    Each card of a short row must start or end exactly under a card of the row above.
    """
    above: dict[_Span, int] = {}
    places, certain = [], True
    for line in lines:
        spans = list(spans_of(line.tokens, measure))
        if len(spans) == surroundings.width:
            columns: list[int] | None = list(range(surroundings.width))
        elif above:
            columns = _columns_under(spans, above)
        else:
            columns, *others = _top_row_options(line, spans, surroundings) or [None]
            certain = not others
        if columns is None:
            return None
        above = dict(zip(spans, columns, strict=True))
        places.append(
            tuple(at for at, item in zip(columns, line.items, strict=True) if item.spelled)
        )
    return tuple(places), certain


def spans_of(tokens: Sequence[Token], measure: Callable[[str], int]) -> Iterator[_Span]:
    """The start and end of each card or gap as displayed, with tabs expanded."""
    shift = 0
    for token in tokens:
        start = token.start + shift
        if token.text == "\t":
            shift += _TAB_STOP - 1 - start % _TAB_STOP
        elif token.role is not Role.SEPARATOR:
            width = measure(token.text) if token.spelled else len(token.text)
            shift += width - len(token.text)
            yield start, start + width


def _columns_under(spans: Sequence[_Span], above: dict[_Span, int]) -> list[int] | None:
    """The column of the span above each of `spans`, or None if any has no single match."""
    columns = []
    for start, end in spans:
        over = [at for (left, right), at in above.items() if left == start or right == end]
        if len(over) != 1:
            return None
        columns += over
    return columns if len(set(columns)) == len(columns) else None


def _top_row_options(
    line: TextLine, spans: Sequence[_Span], surroundings: Surroundings
) -> list[list[int] | None]:
    """The possible columns for a top row that is short because some columns are empty.

    A ruler decides, if there is one. Otherwise each even spacing that fits gives an option, the
    narrowest first.
    """
    if surroundings.ruler:
        headings = {span: at for at, span in enumerate(spans_of(surroundings.ruler.tokens, len))}
        if columns := _columns_under(spans, headings):
            return [columns]
    margin = line.prefix.end if line.prefix else surroundings.header.margin
    cards = [span for span, item in zip(spans, line.items, strict=True) if item.spelled]
    steps = [right[0] - left[0] for left, right in pairwise(cards)]
    narrowest = min([max(end - start for start, end in spans) + 1, *steps])
    found: list[list[int] | None] = []
    for side in (0, 1):  # Try the cards as left-aligned, and then as right-aligned.
        offsets = [span[side] - spans[0][side] for span in spans]
        widest = gcd(*offsets) or _TAB_STOP
        for spacing in range(max(narrowest, 2), min(widest, _MAX_SPACING) + 1):
            first = max(0, spans[0][0] - margin) // spacing
            columns = [first + offset // spacing for offset in offsets]
            fits = (
                not any(offset % spacing for offset in offsets) and columns[-1] < surroundings.width
            )
            if fits and columns not in found:
                found.append(columns)
    return found
