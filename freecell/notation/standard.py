"""Standard notation: `3a 32 8h 13v2`, and `hD5` for a take-back.

Columns 9 and 10 are `9` and `0`.
"""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Final, NamedTuple

from freecell.game.cards import SUITS
from freecell.game.errors import IllegalMoveError, UnreadableError
from freecell.game.moves import CELLS, COLUMNS, FOUNDATIONS, Column, Foundation, Move, Place
from freecell.game.position import Turn
from freecell.game.rules import CLASSIC
from freecell.game.table import Table
from freecell.words.messages import N_, excerpt

_HOME: Final = "h"
_ANY_CELL: Final = "r"
_COLUMN_NAMES: Final = "1234567890"
_NAMES: Final[dict[Place, str]] = {
    **dict(zip(COLUMNS, _COLUMN_NAMES, strict=True)),
    **dict(zip(CELLS, "abcdefgk", strict=True)),
    **{place: _HOME + suit for place, suit in zip(FOUNDATIONS, SUITS, strict=True)},
}
_PLACES: Final = {name.lower(): place for place, name in _NAMES.items()}
MOVE: Final = re.compile(r"([0-9a-gkr]|h[cdhs])([0-9a-hkr])(?:v([1-9a-d]))?")
SENTENCE: Final = re.compile(
    r"move (?:a|(1[0-3]|[1-9])) cards? from (stack|freecell(?! [89])) ([0-9]) to"
    r" (?:(stack|freecell(?! [89])) ([0-9])|the foundations)",
    re.IGNORECASE,
)
"""A move as `fc-solve -m` prints it: "Move a card from stack 0 to freecell 1"."""
_COLUMN_TEN: Final = re.compile(r"^10(?=[1-9a-kr](?:v.)?$)|(?<=^[1-9a-kr])10(?=(?:v.)?$)")
_LOOKALIKES: Final = str.maketrans("асекн", "acekh")  # Cyrillic letters that look like Latin ones.


class Dialect(StrEnum):
    """How many cards a move into an empty column takes, when its notation does not say."""

    STANDARD = "standard"  # One card.
    WINDOWS = "windows"  # Up to free cells + 1. Also, autoplay starts after the first move.
    ANY_LENGTH = "any_length"  # Any number with which the later moves are legal.


class WrittenMove(NamedTuple):
    """A move in notation. It names places but no cards, so it needs a position to be resolved."""

    source: str
    target: str
    length: int | None

    def resolve(self, table: Table) -> Move:
        """The `Move` that this notation means on `table`. The move may be illegal."""
        if self.source == _ANY_CELL:
            return self._from_any_cell(table)
        source, target = _PLACES[self.source], self._target_on(table)
        pile = table.pile(source)
        if pile and self.length and self.length > len(pile):
            raise IllegalMoveError(
                "cards_not_there",
                N_("Too few cards to move: the move takes {length}, and the pile has {found}"),
                place=source,
                length=self.length,
                found=len(pile),
            )
        cards = tuple(pile[-(self.length or self._fitting_length(table)) :])
        return Move(cards, source, target or FOUNDATIONS[cards[0].suit_index if cards else 0])

    def possible_lengths(self, table: Table) -> range:
        """The numbers of cards that this move could take, largest first.

        It is empty unless the dialect decides: a move into an empty column, with no length given.
        """
        if self.length or not self._is_between_columns(table) or table.pile(_PLACES[self.target]):
            return range(0)
        pile, run = table.pile(_PLACES[self.source]), 1
        most = table.rules.run_limit(table.cells.count(None), table.columns.count([]) - 1)
        while run < min(most, len(pile)) and table.rules.fits(pile[-run], pile[-run - 1]):
            run += 1
        return range(run, 0, -1)

    def _is_between_columns(self, table: Table) -> bool:
        names = _COLUMN_NAMES[: len(table.columns)]
        return self.source in names and self.target in names

    def _target_on(self, table: Table) -> Place | None:
        """The target's place, or None for a foundation, whose suit depends on the card."""
        if self.target == _ANY_CELL:
            return CELLS[table.cells.index(None) if None in table.cells else 0]
        if self.target == "f" and table.rules.cells <= CELLS.index(_PLACES["f"]):
            template = N_("In this notation f is {place}, which this game lacks; a foundation is h")
            raise IllegalMoveError("no_such_place", template, place=_PLACES["f"])
        return _PLACES.get(self.target)

    def _from_any_cell(self, table: Table) -> Move:
        """Resolve the source `r`: the only cell whose card can legally make the move."""
        held = (_NAMES[cell] for cell, card in zip(CELLS, table.cells, strict=False) if card)
        moves = [self._replace(source=name).resolve(table) for name in held]
        if len(legal := list(filter(table.allows, moves))) != 1:
            template = N_("r must stand for the one cell whose card can go there, and {count} can")
            raise IllegalMoveError("which_cell", template, count=len(legal))
        return legal[0]

    def _fitting_length(self, table: Table) -> int:
        """How many cards move, judging by the card that they land on.

        If no card fits, this picks a card of the right rank, since that gives the clearest error.
        """
        if not self._is_between_columns(table) or not (column := table.pile(_PLACES[self.target])):
            return 1
        from_the_top = list(enumerate(reversed(table.pile(_PLACES[self.source])), start=1))
        fitting = (count for count, card in from_the_top if table.rules.fits(card, column[-1]))
        of_that_rank = (count for count, card in from_the_top if card.rank + 1 == column[-1].rank)
        return next(fitting, None) or next(of_that_rank, 1)


