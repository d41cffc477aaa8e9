"""Finds the cells and foundations of a board that has no labels for them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from freecell.game.cards import ACE, SUITS
from freecell.game.options import MAX_CELLS
from freecell.game.rules import Rules
from freecell.notation.columns import DEALT_COLUMNS
from freecell.notation.header import is_whole_deck
from freecell.notation.lines import COLUMN_COUNT, HEADER_LABELS
from freecell.notation.piles import Layout
from freecell.notation.sheet import Sheet
from freecell.notation.tokens import Role, Token, tokenize

_USUAL_SPACING: Final = 3


class LabelledText(NamedTuple):
    """One way to read an unlabelled board, as a text with `Cells:` and `Home:` lines added."""

    text: str
    line: int  # Which line was taken for the cells, not counting remarks.
    labels_are_certain: bool = False  # The lines cannot all be columns or rows.
    # A card taken for a cell may be a shifted foundation, or the wrapped end of a column.
    doubtful: bool = False


def with_labels(sheet: Sheet, rules: Rules, layout: Layout | None) -> Iterator[LabelledText]:
    """Yield the text with labels added, once for each way in which its cards make one deck."""
    prefixed = [line for line in sheet.lines if line.prefix]
    labels = [line.prefix.text for line in prefixed if line.prefix and line.role in HEADER_LABELS]
    if any(line.items for line in prefixed) or len(labels) > 1 or ":" in "".join(labels):
        return
    remarks = {line.number for line in prefixed}  # Such as `#3` or `Home`, alone on a line.
    lines = [text.expandtabs() for number, text in sheet.texts.items() if number not in remarks]
    if "---" in lines and not any(lines[1::2]):  # Double spacing would hide an empty column.
        lines = lines[::2]
    rows = [list(tokenize(line, 0)) for line in lines]
    is_bare = all(token.role in (Role.CARD, Role.GAP) for row in rows for token in row)
    if is_bare and rules.columns == COLUMN_COUNT:
        if layout is not Layout.ROWS:
            yield from _as_patsolve_prints(lines, rows, rules.cells)
        if layout is not Layout.COLUMNS:
            yield from _as_on_a_screen(lines, rows, rules.cells)


def _as_patsolve_prints(
    lines: list[str], rows: list[list[Token]], cell_count: int
) -> Iterator[LabelledText]:
    """Try patsolve's layout: 8 columns, a line of cells, a line of foundations, and `---`."""
    start = max(0, lines.index("---") - COLUMN_COUNT - 2) if "---" in lines else 0
    end = start + COLUMN_COUNT
    cells, home = (*rows[end:], [], [])[:2]
    table = [token for row in rows[:end] + rows[end + 2 :] for token in row]
    columns = [f": {line}" for line in lines[start:end]]
    fits = len(cells) <= cell_count and not any("  " in column.rstrip() for column in columns)
    if fits and any(token.spelled for token in cells + home) and _is_a_deck(table, cells, home):
        places = _places_of(cells, _USUAL_SPACING, MAX_CELLS) or cells
        last = max((at for at, token in enumerate(places) if token), default=0)
        text = "\n".join([*_header(places[: last + 1], home), *columns])
        sizes = [*map(len, rows[start : end - 1]), len(rows[end - 1] + cells)]
        certain = "---" in lines or _highest_rank(home) > ACE
        yield LabelledText(text, end + 1, certain, doubtful=not certain and sizes == DEALT_COLUMNS)


def _as_on_a_screen(
    lines: list[str], rows: list[list[Token]], cell_count: int
) -> Iterator[LabelledText]:
    """Try a screen's layout: a top line of cells and foundations, in either order, then rows."""
    top = next((at for at, row in enumerate(rows) if row), 0)
    below = [row for row in rows[top + 1 :] if row]
    if not below or not any(token.spelled for token in rows[top]):
        return
    steps = [right.start - left.start for row in rows for left, right in pairwise(row)]
    spacing = min(steps, default=_USUAL_SPACING)
    places = _places_of(rows[top], spacing, cell_count + len(SUITS))
    # A column has no gaps, so a gap of whole places in any line shows that the lines are rows.
    has_gap = None in places[: len(rows[top])] and len(rows[top]) < len(below[0])
    has_gap |= len(set(steps)) > 1 and not any(step % spacing for step in steps)
    table = [token for row in below for token in row]
    for held, home in ((places[:cell_count], places[cell_count:]), (places[4:], places[:4])):
        if places and _is_a_deck(table, held, home):
            yield LabelledText(
                "\n".join([*_header(held, home), *lines[top + 1 :]]),
                top + 1,
                labels_are_certain=_highest_rank(home) > ACE or has_gap,
                doubtful=any(
                    place and place.spelled and place.spelled.card.rank == ACE for place in held
                ),
            )


def _places_of(row: Sequence[Token], spacing: int, count: int) -> list[Token | None]:
    """Put a line's tokens into `count` places, `spacing` apart. Empty if they do not fit."""
    places = {token.start // spacing: token for token in row}
    fits = len(places) == len(row) and max(places, default=0) < count
    return [places.get(at) for at in range(count)] if fits else []


def _highest_rank(places: Sequence[Token | None]) -> int:
    return max((place.spelled.card.rank for place in places if place and place.spelled), default=0)


def _is_a_deck(*parts: Sequence[Token | None]) -> bool:
    return is_whole_deck(
        *([place.spelled.card for place in part if place and place.spelled] for part in parts)
    )


def _header(cells: Sequence[Token | None], home: Sequence[Token | None]) -> list[str]:
    return [
        f"{label}: {' '.join(token.text if token else '--' for token in places) or '--'}"
        for label, places in (("Cells", cells), ("Home", home))
    ]
