"""Splits a supermove (several cards moved at once) into the single-card moves it stands for."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from math import inf

from freecell.game.cards import Card
from freecell.game.errors import IllegalMoveError
from freecell.game.moves import CELLS, COLUMNS, Move, Place
from freecell.game.options import EmptyColumns
from freecell.game.position import Turn


def split_supermoves(turns: Iterable[Turn]) -> tuple[Turn, ...]:
    """Replace each supermove with single-card moves that end in the same position.

    A supermove stays whole if that is impossible. With `unlimited` runs there may be too few free
    places, and autoplay `all` may take a card that the run would have kept covered.
    """
    return tuple(single for turn in turns for single in _singles(turn))


def _singles(turn: Turn) -> list[Turn]:
    with suppress(IllegalMoveError):
        if (singles := list(_expand(turn))) and singles[-1].after == turn.after:
            return singles
    return [turn]


def _expand(turn: Turn) -> Iterator[Turn]:
    """Play `turn` card by card. Yields nothing if there are too few free cells and columns."""
    cards, source, target = turn.move
    position = turn.before
    if len(cards) == 1:
        yield turn
        return
    cells = [cell for cell, card in zip(CELLS, position.cells, strict=False) if card is None]
    spare = [
        column
        for column, pile in zip(COLUMNS, position.columns, strict=False)
        if not pile and column != target and position.rules.empty_columns is EmptyColumns.ANY
    ]
    if len(cards) > (len(cells) + 1) << len(spare):
        return
    for move in _shift(cards, source, target, cells, spare):
        card = move.cards[0]
        # Moving the run's highest card can start autoplay, which may take the parked cards home.
        if card.rank > position.foundations[card.suit_index]:
            single = position.turn(move)
            yield single
            position = single.after


def _shift(
    run: Sequence[Card],
    source: Place,
    target: Place,
    cells: Sequence[Place],
    spare: Sequence[Place],
) -> Iterator[Move]:
    """The single moves that carry `run` to `target`, by way of `cells` and `spare` columns."""
    if len(run) <= len(cells) + 1:
        parked = list(zip(reversed(run[1:]), cells, strict=False))
        yield from (Move((card,), source, cell) for card, cell in parked)
        yield Move((run[0],), source, target)
        yield from (Move((card,), cell, target) for card, cell in reversed(parked))
    else:
        _, aside = _best_split(len(run), len(cells), len(spare))
        column, *others = spare
        yield from _shift(run[-aside:], source, column, cells, others)
        yield from _shift(run[:-aside], source, target, cells, others)
        yield from _shift(run[-aside:], column, target, cells, others)


@cache
def _best_split(length: int, cells: int, spare: int) -> tuple[float, int]:
    """The fewest single moves for a run, and how many of its cards wait in a spare column."""
    if length <= cells + 1:
        return 2 * length - 1, 0
    if not spare:
        return inf, 0

    def cost(part: int) -> float:
        return _best_split(part, cells, spare - 1)[0]

    return min((2 * cost(aside) + cost(length - aside), aside) for aside in range(1, length))
