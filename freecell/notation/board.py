"""Reads a board from text in any of the supported forms, and writes Freecell Solver's format.

A text that is not a deal number or JSON is read in these steps:

1. `tokens.py` splits each line into cards, gaps, separators and labels.
2. `sheet.py` sets titles and remarks aside, and turns the rest into `TextLine`s.
3. `unlabelled.py` adds labels, if the text shows its cells and foundations without any.
4. `header.py` takes out the cells and the foundations.
5. `tableau.py` decides whether the other lines are columns or rows, and `columns.py` or `rows.py`
   reads them. If the rules do not have 8 columns, `marked.py` reads the lines instead.
6. `piles.py` checks that the cards make one deck, and works out foundations that were left out.
"""

import re
from collections.abc import Mapping
from typing import Final

from freecell.game.cards import DECK, RANK_LETTERS, SUITS, Card
from freecell.game.deals import deal
from freecell.game.errors import AmbiguousError, FreeCellError
from freecell.game.fields import read_choice, read_list
from freecell.game.position import Position
from freecell.game.rules import CLASSIC, Rules
from freecell.notation import bad_boards
from freecell.notation.columns import Columns, deal_out
from freecell.notation.decoding import clean_text, decode
from freecell.notation.document import read_document, read_places
from freecell.notation.grid import Surroundings
from freecell.notation.header import take_header
from freecell.notation.json_text import find_json
from freecell.notation.lines import COLUMN_COUNT, TextLine
from freecell.notation.marked import read_marked
from freecell.notation.piles import DeckCount, Layout, Reading
from freecell.notation.sheet import MAX_COLUMN_LENGTH, PADDING, Sheet, join_single_cards, read_sheet
from freecell.notation.tableau import Tableau
from freecell.notation.tokens import DEAL_WORD, Role
from freecell.notation.unlabelled import with_labels

MAX_TEXT_LENGTH: Final = 20_000
"""In characters; a board needs a few hundred. A spreadsheet's trailing empty rows do not count."""

_DEAL_NUMBER: Final = (
    rf"(?i)(?:{DEAL_WORD}[ .:=#_-]{{0,3}}){{0,5}}#? ?"
    r"(\d{1,3}(?:[, ]\d{3}){1,4}|\d{1,30})\.?"
)
# The fields of our own answers and requests that may surround a position, and are ignored.
_WRAPPER_FIELDS: Final = frozenset({"deal", "numbering", "position", "rules"})


def read_board(
    text: str | bytes, rules: Rules = CLASSIC, *, layout: Layout | str | None = None
) -> Reading:
    """Read a position from a board's text or a deal number. Invalid or ambiguous text is refused.

    `layout` says whether the lines are rows or columns, for a text that does not show which.
    """
    requested_layout = None if layout is None else read_choice(Layout, layout, "layout")
    text = decode(text) if isinstance(text, bytes) else text
    if len(text.rstrip(PADDING)) > MAX_TEXT_LENGTH:
        raise bad_boards.too_long(MAX_TEXT_LENGTH)
    if text.lstrip().startswith("<?xml"):
        raise bad_boards.saved_game()
    text = clean_text(text[:MAX_TEXT_LENGTH])
    if number := re.fullmatch(_DEAL_NUMBER, text.strip(PADDING)):
        return Reading(deal(int(re.sub("[, ]", "", number[1])), rules))
    if (document := find_json(text)) is not None:
        return _read_json(document, rules, requested_layout)
    return _read_text(text.replace("\\r\\n", "\n").replace("\\n", "\n"), rules, requested_layout)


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


def _read_json(document: object, rules: Rules, layout: Layout | None) -> Reading:
    if not isinstance(document, Mapping):
        return _read_lists(document, rules, layout)
    if "position" in document and document.keys() <= _WRAPPER_FIELDS:
        return read_document(document["position"], rules)
    if document.keys() == {"deal"}:
        return Reading(deal(document["deal"], rules))
    return read_document(document, rules)


def _read_lists(lists: object, rules: Rules, layout: Layout | None) -> Reading:
    """Read a bare JSON list of lists. Like lines of text, the lists may be columns or rows."""
    rows = [
        read_places(row, f"position[{index}]")
        for index, row in enumerate(read_list(lists, "position"))
    ]
    lines = (" ".join(place.card if place else "--" for place in row) or "--" for row in rows)
    if rules.columns != COLUMN_COUNT and rows and len(rows[0]) != rules.columns:
        layout = layout or Layout.COLUMNS  # A first row would have a place for every column.
    return _read_lines(read_sheet("\n".join(lines)), rules, layout)


