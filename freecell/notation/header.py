"""Finds a board's cells and foundations among its lines, and reads them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Final, NamedTuple

from freecell.game.cards import SUITS, Card
from freecell.game.rules import MAX_CELLS, Rules
from freecell.notation import bad_boards
from freecell.notation.lines import LABELS, MARKS, TextLine
from freecell.notation.piles import foundations_from
from freecell.notation.spelling import find_rank, find_suit
from freecell.notation.tokens import Role, Token

_SOLVER_CELL_WIDTH: Final = 4
_NO_HEADER: Final = Token(Role.TITLE, "", 0)
_FREE_PLACE: Final = Token(Role.GAP, "", 0)


class Header(NamedTuple):
    """None is a line that the text does not have."""

    cells: TextLine | None
    foundations: TextLine | None

    def read_cells(self, rules: Rules) -> list[Card | None] | None:
        return None if self.cells is None else _cells(self.cells, rules)

    def read_foundations(self) -> list[int] | None:
        return None if self.foundations is None else foundations_from(_home(self.foundations))


def take_header(lines: list[TextLine], rules: Rules) -> tuple[Header, list[TextLine]]:
    """The header, and the lines with a title in each place where a part of it stood."""
    found: dict[Role | None, TextLine] = {}
    rest = []
    for line in _labelled(_with_top_line(_with_solver_top_line(lines), rules), rules):
        if line.role not in LABELS:
            rest.append(line)
            continue
        earlier = found.get(line.role)
        if _is_one_place(line) and (earlier is None or _is_one_place(earlier)):
            places = [*(earlier.tokens if earlier else ()), *(line.items or [_FREE_PLACE])]
            found[line.role] = TextLine(line.number, places, line.head)
        elif found.setdefault(line.role, line) is not line:
            raise bad_boards.second_board(line.number)
        rest.append(TextLine(line.number, head=_NO_HEADER))
    return Header(found.get(Role.CELLS), found.get(Role.FOUNDATIONS)), rest


def _is_one_place(line: TextLine) -> bool:
    """`Cell 2: QD` gives one of the cells, and the next line another."""
    return bool(line.head and re.search(r"\d:", line.head.text)) and len(line.items) <= MAX_CELLS


def _labelled(lines: list[TextLine], rules: Rules) -> Iterator[TextLine]:
    """Give a bare label what stands under it."""
    index = 0
    while index < len(lines):
        line = lines[index]
        index += 1
        if line.role is None and _names_suits(line):
            line = replace(line, head=Token(Role.FOUNDATIONS, "", 0))
        if line.role is Role.FOUNDATIONS:
            for below in lines[index : index + len(SUITS)]:
                if below.head or not _names_suits(below):
                    break
                line = replace(line, tokens=[*line.tokens, *below.tokens])
                index += 1
        if line.role in LABELS and not line.items and _is_value(lines[index : index + 3], rules):
            line = replace(lines[index], head=line.head, width=0)
            index += 1
        yield line


def _names_suits(line: TextLine) -> bool:
    return any(token.role is Role.HOME for token in line.items)


def _is_value(below: Sequence[TextLine], rules: Rules) -> bool:
    """Whether the first of these lines belongs to the label above it, and not to the table."""
    if not below or below[0].head or not 0 < len(below[0].items) <= max(rules.cells, len(SUITS)):
        return False
    following = next((line for line in below[1:] if not line.is_blank), None)
    return (
        following is None
        or following.role in (*LABELS, *MARKS)
        or (
            following.role is Role.TITLE and following.head is not None and following.head.text > ""
        )
        or (len(below[0].items) in (rules.cells, len(SUITS)) and below[1].is_blank)
    )


def _with_solver_top_line(lines: list[TextLine]) -> list[TextLine]:
    """Freecell Solver's picture starts with the cells' cards and `H-0 C-0 D-0 S-0`, unlabelled."""
    index = next((index for index, line in enumerate(lines) if line.items), None)
    if index is None or any(line.role in LABELS for line in lines):
        return lines
    top = lines[index]
    cells, home = top.items[: -len(SUITS)], top.items[-len(SUITS) :]
    if top.head or [token.text[:2] for token in home] != ["H-", "C-", "D-", "S-"]:
        return lines
    return [
        # A cell is four signs wide here too, but the first has no space before it.
        TextLine(top.number, cells, Token(Role.CELLS, "", -1), top.width),
        TextLine(top.number, home, Token(Role.FOUNDATIONS, "", 0)),
        *lines[index + 1 :],
    ]


def _with_top_line(lines: list[TextLine], rules: Rules) -> list[TextLine]:
    """Split the cells and foundations where they share a line, as on a screen."""
    index = next((index for index, line in enumerate(lines) if line.items), None)
    if index is None or lines[index].head or len(lines[index].items) != rules.cells + len(SUITS):
        return lines
    top, above, below = lines[index], lines[:index], lines[index + 1 :]
    labels = [line for line in above if line.role in LABELS]
    all_taken = len(top.cards) == len(top.items)
    stands_apart = len(below) > 2 and not below[0].items and not below[0].ordinal
    if (
        len(labels) == 2
        and labels[0].number == labels[1].number
        and (stands_apart or not all_taken)
    ):
        halves = _halves(top, rules, cells_first=labels[0].role is Role.CELLS)
        return [*halves, *below]
    if any(line.role in LABELS for line in lines) or not stands_apart or all_taken:
        return lines
    table = [card for line in below for card in line.cards]
    readings = [_halves(top, rules, cells_first=first) for first in (True, False)]
    whole = [halves for halves in readings if make_a_deck(table, *(it.cards for it in halves))]
    if top.cards and len(whole) != 1:
        raise bad_boards.unclear_top_line(top.number)
    return [*(whole or readings)[0], *below]


def _halves(top: TextLine, rules: Rules, *, cells_first: bool) -> tuple[TextLine, TextLine]:
    cut = rules.cells if cells_first else len(SUITS)
    left, right = top.items[:cut], top.items[cut:]
    cells, home = (left, right) if cells_first else (right, left)
    return (
        TextLine(top.number, cells, Token(Role.CELLS, "", 0)),
        TextLine(top.number, home, Token(Role.FOUNDATIONS, "", 0)),
    )


def make_a_deck(table: list[Card], cells: list[Card], home: list[Card]) -> bool:
    gone = [Card.of(rank, top.suit) for top in home for rank in range(1, top.rank + 1)]
    cards = table + cells + gone
    return len(cards) == len(set(cards)) == 52


def _cells(line: TextLine, rules: Rules) -> list[Card | None]:
    fields = line.fields
    if len(fields) > 1 and all(len(field) <= 1 for field in fields):
        while fields and not fields[-1]:  # A spreadsheet pads every row to its widest.
            fields = fields[:-1]
        return [field[0].spelled.card if field and field[0].spelled else None for field in fields]
    if spaced := _spaced_cells(line, rules):
        return spaced
    cells = [token.spelled.card if token.spelled else None for token in line.items]
    return [] if cells == [None] else cells  # One "none" speaks for all, even for no cells.


def _spaced_cells(line: TextLine, rules: Rules) -> list[Card | None] | None:
    """Freecell Solver gives each cell four signs, and leaves a free one blank."""
    if not line.head or not line.width or len(line.cards) != len(line.items):
        return None
    cells: list[Card | None] = []
    for (before, token), card in zip(pairwise([line.head, *line.items]), line.cards, strict=True):
        free, rest = divmod(token.start - before.end, _SOLVER_CELL_WIDTH)
        if rest not in (1, 2):
            return None
        cells += [*[None] * free, card]
    return cells if len(cells) <= rules.cells else None


def _home(line: TextLine) -> Iterator[Card]:
    for token in line.items:
        if token.spelled and token.spelled.rank_text != "0":
            yield token.spelled.card
        elif token.role is Role.HOME and len(parts := re.split(" ?[:=] ?", token.text)) == 2:
            suit, rank = find_suit(parts[0]), find_rank(parts[1])
            if suit and rank:
                yield Card.of(rank, suit)
