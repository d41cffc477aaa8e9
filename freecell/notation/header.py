"""Finds and reads a board's "header": its cells and its foundations."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Final, NamedTuple

from freecell.game.cards import SUITS, Card
from freecell.game.options import MAX_CELLS
from freecell.game.rules import Rules
from freecell.notation import bad_boards
from freecell.notation.lines import HEADER_LABELS, TextLine, label
from freecell.notation.piles import foundations_from
from freecell.notation.spelling import find_rank, find_suit
from freecell.notation.tokens import Role

_SOLVER_CELL_WIDTH: Final = 4


class Header(NamedTuple):
    """The lines for the cells and the foundations. Either is None if the text lacks it."""

    cells: TextLine | None
    foundations: TextLine | None

    @property
    def margin(self) -> int:
        """How far the whole board is indented."""
        return min((max(line.indent, 0) for line in self if line), default=0)

    def read_cells(self, rules: Rules) -> list[Card | None] | None:
        return None if self.cells is None else _cells(self.cells, rules)

    def read_foundations(self) -> list[int] | None:
        return (
            None
            if self.foundations is None
            else foundations_from(_foundation_cards(self.foundations))
        )


def take_header(
    lines: list[TextLine], rules: Rules, *, eager: bool
) -> tuple[Header, list[TextLine]]:
    """Return the header and the other lines, in which each header line becomes an empty title.

    A lone label takes the line below if that is clearly its own or, if `eager`, could be.
    """
    found: dict[Role | None, TextLine] = {}
    rest = []
    for line in _attach_to_labels(_split_solver_top_line(lines), rules, eager=eager):
        if line.role not in HEADER_LABELS:
            rest.append(line)
            continue
        earlier = found.get(line.role)
        if _is_one_place(line) and (earlier is None or _is_one_place(earlier)):
            places = [*(earlier.tokens if earlier else ()), *(line.items or [label(Role.GAP)])]
            found[line.role] = TextLine(line.number, places, line.prefix)
        elif found.setdefault(line.role, line) is not line:
            raise bad_boards.second_board(line.number)
        rest.append(TextLine(line.number, prefix=label(Role.TITLE)))
    return Header(found.get(Role.CELLS), found.get(Role.FOUNDATIONS)), rest


def _is_one_place(line: TextLine) -> bool:
    """Whether the line gives a single numbered cell or foundation, as `Cell 2: QD` does."""
    return (
        bool(line.prefix and re.search(r"\d:", line.prefix.text)) and len(line.items) <= MAX_CELLS
    )


def _attach_to_labels(lines: list[TextLine], rules: Rules, *, eager: bool) -> Iterator[TextLine]:
    """Join a label that stands alone on its line to the cards on the lines below it."""
    index = 0
    while index < len(lines):
        line = lines[index]
        index += 1
        if line.role is None and _names_suits(line):
            line = replace(line, prefix=label(Role.FOUNDATIONS))
        if line.role is Role.FOUNDATIONS:
            for below in lines[index : index + len(SUITS)]:
                if below.prefix or not _names_suits(below):
                    break
                line = replace(line, tokens=[*line.tokens, *below.tokens])
                index += 1
        if line.prefix and line.role in HEADER_LABELS and not line.items:
            # Freecell Solver's label always has its cards beside it.
            may_guess = eager and line.prefix.text != "Freecells:"
            if _belongs_to_label(lines[index : index + 3], rules, eager=may_guess):
                line = replace(lines[index], prefix=line.prefix, width=0)
                index += 1
        yield line


def _names_suits(line: TextLine) -> bool:
    return any(token.role is Role.HOME for token in line.items)


def _belongs_to_label(below: Sequence[TextLine], rules: Rules, *, eager: bool) -> bool:
    """Whether the first of these lines belongs to the label above it, and not to the columns."""
    if not below or below[0].prefix or not 0 < len(below[0].items) <= max(rules.cells, len(SUITS)):
        return False
    following = next((line for line in below[1:] if not line.is_blank), None)
    return eager or bool(following and following.prefix and following.prefix.text)


def _split_solver_top_line(lines: list[TextLine]) -> list[TextLine]:
    """Split and label Freecell Solver's top line: the cells' cards, then `H-0 C-0 D-0 S-0`."""
    index = next((index for index, line in enumerate(lines) if line.items), None)
    if index is None or any(line.role in HEADER_LABELS for line in lines):
        return lines
    top = lines[index]
    cells, home = top.items[: -len(SUITS)], top.items[-len(SUITS) :]
    if top.prefix or [token.text[:2] for token in home] != ["H-", "C-", "D-", "S-"]:
        return lines
    return [
        # Each cell is four characters wide, but the first has no space before it; hence -1.
        TextLine(top.number, cells, label(Role.CELLS, -1), top.width),
        TextLine(top.number, home, label(Role.FOUNDATIONS)),
        *lines[index + 1 :],
    ]


def _cells(line: TextLine, rules: Rules) -> list[Card | None]:
    fields = line.fields
    if len(fields) > 1 and all(len(field) <= 1 for field in fields):
        while fields and not fields[-1]:  # A spreadsheet pads every row to its widest.
            fields = fields[:-1]
        return [field[0].spelled.card if field and field[0].spelled else None for field in fields]
    if spaced := _spaced_cells(line, rules):
        return spaced
    cells = [token.spelled.card if token.spelled else None for token in line.items]
    # A single gap, such as "none", means that all the cells are free, even in a game with no cells.
    return [] if cells == [None] else cells


def _spaced_cells(line: TextLine, rules: Rules) -> list[Card | None] | None:
    """Read cells as Freecell Solver writes them: four characters each, blank if free.

    Returns None if the line is not spaced in that way.
    """
    if not line.prefix or not line.width or len(line.cards) != len(line.items):
        return None
    cells: list[Card | None] = []
    for (before, token), card in zip(pairwise([line.prefix, *line.items]), line.cards, strict=True):
        free, rest = divmod(token.start - before.end, _SOLVER_CELL_WIDTH)
        if rest not in (1, 2):
            return None
        cells += [*[None] * free, card]
    return cells if len(cells) <= rules.cells else None


def _foundation_cards(line: TextLine) -> Iterator[Card]:
    for token in line.items:
        if token.spelled and token.spelled.rank_text != "0":
            yield token.spelled.card
        elif token.role is Role.HOME and len(parts := re.split(" ?[:=] ?", token.text)) == 2:
            suit, rank = find_suit(parts[0]), find_rank(parts[1])
            if suit and rank:
                yield Card.of(rank, suit)
