"""Tokenizes a board's text, and tells the lines of the board from titles and remarks.

A "ruler" is a line of column headings above or below the rows, such as `1 2 3 4 5 6 7 8`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile, groupby, islice
from typing import Final

from freecell.game.cards import ACE, KING, Card, Suit
from freecell.game.errors import UnreadableError
from freecell.notation import bad_boards
from freecell.notation.lines import (
    COLUMN_COUNT,
    HEADER_LABELS,
    LINE_MARKERS,
    TextLine,
    column_name,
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
_SOLVER_RULER: Final = [("--", 4 * index) for index in range(COLUMN_COUNT)]
_SUIT_FIRST_CLUBS: Final = {"кт": Card.of(ACE, Suit.CLUBS), "тк": Card.of(KING, Suit.CLUBS)}


@dataclass
class Sheet:
    """A board's lines in order. A remark among them becomes an empty line with a `TITLE` prefix."""

    texts: dict[int, str]  # The same lines as they were written, by their numbers.
    lines: list[TextLine] = field(default_factory=list)
    ruler: TextLine | None = None
    possible_typo: UnreadableError | None = None
    """The error for a skipped word that looks like a card. It is raised if cards are missing."""


def read_sheet(text: str) -> Sheet:
    """Titles and remarks above and below the board are dropped first, so they change nothing."""
    texts = [re.sub(_RULED_HEADING, r"\1", line) for line in text.splitlines()]
    every = dict(enumerate(_tokenized(texts), start=1))
    titles = {number for number, row in every.items() if _is_title(texts[number - 1], row)}
    board = [number for number, row in every.items() if row and number not in titles]
    inside = range(board[0], board[-1]) if board else every
    kept = [number for number in every if number not in titles or number in inside]
    typos = (_possible_typo(number, row) for number, row in every.items() if _is_remark(row))
    sheet = Sheet(
        {number: texts[number - 1] for number in kept},
        possible_typo=next(filter(None, typos), None),
    )
    _check_suits([token for number in kept for token in every[number]])
    rows = _fix_russian_clubs(_mark_bare_numbering([every[number] for number in kept]))
    with_cards = list(filter(_has_cards, rows))
    table = [row for row in with_cards if row[0].role not in HEADER_LABELS and not _is_prose(row)]
    for (number, line), tokens in zip(sheet.texts.items(), rows, strict=True):
        ruler = _ruler(number, tokens)
        sheet.ruler = sheet.ruler or ruler
        if ruler or _is_remark(tokens) or (not tokens and number in titles):
            sheet.lines.append(TextLine(number, prefix=Token(Role.TITLE, "", 0)))
        else:
            _check_words(number, tokens)
            only_line = [tokens] in (with_cards, table)
            sheet.lines += split_line(number, tokens, len(line), only_line=only_line)
    return sheet


def join_single_cards(lines: list[TextLine]) -> list[TextLine]:
    """Join the lines into columns, if the text has one card on each line.

    A blank line or a heading starts the next column.
    """
    sizes = [len(line.cards) for line in lines if line.cards]
    if len(sizes) <= MAX_COLUMN_LENGTH or max(sizes) > 1:
        return lines
    return list(_joined(lines))


def _tokenized(texts: list[str]) -> list[list[Token]]:
    """The tokens of each line, without a spreadsheet's trailing empty rows.

    It raises an error as soon as there are more than `MAX_TOKENS`.
    """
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
    return rows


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
    if len(numbers) > 2 * COLUMN_COUNT and not card_count:
        raise bad_boards.bare_numbers(numbers[0])


def _mark_bare_numbering(rows: list[list[Token]]) -> list[list[Token]]:
    """Treat bare numbers as line numbering, but only if every line of the table starts with one."""

    def first(tokens: list[Token]) -> Token | None:
        return next((token for token in tokens if token.role is not Role.SEPARATOR), None)

    def is_number(token: Token | None) -> bool:
        return token is not None and token.role is Role.NUMBER and len(token.text) <= 2

    starts = [first(tokens) for tokens in rows if _has_cards(tokens) and not _is_prose(tokens)]
    table = [token for token in starts if token and token.role not in HEADER_LABELS]
    # Up to two unnumbered lines may come first: the cells and the foundations, under labels.
    numbered = list(dropwhile(lambda token: not is_number(token), table))
    if len(table) - len(numbered) > min(2, len(numbered) - 1) or not all(map(is_number, numbered)):
        return rows
    return [
        [token._replace(role=Role.NUMBERING) if token is start else token for token in tokens]
        if is_number(start := first(tokens)) and not _ruler(0, tokens)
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


def _ruler(number: int, tokens: list[Token]) -> TextLine | None:
    """The line as a ruler, if it is one: 1 to 8, 0 to 7, A to H, Column 1 to 8, or dashes."""
    line = TextLine(number, tokens)
    if [(token.text, token.start - tokens[0].start) for token in tokens] == _SOLVER_RULER:
        return line
    names = [token for token in line.items if re.search(r"\d\W?$|^[A-Ha-h]$", token.text)]
    if "".join(sorted(map(column_name, names))) not in ("12345678", "01234567", "abcdefgh"):
        return None
    cards = [token for token in line.items if token.spelled]
    if cards and cards != names:  # C1 to C8 look like cards, but can be headings.
        return None
    return replace(line, tokens=[t for t in tokens if t in names or t.role is Role.SEPARATOR])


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
    return roles == {Role.TITLE} or (_is_remark(tokens) and not _ruler(0, tokens))


def _is_remark(tokens: Sequence[Token]) -> bool:
    """Whether a line is no part of the board: a sentence, a title or a horizontal rule."""
    roles = [token.role for token in tokens if token.role is not Role.SEPARATOR]
    if _is_prose(tokens):
        return True
    if not roles or Role.CARD in roles or Role.HOME in roles:
        return False
    if roles[0] in HEADER_LABELS:
        return roles[-1] is Role.TITLE and tokens[-1].text[-1].isdigit()
    is_horizontal_rule = any(
        token.role is Role.GAP and token.text[:4] in ("----", "____") for token in tokens
    )
    return is_horizontal_rule or any(role in _UNRECOGNISED for role in roles)


def _possible_typo(number: int, tokens: Sequence[Token]) -> UnreadableError | None:
    """The error to raise later, if the words of a skipped line all look like mistyped cards."""
    words = [token.text for token in tokens if token.role is Role.WORD]
    if words and all(re.fullmatch(_NEARLY_A_CARD, word) for word in words):
        return bad_boards.unknown_card(words[0], number)
    return None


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
