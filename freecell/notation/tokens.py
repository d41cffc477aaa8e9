"""Splits a line of a board's text into cards, gaps, separators and labels.

Every pattern is bounded or possessive, so the time taken is linear in the line's length.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import Final, NamedTuple

from freecell.notation.spelling import (
    CARD,
    GLYPH,
    RANK,
    SHORT_RANK,
    SHORT_SUIT,
    SUIT,
    SpelledCard,
    find_card,
)


class Role(Enum):
    """The kinds of token. The comments give examples."""

    TITLE = auto()  # Game #1, Tableau:
    CELLS = auto()  # Freecells:
    FOUNDATIONS = auto()  # Foundations:
    COLUMN = auto()  # The start of a column: a colon, Column 3
    NUMBERING = auto()  # The start of a column or a row: 3), Row 3
    HOME = auto()  # A foundation's rank, in a form that is not a card: H-0, hearts: 6
    CARD = auto()
    GAP = auto()  # A mark for an empty place: --, [ ], empty
    SEPARATOR = auto()
    NUMBER = auto()
    WORD = auto()  # Anything else.


class Token(NamedTuple):
    """A piece of a line. `start` is its offset in the line, and `spelled` is set for a card."""

    role: Role
    text: str
    start: int
    spelled: SpelledCard | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)


_WORD_CHAR: Final = r"""[^\s,;|/\\:()\[\]{}<>"'`=#*._+~·•!-]"""
_END: Final = f"(?!{_WORD_CHAR})"
_LABEL_END: Final = rf"(?: ?\([\w ]{{1,20}}\)(?= ?:)| ?#?\d(?=:))?(?: ?[:=]|{_END})"
NOTHING: Final = "empty|none|null|nil|blank|пусто|пустой|пустая|пустые|пусты|пуст|нет"
GAP: Final = rf"(?:[-_.*·•∅□▢🂠]++|(?:{NOTHING}|x{{1,3}}){_END})"
DEAL_WORD: Final = (
    "(?:microsoft|windows|ms|free ?cell|game|deal|number|no|seed"
    "|расклад|игра|сдача|партия|номер|свободная ячейка|солитер)"
)
_COLUMN_WORD: Final = "(?:column|col|cascade|pile|stack|tableau|столбец|колонка|стопка|кол|ст)"
_RANK_FIRST: Final = SHORT_RANK + SHORT_SUIT
_SUIT_FIRST: Final = SHORT_SUIT + SHORT_RANK

# The first pattern that matches wins. Characters that match none, such as quotes, are skipped.
# "Glued" cards have no spaces between them, as in JDKD2S.
_PATTERNS: Final = {
    "COLUMN": rf":|{_COLUMN_WORD}[ ._]{{0,2}}#?(?:10|\d)(?: ?[:.)]|{_END})"
    rf"|(?:10|\d)(?:st|nd|rd|th|-?[йя])? {_COLUMN_WORD}(?::|{_END})",
    "TITLE": rf"(?:{DEAL_WORD}[ .:#]{{0,3}}){{1,4}}\d{{1,20}}{_END}:?"
    r"|(?:columns|cascades|tableau(?: piles)?|table|board|piles|stacks|layout|position|cards|deck"
    rf"|столбцы|колонки|стол|расклад|позиция|карты|поле|колода){_LABEL_END}",
    "CELLS": r"(?:free[ _-]?cells|free[ _-]?cell(?= ?:)|cells?|fc|free(?= ?:)|reserves?|towers"
    rf"|(?:свободные |св\. ?)?ячейки|свободные|резерв){_LABEL_END}",
    "FOUNDATIONS": r"(?:foundations?(?: piles)?|founds?|home ?cells|homes?|goals?(?=:)"
    rf"|базовые(?: стопки)?|баз[аы]|дома?|в доме|собрано|фундаменты?|основани[ея]){_LABEL_END}",
    "NUMBERING": rf"(?:row|line|ряд|строка) ?#?\d\d?(?: ?[:.)]|{_END})|[a-zа-я](?:10|\d):"
    rf"|#\d\d?(?::|{_END})|\d\d?(?:st|nd|rd|th)?(?: ?:|[.)\]])"
    rf"|^ {{0,8}}[a-j][:.)](?! ?{SHORT_RANK}{_END})",
    "HOME": rf"{SUIT}(?: ?[:=] ?(?:{RANK}|{GAP})|[ -]{{0,3}}0| ?-{{1,3}}(?! ?{RANK}{_END})){_END}",
    "CARD": f"{CARD}{_END}|{GLYPH}",
    "GLUED_RANK_FIRST": f"(?:{_RANK_FIRST})++{_END}",
    "GLUED_SUIT_FIRST": f"(?:{_SUIT_FIRST})++{_END}",
    "GAP": rf"\[ {{0,4}}\]|\( {{0,4}}\)|(?<!{_WORD_CHAR}){GAP}{_END}",
    "SEPARATOR": r"[\t,;|/\]]",
    "NUMBER": rf"\d++{_END}",
    "SKIPPED": rf"(?:[a-h]|{SUIT})[:=]|#(?! ?\d).*|[-_.*·•]++|[ ]++",
    "WORD": f"{_WORD_CHAR}++",
}
_GLUED: Final = {"GLUED_RANK_FIRST": _RANK_FIRST, "GLUED_SUIT_FIRST": _SUIT_FIRST}


@cache
def _scanner() -> re.Pattern[str]:
    """All the patterns as one. It is compiled on first use, so that the command starts quickly."""
    choices = (f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items())
    return re.compile("|".join(choices), re.IGNORECASE)


def tokenize(line: str, number: int) -> Iterator[Token]:
    """The tokens of `line`. Each card records the line's `number`, for error messages."""
    for found in _scanner().finditer(line):
        name, text, start = found.lastgroup or "", found[0], found.start()
        if name == "CARD":
            yield _card(text, start, number)
        elif name in _GLUED:
            for part in re.finditer(_GLUED[name], text, re.IGNORECASE):
                yield _card(part[0], start + part.start(), number)
        elif name != "SKIPPED":
            yield Token(Role[name], text, start)


def _card(text: str, start: int, line_number: int) -> Token:
    spelled = find_card(text, line_number)
    return Token(Role.CARD if spelled else Role.WORD, text, start, spelled)
