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
        return counted_grid(lines, frame)
    if grid := _aligned_grid(lines, frame):
        return grid
    marks_gaps = any(len(line.items) > len(line.cards) for line in lines)
    return counted_grid(lines, frame) if marks_gaps and _evenly_spaced(lines) else None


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


def _evenly_spaced(lines: Sequence[TextLine]) -> bool:
    """No run of spaces is wide enough to be a gap that nobody marked."""
    spaces = [right.start - left.end for line in lines for left, right in pairwise(line.items)]
    starts = [line.items[0].start for line in lines]
    return max(spaces) - min(spaces) <= 2 and max(starts) - min(starts) <= 2


def _aligned_grid(lines: Sequence[TextLine], frame: Frame) -> Grid | None:
    if any(len(line.items) > COLUMN_COUNT for line in lines):
        return None
    readings = {_aligned_places(lines, frame, measure) for measure in _MEASURES} - {None}
    if len(readings) != 1 or not (places := readings.pop()):
        return None
    full_width = max(line.items[-1].end for line in lines)
    padded = (
        all(line.width >= full_width or len(line.items) == COLUMN_COUNT for line in lines)
        and any(line.width > line.items[-1].end + 1 for line in lines)
    ) or any(line.items[-1].role is Role.GAP for line in lines)
    return Grid(places, padded or _is_spread(frame.ruler))


def _is_spread(ruler: TextLine | None) -> bool:
    """Runs of spaces in the ruler show that nothing has collapsed them."""
    return ruler is not None and all(b.start - a.end > 1 for a, b in pairwise(ruler.items))


def _aligned_places(
    lines: Sequence[TextLine], frame: Frame, measure: Callable[[str], int]
) -> _Places | None:
    """Each card of a short row must start or end exactly under one in the row above."""
    above: dict[_Span, int] = {}
    places = []
    for line in lines:
        spans = list(_spans(line.tokens, measure))
        if len(spans) == COLUMN_COUNT:
            columns: list[int] | None = list(range(COLUMN_COUNT))
        else:
            columns = _under(spans, above) if above else _top_row(line, spans, frame)
        if columns is None:
            return None
        above = dict(zip(spans, columns, strict=True))
        places.append(
            tuple(at for at, item in zip(columns, line.items, strict=True) if item.spelled)
        )
    return tuple(places)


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


def _top_row(line: TextLine, spans: Sequence[_Span], frame: Frame) -> list[int] | None:
    """With empty columns, only a ruler or an even pitch tells which they are."""
    if frame.ruler:
        names = {span: at for at, span in enumerate(_spans(frame.ruler.tokens, len))}
        if columns := _under(spans, names):
            return columns
    margin = line.head.end if line.head else min((h.indent for h in frame.header), default=0)
    for side in (0, 1):
        offsets = [span[side] - spans[0][side] for span in spans]
        pitch = gcd(*offsets)
        # Unless two cards are sure to be neighbours, the true pitch could be half of this.
        if pitch < 2 or (len(spans) <= COLUMN_COUNT // 2 and pitch >= 6):
            continue
        first = max(0, spans[0][0] - margin) // pitch
        if first + offsets[-1] // pitch < COLUMN_COUNT:
            return [first + offset // pitch for offset in offsets]
    return None
