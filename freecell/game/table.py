"""The mutable copy of a position, on which moves are checked and played."""

from collections.abc import Iterable, Sequence

from freecell.game import illegal_moves
from freecell.game.cards import DECK, SUITS, Card
from freecell.game.errors import IllegalMoveError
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
from freecell.game.options import Autoplay
from freecell.game.rules import Rules


class Table:
    """Columns, cells and foundations that moves change in place.

    An illegal move raises an error that explains the rule. The kernel and the referee have their
    own implementations of the rules, and share no logic with this one.
    """

    __slots__ = ("cells", "columns", "foundations", "rules")

    def __init__(
        self,
        columns: Iterable[Iterable[Card]],
        cells: Iterable[Card | None],
        foundations: Iterable[int],
        rules: Rules,
    ) -> None:
        self.columns = [list(column) for column in columns]
        self.cells = list(cells)
        self.foundations = list(foundations)
        self.rules = rules

    def pile(self, place: Place) -> Sequence[Card]:
        """The cards at `place`, the playable one last."""
        if isinstance(place, Foundation):
            suit = SUITS.index(place.suit)
            return DECK[suit :: len(SUITS)][: self.foundations[suit]]
        if isinstance(place, Column):
            if 0 <= place.index < len(self.columns):
                return self.columns[place.index]
        elif 0 <= place.index < len(self.cells):
            card = self.cells[place.index]
            return (card,) if card else ()
        raise illegal_moves.no_such_place(place)

    def check(self, move: Move) -> None:
        """Raise `IllegalMoveError` unless the rules allow `move`."""
        cards, source, target = move
        self._check_source(cards, source, target)
        if isinstance(target, Column):
            self._check_onto_column(cards, target)
        elif len(cards) > 1:
            raise illegal_moves.one_card_only(cards, target)
        elif isinstance(target, Cell):
            if taken := self.pile(target):
                raise illegal_moves.cell_taken(target, taken[0])
        else:
            self._check_home(cards[0], target)

    def allows(self, move: Move) -> bool:
        try:
            self.check(move)
        except IllegalMoveError:
            return False
        return True

    def copy(self) -> "Table":
        return Table(self.columns, self.cells, self.foundations, self.rules)

    def play(self, move: Move) -> None:
        """Check and make exactly this move, with no autoplay."""
        self.check(move)
        cards, source, target = move
        if isinstance(source, Column):
            del self.columns[source.index][-len(cards) :]
        elif isinstance(source, Cell):
            self.cells[source.index] = None
        else:
            self.foundations[cards[0].suit_index] -= 1
        if isinstance(target, Column):
            self.columns[target.index] += cards
        elif isinstance(target, Cell):
            self.cells[target.index] = cards[0]
        else:
            self.foundations[cards[0].suit_index] += 1

    def autoplay(self) -> list[Move]:
        """Make all the automatic moves that are due, and return them."""
        moves: list[Move] = []
        if self.rules.autoplay is not Autoplay.OFF:
            while self._autoplay_pass(moves):
                pass
        return moves

    def move_for(self, step: Step) -> Move:
        """Convert `step` to a `Move`, using the first free cell or empty column if it needs one."""
        card, onto = step
        source, cards = self._locate(card)
        target: Place
        if isinstance(onto, Card):
            target = self._column_ending_in(onto)
        elif onto is Spot.HOME:
            target = FOUNDATIONS[card.suit_index]
        elif onto is Spot.CELL and None in self.cells:
            target = CELLS[self.cells.index(None)]
        elif onto is Spot.EMPTY_COLUMN and [] in self.columns:
            target = COLUMNS[self.columns.index([])]
        else:
            raise illegal_moves.no_room(card)
        return Move(cards, source, target)

    def _locate(self, card: Card) -> tuple[Place, tuple[Card, ...]]:
        """The place of `card`, and the cards that move with it."""
        for index, column in enumerate(self.columns):
            if card in column:
                return COLUMNS[index], tuple(column[column.index(card) :])
        if card in self.cells:
            return CELLS[self.cells.index(card)], (card,)
        return FOUNDATIONS[card.suit_index], (card,)

    def _column_ending_in(self, top: Card) -> Column:
        for index, column in enumerate(self.columns):
            if column and column[-1] is top:
                return COLUMNS[index]
        raise illegal_moves.not_on_top(top)

    def _autoplay_pass(self, moves: list[Move]) -> bool:
        """Autoplay from each cell and column once, adding to `moves`. True if any card moved."""
        home, is_automatic, count = self.foundations, self.rules.is_automatic, len(moves)
        for card in self.cells:
            if card and card.rank == home[card.suit_index] + 1 and is_automatic(card, home):
                index = self.cells.index(card)
                self.cells[index] = None
                moves.append(self._put_on_foundation(card, CELLS[index]))
        for index, column in enumerate(self.columns):
            while (
                column
                and (top := column[-1]).rank == home[top.suit_index] + 1
                and is_automatic(top, home)
            ):
                moves.append(self._put_on_foundation(column.pop(), COLUMNS[index]))
        return len(moves) > count

    def _put_on_foundation(self, card: Card, source: Place) -> Move:
        self.foundations[card.suit_index] += 1
        return Move((card,), source, FOUNDATIONS[card.suit_index])

    def _check_source(self, cards: tuple[Card, ...], source: Place, target: Place) -> None:
        """Check that `cards` are on top of `source`, and can be picked up together."""
        pile = self.pile(source)
        if not pile:
            raise illegal_moves.empty_source(source)
        if not cards or tuple(pile[-len(cards) :]) != cards:
            raise illegal_moves.cards_not_there(cards, source, pile[-1])
        if source == target:
            raise illegal_moves.same_place(source)
        if isinstance(target, Column) and target.index >= len(self.columns):
            raise illegal_moves.no_such_place(target)
        if isinstance(source, Foundation):
            if not self.rules.take_back:
                raise illegal_moves.take_back_not_allowed(cards[0])
            if len(cards) > 1 or not isinstance(target, Column):
                raise illegal_moves.take_back_to_column_only()
        for depth in range(1, len(cards)):
            if not self.rules.fits(cards[depth], cards[depth - 1]):
                raise illegal_moves.not_a_run(cards[depth], cards[depth - 1])

    def _check_onto_column(self, cards: tuple[Card, ...], target: Column) -> None:
        column = self.pile(target)
        onto = column[-1] if column else None
        if not self.rules.fits(cards[0], onto):
            raise illegal_moves.does_not_fit(cards[0], onto, self.rules)
        if len(cards) > 1:
            free_cells = self.cells.count(None)
            spare_columns = self.columns.count([]) - (onto is None)
            if len(cards) > self.rules.run_limit(free_cells, spare_columns):
                raise illegal_moves.run_too_long(
                    len(cards), free_cells, spare_columns, self.rules, into_empty=onto is None
                )

    def _check_home(self, card: Card, target: Foundation) -> None:
        if card.suit != target.suit:
            raise illegal_moves.wrong_foundation(card, target)
        next_rank = self.foundations[card.suit_index] + 1
        if card.rank != next_rank:
            raise illegal_moves.not_next_home(card, Card.of(next_rank, card.suit))