def normalize_move(text: str, columns: int = CLASSIC.columns) -> str:
    """Strip and lower-case `text`, and write look-alike letters and column `10` as we do."""
    text = text.strip().lower().translate(_LOOKALIKES)
    return _COLUMN_TEN.sub("0", text) if columns == len(_COLUMN_NAMES) else text


def lacking_names(columns: int) -> set[str]:
    """`9` and `0`, unless a game of this width has those columns. They are then not notation."""
    return set(_COLUMN_NAMES[max(columns, CLASSIC.columns) :])


def read_move(text: str, columns: int) -> WrittenMove:
    """Parse one move in notation, or one of Freecell Solver's sentences, which count from 0."""
    move = _read_move(normalize_move(text, columns)[:100])
    if move and not {move.source, move.target} & lacking_names(columns):
        return move
    raise UnreadableError(
        "unreadable_move",
        N_("{text} is not a move in standard notation, such as 3a, 32, 8h or 13v2"),
        text=excerpt(text),
    )


@lru_cache(maxsize=2048)
def _read_move(text: str) -> WrittenMove | None:
    if found := MOVE.fullmatch(text):
        source, target, length = found.groups()
        return WrittenMove(source, target, int(length, 16) if length else None)
    if found := SENTENCE.fullmatch(text):
        source, target = (
            _NAMES[(COLUMNS if kind == "stack" else CELLS)[int(index)]] if kind else _HOME
            for kind, index in (found.group(2, 3), found.group(4, 5))
        )
        return WrittenMove(source, target, int(found[1] or 1))
    return None


def write_move(turn: Turn, *, in_any_dialect: bool = False) -> str:
    """The player's move of `turn` in standard notation.

    With `in_any_dialect`, a move into an empty column always gives its length, even if that is 1.
    """
    cards, source, target = turn.move
    text = _NAMES[source] + (_HOME if isinstance(target, Foundation) else _NAMES[target])
    into_empty = isinstance(target, Column) and not turn.before.columns[target.index]
    if into_empty and (len(cards) > 1 or in_any_dialect):
        text += f"v{len(cards):x}"
    return text


def write_moves(turns: Iterable[Turn]) -> str:
    """The player's moves in standard notation, without the automatic ones."""
    return " ".join(map(write_move, turns))
