"""Tokenizes a board's text, and tells the lines of the board from titles and remarks.

A "ruler" is a line of column headings above or below the rows, such as `1 2 3 4 5 6 7 8`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import dropwhile, groupby, islice, takewhile
from typing import Final

from freecell.game.cards import ACE, KING, Card, Suit
from freecell.game.options import MAX_COLUMNS
from freecell.notation import bad_boards
from freecell.notation.lines import (
    HEADER_LABELS,
    LINE_MARKERS,
    TextLine,
    column_order,
    label,
    number_in,
    split_line,
)
from freecell.notation.spelling import SHORT_RANK, SHORT_SUIT, check_ranks_start_at_one, find_suit
from freecell.notation.tokens import Role, Token, tokenize

PADDING: Final = "\r\n\t ,;`\"'"
MAX_TOKENS: Final = 2000  # Each line also counts as one.
MAX_COLUMN_LENGTH: Final = 19  # Seven dealt cards that end in a king, and a run from queen to ace.
_UNRECOGNISED: Final = (Role.WORD, Role.NUMBER)
# A rank whose suit is missing, or was replaced by a sign for an unknown character.
_SUITLESS: Final = f"(?i)[?\ufffd□\ufe0f]*+{SHORT_RANK}?[?\ufffd□\ufe0f]*+"
_NEARLY_A_CARD: Final = rf"(?i){SHORT_RANK}.|.{SHORT_SUIT}|[\dIl].{SHORT_SUIT}"
_RULED_HEADING: Final = r"^[-=]{3,}+ (\w[\w ]{0,30}) [-=]{3,}+$"  # --- Cells -----
_SUIT_FIRST_CLUBS: Final = {"кт": Card.of(ACE, Suit.CLUBS), "тк": Card.of(KING, Suit.CLUBS)}


@dataclass
class Sheet:
    """A board's lines in order. A remark among them becomes an empty line with a `TITLE` prefix."""

    lines: list[TextLine] = field(default_factory=list)
    ruler: TextLine | None = None
    remarks: list[TextLine] = field(default_factory=list)  # Also those above and below the board.


def read_sheet(text: str, width: int) -> Sheet:
    """Titles and remarks above and below the board are dropped first, so they change nothing."""
    texts, tokenized = _tokenized(text)
    every = dict(enumerate(tokenized, start=1))
    rulers = {number: ruler for number, row in every.items() if (ruler := _ruler(row, width))}
    titles = {number for number, row in every.items() if _is_title(texts[number - 1], row)}
    titles -= rulers.keys()
    board = [number for number, row in every.items() if row and number not in titles]
    inside = range(board[0], board[-1]) if board else every
    kept = [number for number in every if number not in titles or number in inside]
    sheet = Sheet(
        ruler=next(iter(rulers.values()), None),
        remarks=[TextLine(number, row) for number, row in every.items() if _is_remark(row)],
    )
    _check_suits([token for number in kept for token in every[number]])
    rows = [[] if number in rulers else every[number] for number in kept]
    rows = _fix_russian_clubs(_mark_bare_numbering(rows))
    with_cards = list(filter(_has_cards, rows))
    table = [row for row in with_cards if row[0].role not in HEADER_LABELS and not _is_remark(row)]
    for number, tokens in zip(kept, rows, strict=True):
        if number in rulers or _is_remark(tokens) or (not tokens and number in titles):
            sheet.lines.append(TextLine(number, prefix=label(Role.TITLE)))
        else:
            _check_words(number, tokens)
            only_line = [tokens] in (with_cards, table)
            sheet.lines += split_line(
                number, tokens, len(texts[number - 1]), width, only_line=only_line
            )
    return sheet


def count_tokens(text: str) -> int:
    return sum(1 + len(row) for row in _tokenized(text)[1])


def after_unknown_label(tokens: Sequence[Token]) -> Sequence[Token]:
    """The cards of a line such as `Spare: 2C 4S`. Empty for any other line."""
    words = list(takewhile(lambda token: token.role is Role.WORD and token.text.isalpha(), tokens))
    colon, rest = tokens[len(words) : len(words) + 1], tokens[len(words) + 1 :]
    is_list = all(token.role in (Role.CARD, Role.GAP, Role.SEPARATOR) for token in rest)
    return rest if words and is_list and [token.text for token in colon] == [":"] else ()