def _read_text(text: str, rules: Rules, layout: Layout | None) -> Reading:
    """Read a text both as it stands and with each possible unlabelled line of cells.

    If more than one reading is valid, the result has a warning or the text is refused.
    """
    sheet = read_sheet(text)
    if not (labelled := list(with_labels(sheet, rules, layout))):
        return _read_lines(sheet, rules, layout)
    unclear = bad_boards.unclear_top_line(labelled[0].line + min(sheet.texts) - 1)
    if certain := [candidate for candidate in labelled if candidate.labels_are_certain]:
        labelled = certain
    else:
        try:
            return _read_lines(sheet, rules, layout).warned("other_reading")
        except AmbiguousError:
            raise unclear from None
        except FreeCellError:
            pass
    readings, errors = [], []
    for candidate in labelled:
        try:
            reading = _read_lines(read_sheet(candidate.text), rules, layout)
            readings.append(reading.warned("other_reading") if candidate.doubtful else reading)
        except FreeCellError as error:
            errors.append(error)
    if len(readings) > 1:
        raise unclear
    if not readings:
        raise errors[0]
    return readings[0].warned("other_reading") if errors else readings[0]


def _read_lines(sheet: Sheet, rules: Rules, layout: Layout | None) -> Reading:
    """Read a text whose cells and foundations, if it has any, can be found by `take_header`."""
    header, lines = take_header(sheet.lines, rules)
    cells, given_foundations = header.read_cells(rules), header.read_foundations()
    in_play = [*lines, header.cells] if header.cells else lines
    if stray := [
        (token, line) for line in lines for token in line.tokens if token.role is Role.HOME
    ]:
        raise bad_boards.unknown_card(stray[0][0].text, stray[0][1].number)  # Such as `H-0`.
    cards = [token.spelled for line in in_play for token in line.tokens if token.spelled]
    deck = DeckCount(cards, given_foundations)
    if sheet.possible_typo and deck.missing and (cards or given_foundations):
        raise sheet.possible_typo
    if not cards and not any(given_foundations or ()):
        raise bad_boards.no_board()

    lines = join_single_cards(lines)
    filled = [line for line in lines if line.cards]
    has_few_lines = (
        sum(line.role is Role.COLUMN or bool(line.items) for line in lines) < rules.columns
    )
    warning_codes: list[str] = []
    try:
        if not filled:
            columns: Columns = [[] for _ in range(rules.columns)]
        elif len(filled) == 1 and len(filled[0].cards) > MAX_COLUMN_LENGTH and has_few_lines:
            columns, cells = _read_one_line_deck(filled[0], cells, rules, layout)
        elif rules.columns != COLUMN_COUNT:
            columns = read_marked(lines, rules, layout)
        else:
            surroundings = Surroundings(sheet.ruler, [line for line in header if line])
            columns, warning_codes = Tableau(lines, surroundings, rules).read(layout)
    except FreeCellError:
        # A missing or repeated card also breaks the layout, and is the more useful error.
        deck.check()
        raise
    foundations = deck.foundations(may_infer=cells is not None)
    position = Position(columns, cells or (), foundations, rules)
    inferred = given_foundations is None and any(foundations)
    return Reading(position, inferred).warned(*warning_codes)


def _read_one_line_deck(
    line: TextLine, cells: list[Card | None] | None, rules: Rules, layout: Layout | None
) -> tuple[Columns, list[Card | None] | None]:
    """Deal a whole deck, written on one line, into the columns and cells."""
    cards, in_columns = line.cards, len(DECK) - rules.dealt_to_cells
    if len(cards) == len(DECK) > in_columns and not any(cells or ()):
        # In this game the last cards are dealt to cells; use those that a numbered deal fills.
        cards, held = cards[:in_columns], iter(cards[in_columns:])
        cells = [next(held) if taken else None for taken in deal(1, rules).cells]
    if len(cards) in (len(DECK), in_columns):
        return deal_out(cards, rules.columns, layout), cells
    raise bad_boards.line_breaks_lost(line.number)
