"""An immutable position, and what a player can do in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from freecell.game.cards import Card, cards_of
from freecell.game.moves import (
    CELLS,
    COLUMNS,
    FOUNDATIONS,
    Cell,
    Column,
    Foundation,
    Move,
    Place,
    Spot,
    Step,
)
from freecell.game.rules import CLASSIC, Rules
from freecell.game.table import Table
from freecell.game.validity import check_deck, check_shape


class Foundations(NamedTuple):
    """The rank of the top card on each foundation, or 0 if the foundation is empty."""

    clubs: int = 0
    diamonds: int = 0
    hearts: int = 0
    spades: int = 0


@dataclass(frozen=True, slots=True, init=False)
class Position:
    """The places of all 52 cards, and the rules. The constructor refuses an invalid position."""

    columns: tuple[tuple[Card, ...], ...]
    cells: tuple[Card | None, ...]
    foundations: Foundations
    rules: Rules

    def __init__(
        self,
        columns: Iterable[Iterable[str]],
        cells: Iterable[str | None] = (),
        foundations: Iterable[int] = (0, 0, 0, 0),
        rules: Rules = CLASSIC,
    ) -> None:
        piles = [cards_of(column) for column in columns]
        cell_cards = [None if code is None else Card(code) for code in cells]
        ranks = list(foundations)
        check_shape(piles, cell_cards, ranks, rules)
        check_deck(piles, cell_cards, ranks)
        self._set_fields(
            Table(piles, cell_cards + [None] * (rules.cells - len(cell_cards)), ranks, rules)
        )

    @classmethod
    def _from_table(cls, table: Table) -> Position:
        """Copy `table` without validating it, since legal moves cannot lose or repeat a card."""
        position = cls.__new__(cls)
        position._set_fields(table)
        return position

    def _set_fields(self, table: Table) -> None:
        object.__setattr__(self, "columns", tuple(map(tuple, table.columns)))
        object.__setattr__(self, "cells", tuple(table.cells))
        object.__setattr__(self, "foundations", Foundations(*table.foundations))
        object.__setattr__(self, "rules", table.rules)

    @property
    def won(self) -> bool:
        return not any(self.columns) and not any(self.cells)

    @property
    def can_finish(self) -> bool:
        """Whether the game is not yet won, but every card left can go straight home in order."""
        return not self.won and all(
            under.rank >= over.rank for column in self.columns for under, over in pairwise(column)
        )

    @property
    def no_moves(self) -> bool:
        """Whether cards are left but none can move. A lost position may still have moves."""
        return not self.won and next(self._legal_moves(), None) is None

    @property
    def free_cells(self) -> int:
        return self.cells.count(None)

    @property
    def empty_columns(self) -> int:
        return self.columns.count(())

    @property
    def key(self) -> str:
        """A string shared by positions that differ only in the order of columns and cells."""
        columns = "/".join(sorted(map("".join, self.columns)))
        return f"{self.rules.key}|{''.join(sorted(filter(None, self.cells)))}|{columns}"

    def run_limit(self, *, to_empty_column: bool = False) -> int:
        """The most cards that can move at once. It is 0 for an empty column if there is none."""
        spare_columns = self.empty_columns - to_empty_column
        return self.rules.run_limit(self.free_cells, spare_columns) if spare_columns >= 0 else 0

    def pile(self, place: Place) -> tuple[Card, ...]:
        """The cards at `place`, the playable one last."""
        return tuple(table_of(self).pile(place))

    def with_rules(self, rules: Rules) -> Position:
        """The same cards under other rules. Free cells are added or dropped from the end."""
        cells = list(self.cells)
        for index in reversed(range(len(cells))):
            if cells[index] is None and len(cells) > rules.cells:
                del cells[index]
        return Position(self.columns, cells, self.foundations, rules)

    def legal_moves(self) -> list[Move]:
        """Every legal move, even pointless ones.

        Of several free cells or empty columns, only the first is listed as a target.
        """
        return list(self._legal_moves())

    def play(self, move: Move) -> Position:
        """The position after `move` and the autoplay that follows it."""
        return self.turn(move).after

    def turn(self, move: Move | Step, *, autoplay: bool = True) -> Turn:
        """Play `move`, and return it with its autoplay and result. Raises `IllegalMoveError`."""
        table = table_of(self)
        if isinstance(move, Step):
            move = table.move_for(move)
        return play_on(table, self, move, autoplay=autoplay)

    def autoplay(self) -> tuple[tuple[Move, ...], Position]:
        """The automatic moves that come before the player's next move, and the position after.

        There are none if the rules have `autoplay_at_start` off.
        """
        if not self.rules.autoplay_at_start:
            return (), self
        table = table_of(self)
        moves = tuple(table.autoplay())
        return moves, Position._from_table(table) if moves else self

    def follow(self, line: Iterable[Step]) -> Position:
        """The position after autoplay and all of `line`. Raises `IllegalMoveError`."""
        table = table_of(self)
        if self.rules.autoplay_at_start:
            table.autoplay()
        for step in line:
            table.play(table.move_for(step))
            table.autoplay()
        return Position._from_table(table)

    def turns(self, line: Iterable[Step]) -> Iterator[Turn]:
        """Play `line` as `follow` does, and yield each turn."""
        _, position = self.autoplay()
        table = table_of(position)
        for step in line:
            turn = play_on(table, position, table.move_for(step), autoplay=True)
            yield turn
            position = turn.after

    def _legal_moves(self) -> Iterator[Move]:
        first_empty = self.columns.index(()) if self.empty_columns else None
        for cards, source in self._movable_cards():
            card = cards[0]
            if len(cards) == 1 and card.rank == self.foundations[card.suit_index] + 1:
                yield Move(cards, source, FOUNDATIONS[card.suit_index])
            for target, column in zip(COLUMNS, self.columns, strict=False):
                if (
                    (column or target.index == first_empty)
                    and self.rules.fits(card, column[-1] if column else None)
                    and len(cards) <= self.run_limit(to_empty_column=not column)
                ):
                    yield Move(cards, source, target)
            if len(cards) == 1 and self.free_cells and not isinstance(source, Foundation):
                yield Move(cards, source, CELLS[self.cells.index(None)])

    def _movable_cards(self) -> Iterator[tuple[tuple[Card, ...], Place]]:
        """Each card or run that can be picked up, with its place."""
        for source, column in zip(COLUMNS, self.columns, strict=False):
            for start in reversed(range(len(column))):
                yield column[start:], source
                if start and not self.rules.fits(column[start], column[start - 1]):
                    break
        for cell, card in zip(CELLS, self.cells, strict=False):
            if card:
                yield (card,), cell
        if self.rules.take_back:
            for foundation, rank in zip(FOUNDATIONS, self.foundations, strict=True):
                if rank:
                    yield (Card.of(rank, foundation.suit),), foundation


def play_on(table: Table, before: Position, move: Move, *, autoplay: bool) -> Turn:
    """Play `move` on `table`, which must match `before`, and return the turn.

    `table` is changed in place, so a caller that plays many moves can reuse it.
    """
    table.play(move)
    auto = tuple(table.autoplay()) if autoplay else ()
    return Turn(before, move, auto, Position._from_table(table))


def autoplay_is_waiting(position: Position) -> bool:
    """Whether autoplay has cards to take, but the rules make it wait for the player's move."""
    return not position.rules.autoplay_at_start and bool(table_of(position).autoplay())


def table_of(position: Position) -> Table:
    """A mutable copy of `position`."""
    return Table(position.columns, position.cells, position.foundations, position.rules)


@dataclass(frozen=True, slots=True)
class Turn:
    """A player's move, the automatic moves that follow it, and the positions before and after."""

    before: Position
    move: Move
    auto: tuple[Move, ...]
    after: Position

    @property
    def step(self) -> Step:
        """The move as a `Step`, which names cards and no column or cell."""
        card = self.move.cards[0]
        match self.move.target:
            case Cell():
                return Step(card, Spot.CELL)
            case Foundation():
                return Step(card, Spot.HOME)
            case Column(index):
                column = self.before.columns[index]
                return Step(card, column[-1] if column else Spot.EMPTY_COLUMN)