def check_remarks(
    remarks: Iterable[TextLine], missing: Sequence[Card], *, may_be_home: bool
) -> None:
    """Refuse a remark that looks like a mistyped card, or holds a card that the deck needs."""
    for remark in remarks if missing else ():
        words = [token.text for token in remark.tokens if token.role is Role.WORD]
        if words and all(re.fullmatch(_NEARLY_A_CARD, word) for word in words):
            raise bad_boards.unknown_card(words[0], remark.number)
        if not may_be_home and (needed := [card for card in remark.cards if card in missing]):
            raise bad_boards.card_in_remark(remark.number, needed[0])


def join_single_cards(lines: list[TextLine]) -> list[TextLine]:
    """Join the lines into columns, if the text has one card on each line.

    A blank line or a heading starts the next column.
    """
    sizes = [len(line.cards) for line in lines if line.cards]
    if len(sizes) <= MAX_COLUMN_LENGTH or max(sizes) > 1:
        return lines
    return list(_joined(lines))


@lru_cache(maxsize=1)  # A board that is refused is tried at other widths too.
def _tokenized(text: str) -> tuple[list[str], list[list[Token]]]:
    """The lines and their tokens, without quoting or a spreadsheet's trailing empty rows.

    It raises an error as soon as there are more than `MAX_TOKENS`.
    """
    if text.count("|") == 1:  # It is a cursor, or parts the cells from the foundations.
        text = text.replace("|", " ")
    texts = [
        re.sub(_RULED_HEADING, r"\1", re.sub("^(?:> )+", "", line)) for line in text.splitlines()
    ]
    while len(texts) > MAX_TOKENS // 10 and not texts[-1].strip(PADDING):
        texts.pop()
    # If tabs are mixed with spaces or with other separators, an editor has put them in place of
    # spaces, and they do not separate fields.
    as_spaces = any(
        "  " in line or "\t " in line or max(map(line.count, "|/;")) > 3
        for line in texts[:MAX_TOKENS]
        if "\t" in line and not _is_prose(list(tokenize(line, 0)))
    )
    rows, left = [], MAX_TOKENS - len(texts)
    for number, line in enumerate(texts, start=1):
        if left >= 0:
            spaced = line.expandtabs() if as_spaces else line
            rows.append(list(islice(tokenize(spaced, number), left + 1)))
            left -= len(rows[-1])
        if left < 0:
            raise bad_boards.too_many_tokens(MAX_TOKENS)
    return texts, rows


