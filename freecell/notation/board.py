"""Reads a board from text in any of the supported forms, and writes Freecell Solver's format.

A text that is not a deal number or JSON is read in these steps:

1. `tokens.py` splits each line into cards, gaps, separators and labels.
2. `sheet.py` sets titles and remarks aside, and turns the rest into `TextLine`s.
3. `header.py` takes out the cells and the foundations. If they have no labels, `unlabelled.py`
   lists the lines that could be them.
4. `tableau.py` lists the ways to read the other lines, with `columns.py` and `rows.py`.
5. `readings.py` keeps those that make a position, and accepts the text if only one does.
"""

import re
from typing import Final

from freecell.game.cards import RANK_LETTERS, SUITS
from freecell.game.deals import deal
from freecell.game.fields import read_choice
from freecell.game.position import Position
from freecell.game.rules import CLASSIC, Rules
from freecell.notation import bad_boards
from freecell.notation.decoding import clean_text, decode
from freecell.notation.document import read_document, read_places
from freecell.notation.json_text import find_json
from freecell.notation.piles import Layout, Reading
from freecell.notation.readings import read_text
from freecell.notation.sheet import PADDING
from freecell.notation.tokens import DEAL_WORD

MAX_TEXT_LENGTH: Final = 20_000
"""In characters; a board needs a few hundred. A spreadsheet's trailing empty rows do not count."""

_DEAL_NUMBER: Final = (
    rf"(?i)(?:{DEAL_WORD}[ .:=#_-]{{0,3}}){{0,5}}#? ?"
    r"(\d{1,3}(?:[, ]\d{3}){1,4}|\d{1,30})\.?"
)


def read_board_text(
    text: str | bytes, rules: Rules = CLASSIC, *, layout: Layout | str | None = None
) -> Reading:
    """Read a position from a board's text or a deal number. Invalid or ambiguous text is refused.

    `layout` says whether the lines are rows or columns, for a text that does not show which.
    """
    chosen = None if layout is None else read_choice(Layout, layout, "layout")
    text = decode(text) if isinstance(text, bytes) else text
    if len(text.rstrip(PADDING)) > MAX_TEXT_LENGTH:
        raise bad_boards.too_long(MAX_TEXT_LENGTH)
    if text.lstrip().startswith("<?xml"):
        raise bad_boards.saved_game()
    text = clean_text(text[:MAX_TEXT_LENGTH])
    document = find_json(text)
    if isinstance(document, list):
        text = _as_lines(document)
    elif document is not None:
        return read_document(document, rules)
    elif number := re.fullmatch(_DEAL_NUMBER, text.strip(PADDING)):
        return Reading(deal(int(re.sub("[, ]", "", number[1])), rules))
    return read_text(text.replace("\\r\\n", "\n").replace("\\n", "\n"), rules, chosen)


def write_board(position: Position) -> str:
    """`position` in Freecell Solver's format."""
    ranks = dict(zip(SUITS, position.foundations, strict=True))
    in_order = sorted(SUITS, key="HCDS".index)
    lines = [
        ["Foundations:", *(f"{suit}-{('0' + RANK_LETTERS)[ranks[suit]]}" for suit in in_order)],
        ["Freecells:", *(card or "-" for card in position.cells)],
        *([":", *column] for column in position.columns),
    ]
    return "".join(" ".join(line) + "\n" for line in lines)


def _as_lines(lists: list[object]) -> str:
    """Like lines of text, the lists of a bare JSON list may be columns or rows."""
    rows = (read_places(row, f"position[{index}]") for index, row in enumerate(lists))
    return "\n".join(
        " ".join(place.card if place else "--" for place in row) or "--" for row in rows
    )
