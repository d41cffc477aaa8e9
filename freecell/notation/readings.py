"""Lists every position that a board's text could mean, and accepts it if only one is left.

A reading is a role for each line: a remark, the cells, the foundations, a row or a column. It must
make one whole deck. If several do, a fresh deal outranks the others, and a position that play could
give outranks one that it could not.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import IntEnum
from itertools import accumulate, pairwise, product
from typing import Final, NamedTuple

from freecell.game.cards import DECK, Card
from freecell.game.deals import deal
from freecell.game.errors import FreeCellError
from freecell.game.options import MAX_COLUMNS, MIN_COLUMNS, PRESETS
from freecell.game.position import Position
from freecell.game.rules import Rules
from freecell.notation import bad_boards
from freecell.notation import sheet as sheets
from freecell.notation.columns import Tableau, dealt_heights, is_dealt, written_lines
from freecell.notation.grid import Surroundings
from freecell.notation.header import take_header
from freecell.notation.lines import HEADER_LABELS, TextLine, label
from freecell.notation.piles import DeckCount, Layout, Reading
from freecell.notation.sheet import MAX_COLUMN_LENGTH, Sheet
from freecell.notation.tableau import read_tableaus
from freecell.notation.tokens import Role
from freecell.notation.unlabelled import Division, divisions

_LAYOUT_ERRORS: Final = ("floating_card", "row_too_long", "wrong_column_count")
_MAX_TOKENS_TO_RETRY: Final = 400  # More than a board has. It bounds the cost of a refusal.


class _Grade(IntEnum):
    VALID = 1
    PLAYABLE = 2
    FRESH = 3


class _Candidate(NamedTuple):
    reading: Reading
    grade: _Grade
    tableau: Tableau
    unlabelled_line: int | None


def read_text(text: str, rules: Rules, layout: Layout | None) -> Reading:
    best, errors = _best_candidates(text, rules, layout)
    # A fault in the cards comes first: the layout is looked at only once they make one deck.
    error = next((error for error in errors if error.code in _LAYOUT_ERRORS), None)
    if not best and not error:
        raise errors[0]
    if error and not best:
        _refuse_other_width(text, rules, layout, _Grade.VALID)
        raise error
    first, *others = best
    is_weak = first.grade is _Grade.VALID or any(
        each.tableau.unsure_line or each.unlabelled_line for each in best
    )
    if is_weak and first.grade is not _Grade.FRESH and not any(first.reading.position.foundations):
        _refuse_other_width(text, rules, layout, _Grade.FRESH)
    if any(other.tableau.layout is not first.tableau.layout for other in others):
        raise bad_boards.rows_or_columns()
    if others:
        line = next(filter(None, (each.unlabelled_line for each in best)), None)
        raise bad_boards.unclear_line(line) if line else bad_boards.unclear_empty_columns()
    if unsure := first.tableau.unsure_line:
        raise bad_boards.gaps_lost(unsure.number, unsure.cards)
    return first.reading


def _best_candidates(
    text: str, rules: Rules, layout: Layout | None
) -> tuple[list[_Candidate], list[FreeCellError]]:
    """The distinct positions of the highest grade, and why other readings failed."""
    sheet = sheets.read_sheet(text, rules.columns)
    has_bare_label = any(line.role in HEADER_LABELS and not line.items for line in sheet.lines)
    found: dict[object, _Candidate] = {}
    errors: list[FreeCellError] = []
    for lines, eager in product(_variants(sheet), dict.fromkeys([False, has_bare_label])):
        try:
            header, rest = take_header(lines, rules, eager=eager)
        except FreeCellError as error:
            errors.append(error)
            continue
        for division in divisions(header, rest, rules, layout, has_ruler=bool(sheet.ruler)):
            try:
                for each in _candidates(sheet, division, rules, layout or division.layout):
                    # Few forms show which cell holds a card, so the first order stands.
                    found.setdefault((each.reading.position.key, repr(each.tableau.columns)), each)
            except FreeCellError as error:
                errors.append(error)
    highest = max((each.grade for each in found.values()), default=None)
    return [each for each in found.values() if each.grade is highest], errors


def _variants(sheet: Sheet) -> Iterator[list[TextLine]]:
    """The lines as they are; without double spacing; and with a role for an unknown label."""
    yield sheet.lines
    written = [line.number for line in sheet.lines if not line.is_blank]
    is_double_spaced = len(set(written)) > 1 and len({number % 2 for number in written}) == 1
    if is_double_spaced:
        yield [line for line in sheet.lines if line.number % 2 == written[0] % 2]
    asides = [
        line for line in sheet.remarks if line.cards and sheets.after_unknown_label(line.tokens)
    ]
    for roles in product((None, *HEADER_LABELS), repeat=min(len(asides), len(HEADER_LABELS))):
        labelled = [
            TextLine(line.number, sheets.after_unknown_label(line.tokens), label(role))
            for line, role in zip(asides, roles, strict=False)
            if role
        ]
        if labelled:
            yield labelled + sheet.lines


def _candidates(
    sheet: Sheet, division: Division, rules: Rules, layout: Layout | None
) -> Iterator[_Candidate]:
    cells = division.header.read_cells(rules)
    foundations, are_inferred = _foundations(sheet, division, may_infer=cells is not None)
    lines = division.lines if sheet.ruler else sheets.join_single_cards(division.lines)
    filled = [line for line in lines if line.cards]
    is_one_line = len(filled) == 1 and len(written_lines(lines)) < rules.columns
    if not filled:
        tableaus = [Tableau(Layout.COLUMNS, [[]] * rules.columns, could_be_played=True)]
    elif is_one_line and len(filled[0].cards) > MAX_COLUMN_LENGTH:
        tableaus = [_deal_out(filled[0], rules, layout)]
        cells = [*filled[0].cards[sum(dealt_heights(rules)) :]] or cells
    else:
        around = Surroundings(rules.columns, sheet.ruler, division.header)
        tableaus = read_tableaus(lines, around, rules, layout)
    for found in tableaus:
        is_fresh = found.lines_up and is_dealt(found.columns, rules) and not any(foundations)
        if is_fresh or not division.only_fresh:
            held = _as_dealt(cells, rules) if is_fresh and cells and all(cells) else cells
            reading = Reading(Position(found.columns, held or (), foundations, rules), are_inferred)
            grade = _Grade.PLAYABLE if found.could_be_played else _Grade.VALID
            is_sure = is_fresh or (layout is Layout.ROWS and found.lines_up)
            tableau = found._replace(unsure_line=None) if is_sure else found
            yield _Candidate(
                reading, _Grade.FRESH if is_fresh else grade, tableau, division.unlabelled_line
            )


def _foundations(
    sheet: Sheet, division: Division, *, may_infer: bool
) -> tuple[Sequence[int], bool]:
    """The foundations, and whether they were inferred. Raises unless the cards make one deck."""
    given, held = division.header.read_foundations(), division.header.cells
    for line in division.lines:
        if stray := [token for token in line.tokens if token.role is Role.HOME]:  # Such as `H-0`.
            raise bad_boards.unknown_card(stray[0].text, line.number)
    in_play = [*division.lines, held] if held else division.lines
    cards = [token.spelled for line in in_play for token in line.tokens if token.spelled]
    if not cards and not any(given or ()):
        raise bad_boards.no_board()
    deck = DeckCount(cards, given)
    sheets.check_remarks(
        sheet.remarks, deck.missing, may_be_home=may_infer and bool(deck.implied())
    )
    deck.check()
    foundations = deck.foundations(may_infer=may_infer)
    return foundations, given is None and any(foundations)


def _deal_out(line: TextLine, rules: Rules, layout: Layout | None) -> Tableau:
    """Deal a deck that is written on one line: row by row, unless `layout` says otherwise."""
    heights, cards = dealt_heights(rules), line.cards
    if len(cards) not in (len(DECK), sum(heights)):
        raise bad_boards.line_breaks_lost(line.number)
    columns = [cards[index : sum(heights) : rules.columns] for index in range(rules.columns)]
    if layout is Layout.COLUMNS:
        columns = [cards[start:end] for start, end in pairwise([0, *accumulate(heights)])]
    return Tableau(Layout.ROWS, columns, could_be_played=True)


def _as_dealt(cards: list[Card | None], rules: Rules) -> list[Card | None]:
    """Put the cards into the cells that the game's own deal fills."""
    held = iter(cards)
    return [next(held) if taken else None for taken in deal(1, rules).cells]


def _refuse_other_width(text: str, rules: Rules, layout: Layout | None, lowest: _Grade) -> None:
    """Name the widths at which the text reads best, if it reaches the grade `lowest` at any."""
    if sheets.count_tokens(text) > _MAX_TOKENS_TO_RETRY:
        return
    widths = range(MIN_COLUMNS, MAX_COLUMNS + 1)
    grades: dict[int, int] = {}
    for other in (*(rules.replace(columns=width) for width in widths), *map(Rules, PRESETS)):
        if other.columns != rules.columns:
            with suppress(FreeCellError):
                for each in _best_candidates(text, other, layout)[0]:
                    grades[other.columns] = max(each.grade, grades.get(other.columns, 0))
    highest = max(*grades.values(), lowest, 0)
    if found := sorted(width for width, grade in grades.items() if grade == highest):
        raise bad_boards.wrong_width(found, rules)
