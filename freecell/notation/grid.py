"""Finds the column that each card of a row stands in: by separators, marked gaps or alignment."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import gcd
from typing import Final, NamedTuple, TypeAlias

from freecell.game.rules import COLUMN_COUNT
from freecell.notation.lines import TextLine
from freecell.notation.spelling import EMOJI_STYLE
from freecell.notation.tokens import Role, Token

_TAB_STOP: Final = 8
_WIDEST_PITCH: Final = 32
_Span: TypeAlias = tuple[int, int]
_Places: TypeAlias = tuple[tuple[int, ...], ...]

# A writer may have counted signs, or what shows on a screen, or taken every card for two signs.
_MEASURES: Final[tuple[Callable[[str], int], ...]] = (
    len,
    lambda text: len(text.replace(EMOJI_STYLE, "")),
    lambda _: 2,
)


class Grid(NamedTuple):
    """For each line, the place of each of its cards."""

    places: _Places
    padded: bool
    """Something shows where the short rows end, so they have not simply lost their gaps."""
    sure: bool = True  # No other pitch would fit the top row.
    spread: bool = False

    @property
    def has_gaps(self) -> bool:
        first = min(row[0] for row in self.places)
        return any(row != tuple(range(first, first + len(row))) for row in self.places)


class Frame(NamedTuple):
    """What stands around the rows, and shows where the first column is."""

    ruler: TextLine | None
    header: Sequence[TextLine]


def find_grid(lines: Sequence[TextLine], frame: Frame) -> Grid | None:
    """None if the cards do not line up in one way only."""
    if is_delimited(lines):
        # An editor may have put tabs for spaces. A spreadsheet has 8 fields in its top row.
        tabs = all(it.text == "\t" for line in lines for it in line.tokens if it not in line.items)
        sure = not tabs or len(lines[0].fields) >= COLUMN_COUNT
        return counted_grid(lines, frame)._replace(sure=sure)
    if grid := _aligned_grid(lines, frame):
        return grid
    marks_gaps = any(len(line.items) > len(line.cards) for line in lines)
    return counted_grid(lines, frame) if marks_gaps and evenly_spaced(lines) else None


def is_delimited(lines: Sequence[TextLine]) -> bool:
    return any(len(line.fields) > 1 for line in lines) and all(
        len(field) <= 1 for line in lines for field in line.fields
    )


def counted_grid(lines: Sequence[TextLine], frame: Frame) -> Grid:
    """Places by counting fields, or cards and marked gaps."""
    delimited = is_delimited(lines)
    rows = [line.fields if delimited else [[item] for item in line.items] for line in lines]
    places = [[at for at, field in enumerate(row) if field and field[0].spelled] for row in rows]
    used = sorted({at for row in places for at in row})
    if len(used) == COLUMN_COUNT or used[-1] - used[0] >= COLUMN_COUNT:
        # Whatever is empty from top to bottom is a margin or a spacer.
        renumbered = {at: index for index, at in enumerate(used)}
    else:
        margin = _field_margin(lines[0], frame) if delimited else len(rows[0]) - COLUMN_COUNT
        margin = 0 if len(rows[0]) == COLUMN_COUNT else max(0, min(margin, used[0]))
        renumbered = {at: at - margin for at in used}
    padded = all(len(row) >= max(len(rows[0]), COLUMN_COUNT) for row in rows) or any(
        line.items[-1].role is Role.GAP for line in lines
    )
    return Grid(tuple(tuple(renumbered[at] for at in row) for row in places), padded)


def _field_margin(first: TextLine, frame: Frame) -> int:
    if first.head:
        return 0
    if first.tokens[0].text == "|":
        return 1
    if frame.ruler:
        return next(at for at, field in enumerate(frame.ruler.fields) if field)
    return min((line.margin for line in frame.header), default=0)


def evenly_spaced(lines: Sequence[TextLine]) -> bool:
    """No run of spaces is wide enough to be a gap that nobody marked."""
    spaces = [right.start - left.end for line in lines for left, right in pairwise(line.items)]
    starts = [line.items[0].start for line in lines]
    return max(spaces, default=0) - min(spaces, default=0) <= 2 and max(starts) - min(starts) <= 2


def _aligned_grid(lines: Sequence[TextLine], frame: Frame) -> Grid | None:
    if any(len(line.items) > COLUMN_COUNT for line in lines):
        return None
    readings = {_aligned_places(lines, frame, measure) for measure in _MEASURES} - {None}
    if len(readings) > 1 and frame.ruler:  # It was written with the same measure as its rows.
        readings &= {_aligned_places(lines, frame, len)}
    if len(readings) != 1 or not (reading := readings.pop()):
        return None
    places, sure = reading
    full_width = max(line.items[-1].end for line in lines)
    padded = (
        all(line.width >= full_width or len(line.items) == COLUMN_COUNT for line in lines)
        and any(line.width > line.items[-1].end + 1 for line in lines)
    ) or any(line.items[-1].role is Role.GAP for line in lines)
    spread = any(map(_is_spread, (frame.ruler, *lines)))
    return Grid(places, padded, sure, spread)


def _is_spread(line: TextLine | None) -> bool:
    """Runs of spaces show that nothing has collapsed them."""
    spaces = [b.start - a.end for a, b in pairwise(line.items)] if line else []
    return min(spaces, default=0) > 1


def _aligned_places(
    lines: Sequence[TextLine], frame: Frame, measure: Callable[[str], int]
) -> tuple[_Places, bool] | None:
    """Each card of a short row must start or end exactly under one in the row above."""
    above: dict[_Span, int] = {}
    places, sure = [], True
    for line in lines:
        spans = list(_spans(line.tokens, measure))
        if len(spans) == COLUMN_COUNT:
            columns: list[int] | None = list(range(COLUMN_COUNT))
        elif above:
            columns = _under(spans, above)
        else:
            columns, *others = _top_rows(line, spans, frame) or [None]
            sure = not others
        if columns is None:
            return None
        above = dict(zip(spans, columns, strict=True))
        places.append(
            tuple(at for at, item in zip(columns, line.items, strict=True) if item.spelled)
        )
    return tuple(places), sure


def _spans(tokens: Sequence[Token], measure: Callable[[str], int]) -> Iterator[_Span]:
    shift = 0
    for token in tokens:
        start = token.start + shift
        if token.text == "\t":
            shift += _TAB_STOP - 1 - start % _TAB_STOP
        elif token.role is not Role.SEPARATOR:
            width = measure(token.text) if token.spelled else len(token.text)
            shift += width - len(token.text)
            yield start, start + width


def _under(spans: Sequence[_Span], above: dict[_Span, int]) -> list[int] | None:
    columns = []
    for start, end in spans:
        over = [at for (left, right), at in above.items() if left == start or right == end]
        if len(over) != 1:
            return None
        columns += over
    return columns if len(set(columns)) == len(columns) else None


def _top_rows(line: TextLine, spans: Sequence[_Span], frame: Frame) -> list[list[int] | None]:
    """With empty columns, only a ruler or an even pitch tells which; the narrowest comes first."""
    if frame.ruler:
        names = {span: at for at, span in enumerate(_spans(frame.ruler.tokens, len))}
        if columns := _under(spans, names):
            return [columns]
    margin = line.head.end if line.head else min((h.indent for h in frame.header), default=0)
    cards = [span for span, item in zip(spans, line.items, strict=True) if item.spelled]
    steps = [right[0] - left[0] for left, right in pairwise(cards)]
    narrowest = min([max(end - start for start, end in spans) + 1, *steps])
    found: list[list[int] | None] = []
    for side in (0, 1):
        offsets = [span[side] - spans[0][side] for span in spans]
        widest = gcd(*offsets) or _TAB_STOP
        for pitch in range(max(narrowest, 2), min(widest, _WIDEST_PITCH) + 1):
            first = max(0, spans[0][0] - margin) // pitch
            columns = [first + offset // pitch for offset in offsets]
            if not any(it % pitch for it in offsets) and columns[-1] < COLUMN_COUNT:
                found += [columns] * (columns not in found)
        if found:
            break
    return found
