"""Standard notation: `3a 32 8h 13v2`, and `hD5` for a take-back."""

import re
from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from freecell.game.cards import SUITS, Card
from freecell.game.errors import IllegalMoveError, UnreadableError
from freecell.game.history import AutoMoves, History, play_through
from freecell.game.moves import CELLS, COLUMNS, FOUNDATIONS, Column, Foundation, Move, Place
from freecell.game.position import Position, Turn
from freecell.notation.fields import read_choice
from freecell.words.messages import N_
from freecell.words.quoting import excerpt

_HOME: Final = "h"
_NAMES: Final[dict[Place, str]] = {
    **dict(zip(COLUMNS, "12345678", strict=True)),
    **dict(zip(CELLS, "abcdefgk", strict=True)),
    **{place: _HOME + suit for place, suit in zip(FOUNDATIONS, SUITS, strict=True)},
}
_PLACES: Final = {name.lower(): place for place, name in _NAMES.items()}
_MOVE: Final = re.compile(r"([1-8a-gk]|h[cdhs])([1-8a-hk])(?:v([1-9a-d]))?")
_LOOKALIKES: Final = str.maketrans("асекн", "acekh")
_SEPARATORS: Final = re.compile(r"[\s,;\ufeff]+")
# A published solution's heading, and what Freecell Solver prints around its moves.
_REMARKS: Final = ("#", "```", "-=-=", "This game is solveable", "Total number of", "This scan")


class WrittenMove(NamedTuple):
    """A move in notation. It names no cards, so only a position gives it a meaning."""

    source: Place
    target: Place | None  # None is the card's own foundation.
    length: int | None

    def meaning(self, position: Position) -> Move:
        """The move that this stands for in `position`, legal or not."""
        pile = position.pile(self.source)
        if pile and self.length and self.length > len(pile):
            raise IllegalMoveError(
                "cards_not_there",
                N_("Too few cards to move: the move takes {length}, and the pile has {found}"),
                place=self.source,
                length=self.length,
                found=len(pile),
            )
        cards = pile[-(self.length or self._run_length(pile, position)) :]
        home = FOUNDATIONS[cards[0].suit_index if cards else 0]
        return Move(cards, self.source, self.target or home)

    def _run_length(self, pile: tuple[Card, ...], position: Position) -> int:
        """The card to land on tells how many move. A near miss gets the most useful refusal."""
        if not (isinstance(self.source, Column) and isinstance(self.target, Column)):
            return 1
        column = position.columns[self.target.index]
        if not column:
            return 1
        lifted = list(enumerate(reversed(pile), start=1))
        fitting = (count for count, card in lifted if position.rules.fits(card, column[-1]))
        of_that_rank = (count for count, card in lifted if card.rank + 1 == column[-1].rank)
        return next(fitting, None) or next(of_that_rank, 1)


def replay(
    start: Position,
    moves: str | Sequence[Move | str],
    auto_moves: AutoMoves | str = AutoMoves.OMITTED,
) -> History:
    """Play `moves`, given as objects or in standard notation, from `start`.

    Raises `UnreadableError` or `IllegalMoveError`, with the entry's `index` among its `params`.
    """
    mode = read_choice(AutoMoves, auto_moves, "auto_moves")
    read: list[Move | WrittenMove] = []
    try:
        for move in split_moves(moves) if isinstance(moves, str) else moves:
            read.append(read_move(move) if isinstance(move, str) else move)  # noqa: PERF401
    except UnreadableError as error:
        error.at_move(len(read))
        raise
    return play_through(start, read, mode)


def split_moves(text: str) -> list[str]:
    """The separate moves of `text`, still unread."""
    lines = (line.lstrip("\ufeff \t") for line in text.splitlines())
    moves = " ".join(line for line in lines if not line.startswith(_REMARKS))
    return list(filter(None, _SEPARATORS.split(moves)))


def read_move(text: str) -> WrittenMove:
    found = _MOVE.fullmatch(text.strip().lower().translate(_LOOKALIKES))
    if not found:
        raise UnreadableError(
            "unreadable_move",
            N_("{text} is not a move in standard notation, such as 3a, 32, 8h or 13v2"),
            text=excerpt(text),
        )
    source, target, length = found.groups()
    return WrittenMove(_PLACES[source], _PLACES.get(target), int(length, 16) if length else None)


def write_move(turn: Turn) -> str:
    """The player's move of `turn` in standard notation."""
    cards, source, target = turn.move
    text = _NAMES[source] + (_HOME if isinstance(target, Foundation) else _NAMES[target])
    if len(cards) > 1 and isinstance(target, Column) and not turn.before.columns[target.index]:
        text += f"v{len(cards):x}"
    return text


def write_moves(turns: Iterable[Turn]) -> str:
    """The player's moves in standard notation, without the automatic ones."""
    return " ".join(map(write_move, turns))
