"""Checks that the columns, cells and foundations of a position hold exactly one deck."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from freecell.game.cards import DECK, KING, SUITS, Card
from freecell.game.errors import InvalidGameError
from freecell.game.moves import CELLS, COLUMNS, FOUNDATIONS, Place
from freecell.game.options import MAX_COLUMNS, MIN_COLUMNS
from freecell.game.rules import Rules
from freecell.words.messages import N_


def check_shape(
    columns: Sequence[Sequence[Card]],
    cells: Sequence[Card | None],
    foundations: Sequence[int],
    rules: Rules,
) -> None:
    """Check the number of columns, cells and foundations, and the foundations' ranks."""
    if len(columns) != rules.columns:
        raise wrong_column_count(len(columns), rules)
    if len(cells) > rules.cells:
        raise InvalidGameError(
            "too_many_cells",
            N_("The position has {found} cells, but rules.cells is {allowed}"),
            found=len(cells),
            allowed=rules.cells,
        )
    if len(foundations) != len(SUITS) or any(
        type(rank) is not int or not 0 <= rank <= KING for rank in foundations
    ):
        raise InvalidGameError(
            "invalid_foundations", N_("Each of the 4 foundations holds from 0 to 13 cards")
        )


def wrong_column_count(found: int, rules: Rules) -> InvalidGameError:
    """The error for a board whose width is not `rules.columns`."""
    if MIN_COLUMNS <= found <= MAX_COLUMNS:
        template = N_(
            "The position has {found:# column|# columns}, but rules.columns is {expected}."
            " Give every column, even an empty one, or set rules.columns to {found}"
        )
    else:
        template = N_(
            "The position has {found:# column|# columns}, but rules.columns is {expected}."
            " Give every column, even an empty one. A game has from 4 to 10"
        )
    return InvalidGameError("wrong_column_count", template, found=found, expected=rules.columns)


def check_deck(
    columns: Sequence[Sequence[Card]], cells: Sequence[Card | None], foundations: Sequence[int]
) -> None:
    """Check that each of the 52 cards appears exactly once."""
    cards = [*chain(*columns), *filter(None, cells)]
    for suit, rank in enumerate(foundations):
        cards += DECK[suit : len(SUITS) * rank : len(SUITS)]
    if not len(cards) == len(set(cards)) == len(DECK):
        raise _deck_error(columns, cells, foundations)


def _deck_error(
    columns: Sequence[Sequence[Card]], cells: Sequence[Card | None], foundations: Sequence[int]
) -> InvalidGameError:
    """The error that names the repeated and the missing cards."""
    places: dict[Card, list[Place]] = defaultdict(list)
    for column_place, column in zip(COLUMNS, columns, strict=False):
        for card in column:
            places[card].append(column_place)
    for cell, held in zip(CELLS, cells, strict=False):
        if held:
            places[held].append(cell)
    for card in DECK:
        if card.rank <= foundations[card.suit_index]:
            places[card].append(FOUNDATIONS[card.suit_index])

    missing = [card for card in DECK if card not in places]
    duplicates = [card for card in DECK if len(places[card]) > 1]
    if duplicates:
        return InvalidGameError(
            "duplicate_card",
            N_("{card} appears more than once ({places}); missing: {missing}")
            if missing
            else N_("{card} appears more than once ({places})"),
            card=duplicates[0],
            places=list(dict.fromkeys(places[duplicates[0]])),
            duplicates=duplicates,
            missing=missing,
        )
    return InvalidGameError("missing_card", N_("Missing cards: {missing}"), missing=missing)
