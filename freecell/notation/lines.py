"""A board's lines, however they were folded: one to a line of text, or all in one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Final

from freecell.game.cards import Card
from freecell.notation.tokens import Role, Token

LABELS: Final = (Role.CELLS, Role.FOUNDATIONS)
MARKS: Final = (Role.COLUMN, Role.NUMBERING)
_HEADS: Final = (*LABELS, *MARKS, Role.TITLE)
_GROUP_ENDS: Final = "]/|;\t,"  # The strongest first.
_FEWEST_GROUP_ENDS: Final = 4  # Fewer are only punctuation, as between cells and foundations.


@dataclass(frozen=True)
class TextLine:
    """A column, a row or a header: `head` is its label or number, and `tokens` the rest."""

    number: int
    tokens: Sequence[Token] = ()
    head: Token | None = None
    width: int = 0
    margin: int = 0  # Empty fields before the head.

    @property
    def role(self) -> Role | None:
        return self.head.role if self.head else None

    @property
    def ordinal(self) -> int | None:
        """The 3 of `3)`, `c)` or `Column 3`."""
        if not self.head or self.role not in MARKS or self.head.text == ":":
            return None
        if digits := re.search(r"\d+", self.head.text):
            return int(digits[0])
        return ord(self.head.text.strip()[0].lower()) - ord("a") + 1

    @cached_property
    def cards(self) -> list[Card]:
        return [token.spelled.card for token in self.tokens if token.spelled]

    @cached_property
    def items(self) -> list[Token]:
        """The tokens that take up a place."""
        return [token for token in self.tokens if token.role is not Role.SEPARATOR]

    @cached_property
    def fields(self) -> list[list[Token]]:
        """What stands between separators, as a spreadsheet would read the line."""
        fields: list[list[Token]] = [[]]
        for token in self.tokens:
            if token.role is not Role.SEPARATOR:
                fields[-1].append(token)
            elif token.text != "]":
                fields.append([])
        if not self.head or len(fields) == 1 or fields[0]:
            return fields
        # A label has a field of its own, but in `Cells: ,QD` a list starts with a gap.
        first = self.tokens[0]
        starts_a_list = (
            self.head.text[-1:] == ":" and first.text in ",;" and first.start > self.head.end
        )
        return fields if starts_a_list else fields[1:]

    @property
    def indent(self) -> int:
        return self.head.start if self.head else 0

    @property
    def is_blank(self) -> bool:
        return not self.head and not self.items


def column_name(token: Token) -> str:
    """The digit or letter by which a ruler's token names its column."""
    return token.text.rstrip(":.)]")[-1:].lower()


def unfold(number: int, tokens: list[Token], width: int, *, alone: bool) -> Iterator[TextLine]:
    """The lines that one line of text holds. It is `alone` if no other line has cards."""
    groups = _groups(tokens, alone=alone)
    for group in groups:
        head, rest = None, list[Token]()
        margin = len(list(takewhile(lambda token: token.role is Role.SEPARATOR, group)))
        for token in group:
            if token.role not in _HEADS:
                rest.append(token)
                continue
            if head or any(earlier.role is Role.CARD for earlier in rest):
                yield TextLine(number, rest, head, width, margin)
            head, rest = token, []
        if len(groups) > 1 and not group:
            rest = [Token(Role.GAP, "", 0)]
        yield TextLine(number, rest, head, width, margin)


def _groups(tokens: list[Token], *, alone: bool) -> list[list[Token]]:
    """Split at the separator that parts whole columns, if there is one: `JD KD / 2D KC / …`."""
    signs = Counter(token.text[-1] for token in tokens)
    for sign in (sign for sign in _GROUP_ENDS if signs[sign] >= _FEWEST_GROUP_ENDS):
        groups: list[list[Token]] = [[]]
        for token in tokens:
            if token.role is not Role.SEPARATOR or (token.text != sign and groups[-1]):
                groups[-1].append(token)
            if token.text == sign or (token.role is Role.GAP and token.text.endswith(sign)):
                groups.append([])
        sizes = [sum(token.role is Role.CARD for token in group) for group in groups]
        if max(sizes) > 1 and (alone or sum(map(bool, sizes)) > 1):
            return [group for group in groups if group] if sign == "]" else groups
    return _spaced_groups(tokens) if alone else [tokens]


def _spaced_groups(tokens: list[Token]) -> list[list[Token]]:
    """Split a deck at its wide spaces, if there are just enough for its rows or its columns."""
    if not all(token.role is Role.CARD for token in tokens):
        return [tokens]
    spaces = [right.start - left.end for left, right in pairwise(tokens)]
    usual = min(spaces, default=0)
    cuts = [index for index, space in enumerate(spaces, start=1) if space > usual]
    if len(cuts) not in (6, 7):
        return [tokens]
    return [tokens[start:end] for start, end in pairwise([0, *cuts, len(tokens)])]