def _joined(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    heading = None
    for has_cards, run in groupby(lines, key=lambda line: bool(line.cards)):
        if has_cards:
            group = list(run)
            tokens = [token for line in group for token in line.tokens if token.spelled]
            yield TextLine(group[0].number, tokens, heading.prefix if heading else None)
            heading = None
            continue
        for line in run:
            if line.role in LINE_MARKERS:
                if heading:
                    yield heading
                heading = line
    if heading:
        yield heading


def _has_cards(tokens: Iterable[Token]) -> bool:
    return any(token.spelled for token in tokens)


def _check_suits(tokens: Sequence[Token]) -> None:
    """Refuse a text in which all the cards have one fault, such as missing suits.

    That gives a clearer error than a complaint about the first card.
    """
    check_ranks_start_at_one([token.spelled for token in tokens if token.spelled])
    card_count = sum(token.role is Role.CARD for token in tokens)
    unrecognised = [token.text for token in tokens if token.role in _UNRECOGNISED]
    suitless = [
        text for text in unrecognised if not text.isdigit() and re.fullmatch(_SUITLESS, text)
    ]
    marked = [text for text in suitless if not text.isalpha()]
    if len(marked) >= 4 or len(suitless) > max(card_count, 3):
        raise bad_boards.suits_lost((marked or suitless)[0])
    numbers = [text for text in unrecognised if text.isdigit()]
    if len(numbers) > 2 * MAX_COLUMNS and not card_count:
        raise bad_boards.bare_numbers(numbers[0])


def _mark_bare_numbering(rows: list[list[Token]]) -> list[list[Token]]:
    """Treat bare numbers as line numbering, but only if every line of the table starts with one."""

    def first(tokens: list[Token]) -> Token | None:
        return next((token for token in tokens if token.role is not Role.SEPARATOR), None)

    def is_number(token: Token | None) -> bool:
        return token is not None and token.role is Role.NUMBER and len(token.text) <= 2

    starts = [first(tokens) for tokens in rows if _has_cards(tokens) and not _is_remark(tokens)]
    table = [token for token in starts if token and token.role not in HEADER_LABELS]
    # Up to two unnumbered lines may come first: the cells and the foundations, under labels.
    numbered = list(dropwhile(lambda token: not is_number(token), table))
    if len(table) - len(numbered) > min(2, len(numbered) - 1) or not all(map(is_number, numbered)):
        return rows
    return [
        [token._replace(role=Role.NUMBERING) if token is start else token for token in tokens]
        if is_number(start := first(tokens))
        else tokens
        for tokens in rows
    ]


def _fix_russian_clubs(rows: list[list[Token]]) -> list[list[Token]]:
    """Reread кт and тк as suit first, if the board's other cards are written suit first.

    In Russian, т and к are each both a rank and a letter for clubs.
    """
    texts = [token.text.lower() for row in rows for token in row if token.spelled]
    if sum((text[0] in "пчб") - (text[-1] in "пчб") for text in texts) <= 0:
        return rows

    def reread(token: Token) -> Token:
        if token.spelled and (card := _SUIT_FIRST_CLUBS.get(token.text.lower())):
            return token._replace(spelled=token.spelled._replace(card=card))
        return token

    return [list(map(reread, row)) for row in rows]


def _ruler(tokens: list[Token], width: int) -> TextLine | None:
    """The line as a ruler, if it is one: 1 to 8, 0 to 7, A to H, Column 1 to 8, or dashes."""
    dashes = [("--", 4 * index) for index in range(width)]  # As Freecell Solver draws it.
    if [(token.text, token.start - tokens[0].start) for token in tokens] == dashes:
        return TextLine(0, tokens)
    names = [token for token in tokens if re.search(r"\d\W?$|^[A-Ja-j]$", token.text)]
    if len(names) != width or not column_order([number_in(name.text) for name in names], width):
        return None
    # C1 to C8 look like cards, but can be headings.
    if any(token.spelled and token.text[0] not in "CcСс" for token in tokens):
        return None
    if any(token.role in HEADER_LABELS for token in tokens):
        return None
    return TextLine(
        0, [token for token in tokens if token in names or token.role is Role.SEPARATOR]
    )


def _is_prose(tokens: Sequence[Token]) -> bool:
    """Whether a line is a sentence, even if it has cards in it: "as", "can I free the 6S?"."""
    words = [token.text for token in tokens if token.role in _UNRECOGNISED]
    return len(words) >= sum(token.role is Role.CARD for token in tokens) and any(
        sum(map(str.isalpha, word)) >= 3 for word in words
    )


def _is_title(line: str, tokens: list[Token]) -> bool:
    """Whether a line can be dropped from around a board. A bare number may be an empty column."""
    if not tokens:
        return bool(line.strip("\t >\"'"))
    roles = {token.role for token in tokens} - {Role.SEPARATOR}
    if roles == {Role.NUMBER} and len(line.strip(PADDING)) == 1:
        return False
    return roles == {Role.TITLE} or _is_remark(tokens)


def _is_remark(tokens: Sequence[Token]) -> bool:
    """Whether a line is no part of the board: a sentence, a title or a horizontal rule."""
    roles = [token.role for token in tokens if token.role is not Role.SEPARATOR]
    if _is_prose(tokens) or _has_cards(after_unknown_label(tokens)):
        return True
    if not roles or Role.CARD in roles or Role.HOME in roles:
        return False
    if roles[0] in HEADER_LABELS:
        return roles[-1] is Role.TITLE and tokens[-1].text[-1].isdigit()
    is_horizontal_rule = any(
        token.role is Role.GAP and token.text[:4] in ("----", "____") for token in tokens
    )
    return is_horizontal_rule or any(role in _UNRECOGNISED for role in roles)


def _check_words(number: int, tokens: Sequence[Token]) -> None:
    """Refuse a word or a number that is not a card, in a line of the board."""
    in_header = False
    for token in tokens:
        in_header = token.role in HEADER_LABELS or (in_header and token.role not in LINE_MARKERS)
        if token.role is Role.NUMBER and in_header:
            if token.text != "0":
                raise bad_boards.bare_numbers(token.text)
        elif token.role in _UNRECOGNISED and not (in_header and find_suit(token.text)):
            raise bad_boards.unknown_card(token.text, number)
