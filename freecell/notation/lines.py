"""The logical lines of a board. One line of text may hold several, as in `JD KD / 2D KC`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Final

from freecell.game.cards import Card
from freecell.notation.tokens import Role, Token

HEADER_LABELS: Final = (Role.CELLS, Role.FOUNDATIONS)
LINE_MARKERS: Final = (Role.COLUMN, Role.NUMBERING)
_PREFIXES: Final = (*HEADER_LABELS, *LINE_MARKERS, Role.TITLE)
_GROUP_SEPARATORS: Final = "]/|;\t,"  # In order of precedence.
# With fewer than this, they are just punctuation, as between the cells and the foundations.
_MIN_GROUP_SEPARATORS: Final = 4


@dataclass(frozen=True)
class TextLine:
    """One column, one row, the cells or the foundations.

    `prefix` is the label or number that starts it, and `tokens` are the rest. `number` and `width`
    are those of the line of text that it came from.
    """

    number: int
    tokens: Sequence[Token] = ()
    prefix: Token | None = None
    width: int = 0
    margin: int = 0  # The number of empty spreadsheet fields before the prefix.

    @property
    def role(self) -> Role | None:
        return self.prefix.role if self.prefix else None

    @property
    def ordinal(self) -> int | None:
        """The number that the prefix gives this line, if it gives one."""
        if not self.prefix or self.role not in LINE_MARKERS or self.prefix.text == ":":
            return None
        return number_in(self.prefix.text)

    @cached_property
    def cards(self) -> list[Card]:
        return [token.spelled.card for token in self.tokens if token.spelled]

    @cached_property
    def items(self) -> list[Token]:
        """The tokens that are not separators, such as cards and gaps."""
        return [token for token in self.tokens if token.role is not Role.SEPARATOR]

    @cached_property
    def fields(self) -> list[list[Token]]:
        """The tokens grouped between separators, as a spreadsheet would read the line."""
        fields: list[list[Token]] = [[]]
        for token in self.tokens:
            if token.role is not Role.SEPARATOR:
                fields[-1].append(token)
            elif token.text != "]":
                fields.append([])
        if not self.prefix or len(fields) == 1 or fields[0]:
            return fields
        # In `Cells,QD` the first comma only ends the label. In `Cells: ,QD` it follows an empty
        # cell.
        first = self.tokens[0]
        starts_a_list = (
            self.prefix.text[-1:] == ":" and first.text in ",;" and first.start > self.prefix.end
        )
        return fields if starts_a_list else fields[1:]

    @property
    def indent(self) -> int:
        return self.prefix.start if self.prefix else 0

    @property
    def is_blank(self) -> bool:
        return not self.prefix and not self.items


def column_order(numbers: Sequence[int], width: int) -> list[int] | None:
    """The columns that these numbers name, counting from 0, or None unless each names its own.

    They may count from 0 or from 1. As in standard notation, a 0 after the 9 is the tenth column.
    """
    if list(numbers[-2:]) == [9, 0]:
        numbers = [*numbers[:-1], 10]
    order = [number - (0 not in numbers) for number in numbers]
    return order if len(set(order)) == len(order) and max(order, default=width) < width else None


def number_in(name: str) -> int:
    """The number in a line's or a column's name: 3 for `3)`, `c)` or `Column 3`."""
    digits = re.search(r"\d{1,2}", name)
    return int(digits[0]) if digits else ord(name.strip().lower()[0]) - ord("a") + 1


def split_line(
    number: int, tokens: list[Token], width: int, columns: int, *, only_line: bool
) -> Iterator[TextLine]:
    """Split one line of text into logical lines.

    `only_line` is true if no other line has cards, so that this one may hold the whole board.
    """
    groups = _groups(tokens, min(_MIN_GROUP_SEPARATORS, columns - 1), only_line=only_line)
    for group in groups:
        prefix, rest = None, list[Token]()
        margin = len(list(takewhile(lambda token: token.role is Role.SEPARATOR, group)))
        for token in group:
            if token.role not in _PREFIXES:
                rest.append(token)
                continue
            if prefix or any(earlier.role is Role.CARD for earlier in rest):
                yield TextLine(number, rest, prefix, width, margin)
            prefix, rest = token, []
        if len(groups) > 1 and not group:
            rest = [label(Role.GAP)]
        yield TextLine(number, rest, prefix, width, margin)


def _groups(tokens: list[Token], fewest: int, *, only_line: bool) -> list[list[Token]]:
    """Split at the separator between whole columns, if there is one: `JD KD / 2D KC / …`."""
    counts = Counter(token.text for token in tokens)
    if counts["]"]:  # An empty list ends a group too.
        counts["]"] += sum(token.role is Role.GAP and token.text[-1] == "]" for token in tokens)
    for separator in _GROUP_SEPARATORS:
        if counts[separator] < fewest:
            continue
        groups: list[list[Token]] = [[]]
        for token in tokens:
            if token.role is not Role.SEPARATOR or (token.text != separator and groups[-1]):
                groups[-1].append(token)
            if token.text == separator or (
                token.role is Role.GAP and token.text.endswith(separator)
            ):
                groups.append([])
        sizes = [sum(token.role is Role.CARD for token in group) for group in groups]
        if max(sizes) > 1 and (only_line or sum(map(bool, sizes)) > 1):
            return [group for group in groups if group] if separator == "]" else groups
    return _spaced_groups(tokens, fewest) if only_line else [tokens]


def _spaced_groups(tokens: list[Token], fewest: int) -> list[list[Token]]:
    """Split a deck at its wider spaces, if there are enough of them to part its rows or columns."""
    if not all(token.role is Role.CARD for token in tokens):
        return [tokens]
    spaces = [right.start - left.end for left, right in pairwise(tokens)]
    usual = min(spaces, default=0)
    cuts = [index for index, space in enumerate(spaces, start=1) if space > usual]
    if not fewest <= len(cuts) < len(tokens) // 3:
        return [tokens]
    return [tokens[start:end] for start, end in pairwise([0, *cuts, len(tokens)])]


def label(role: Role, start: int = 0) -> Token:
    """A prefix or a gap that the text implies, but does not have."""
    return Token(role, "", start)
