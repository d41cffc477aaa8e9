"""Reads a board from any text that shows one, and writes it in Freecell Solver's format."""

import re
from collections.abc import Mapping, Sequence
from typing import Final

from freecell.game.cards import DECK, RANK_LETTERS, SUITS, Card
from freecell.game.deals import deal
from freecell.game.errors import AmbiguousError, FreeCellError
from freecell.game.position import Position
from freecell.game.rules import CLASSIC, TRAITS, Rules
from freecell.notation import bad_boards
from freecell.notation.decoding import decode, tidy
from freecell.notation.document import read_document, read_places
from freecell.notation.fields import read_choice, read_list
from freecell.notation.grid import Frame
from freecell.notation.header import take_header
from freecell.notation.json_text import find_json
from freecell.notation.lines import TextLine
from freecell.notation.piles import DeckCount, Layout, Reading
from freecell.notation.sheet import FILLER, join_single_cards, read_sheet
from freecell.notation.tableau import Columns, Tableau, deal_out
from freecell.notation.tokens import DEAL_WORD, Role
from freecell.notation.unlabelled import with_labels

LONGEST_TEXT: Final = 20_000
"""A board takes a few hundred signs. The empty rows that end a spreadsheet do not count."""

_DEAL_NUMBER: Final = (
    rf"(?i)(?:{DEAL_WORD}[ .:=#_-]{{0,3}}){{0,5}}#? ?"
    r"(\d{1,3}(?:[, ]\d{3}){1,4}|\d{1,30})\.?"
)
_LONGEST_COLUMN: Final = 19
# What our own answers and requests hold beside a position, and which does not change it.
_WRAPPER_FIELDS: Final = frozenset({"deal", "numbering", "position", "rules"})


def read_board(
    text: str | bytes, rules: Rules = CLASSIC, *, layout: Layout | str | None = None
) -> Reading:
    """The position that `text` shows or numbers. A wrong or ambiguous text is refused.

    `layout` says whether the lines are rows or columns, where the text itself does not.
    """
    stated = None if layout is None else read_choice(Layout, layout, "layout")
    text = decode(text) if isinstance(text, bytes) else text
    if len(text.rstrip(FILLER)) > LONGEST_TEXT:
        raise bad_boards.too_long(LONGEST_TEXT)
    text = tidy(text[:LONGEST_TEXT])
    if number := re.fullmatch(_DEAL_NUMBER, text.strip(FILLER)):
        return Reading(deal(int(re.sub("[, ]", "", number[1])), rules))
    if (document := find_json(text)) is not None:
        return _read_json(document, rules, stated)
    return _read_text(text.replace("\\r\\n", "\n").replace("\\n", "\n"), rules, stated)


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
    """Lists with no name may be columns or rows, like lines."""
    rows = [
        read_places(row, f"position[{index}]")
        for index, row in enumerate(read_list(lists, "position"))
    ]
    lines = (" ".join(place.card if place else "--" for place in row) or "--" for row in rows)
    return _read_lines("\n".join(lines), rules, layout)


def _read_text(text: str, rules: Rules, layout: Layout | None) -> Reading:
    """Try the readings of a text that has no labels, and take the only valid one, or say so."""
    others = list(with_labels(text, rules, layout))
    if not others:
        return _read_lines(text, rules, layout)
    if evident := [other for other in others if other.plain_is_wrong]:
        others = evident
    else:
        try:
            return _read_lines(text, rules, layout).warned("other_reading")
        except AmbiguousError:
            raise bad_boards.unclear_top_line(others[0].line) from None
        except FreeCellError:
            pass
    readings, errors = [], []
    for other in others:
        try:
            reading = _read_lines(other.text, rules, layout)
            readings.append(reading.warned("other_reading") if other.doubtful else reading)
        except FreeCellError as error:
            errors.append(error)
    if len(readings) > 1:
        raise bad_boards.unclear_top_line(others[0].line)
    if not readings:
        raise errors[0]
    return readings[0].warned("other_reading") if errors else readings[0]


def _read_lines(text: str, rules: Rules, layout: Layout | None) -> Reading:
    sheet = read_sheet(text)
    header, lines = take_header(sheet.lines, rules)
    cells, given = header.read_cells(rules), header.read_foundations()
    in_play = [*lines, header.cells] if header.cells else lines
    _check_no_foundations(lines)
    cards = [token.spelled for line in in_play for token in line.tokens if token.spelled]
    deck = DeckCount(cards, given)
    if sheet.doubt and deck.missing and (cards or given):
        raise sheet.doubt
    if not cards and not any(given or ()):
        raise bad_boards.no_board()

    lines = join_single_cards(lines)
    filled = [line for line in lines if line.cards]
    doubts: list[str] = []
    try:
        if len(filled) == 1 and len(filled[0].cards) > _LONGEST_COLUMN and not _marked(lines):
            columns, cells = _read_deck(filled[0], cells, rules, layout)
        else:
            frame = Frame(sheet.ruler, [line for line in header if line])
            tableau = Tableau(lines, frame, rules)
            columns, doubts = tableau.columns(layout), tableau.doubts
    except FreeCellError:
        # A lost or repeated card spoils the shape too, and is the better thing to hear about.
        deck.check()
        raise
    foundations = deck.foundations(may_infer=cells is not None)
    position = Position(columns, cells or (), foundations, rules)
    return Reading(position, foundations_inferred=given is None and any(foundations)).warned(
        *doubts
    )


def _check_no_foundations(lines: Sequence[TextLine]) -> None:
    for line in lines:
        for token in line.tokens:
            if token.role is Role.HOME:
                raise bad_boards.unknown_card(token.text, line.number)


def _marked(lines: Sequence[TextLine]) -> bool:
    return sum(line.role is Role.COLUMN or bool(line.items) for line in lines) >= 8


def _read_deck(
    line: TextLine, cells: list[Card | None] | None, rules: Rules, layout: Layout | None
) -> tuple[Columns, list[Card | None] | None]:
    cards, on_table = line.cards, len(DECK) - TRAITS[rules.game].dealt_to_cells
    if len(cards) == len(DECK) > on_table and not any(cells or ()):
        # The last ones go to the cells that every numbered deal fills.
        cards, held = cards[:on_table], iter(cards[on_table:])
        cells = [next(held) if taken else None for taken in deal(1, rules).cells]
    if len(cards) in (len(DECK), on_table):
        return deal_out(cards, layout), cells
    raise bad_boards.line_breaks_lost(line.number)
