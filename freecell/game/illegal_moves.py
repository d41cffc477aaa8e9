"""The error for each kind of illegal move: a stable code, and a sentence that gives the rule."""

from typing import Final

from freecell.game.cards import Card
from freecell.game.errors import IllegalMoveError
from freecell.game.moves import Cell, Foundation, Place
from freecell.game.options import EmptyColumns, Runs
from freecell.game.rules import Rules
from freecell.words.messages import N_

_FORMULAS: Final = {
    Runs.STANDARD: "({cells} + 1) × 2^{columns}",
    Runs.LINEAR: "({cells} + 1) × ({columns} + 1)",
    Runs.ADDITIVE: "{cells} + {columns} + 1",
    Runs.CELLS: "{cells} + 1",
    Runs.SINGLE: "1",
}


def no_such_place(place: Place) -> IllegalMoveError:
    return IllegalMoveError("no_such_place", N_("This game has no {place}"), place=place)


def empty_source(place: Place) -> IllegalMoveError:
    return IllegalMoveError("empty_source", N_("There is no card in {place}"), place=place)


def cards_not_there(cards: tuple[Card, ...], place: Place, top: Card) -> IllegalMoveError:
    return IllegalMoveError(
        "cards_not_there",
        N_("Only uncovered cards move, and the last card of {place} is {top}"),
        cards=cards,
        place=place,
        top=top,
    )


def same_place(place: Place) -> IllegalMoveError:
    return IllegalMoveError("same_place", N_("The move starts and ends in {place}"), place=place)


def take_back_not_allowed(card: Card) -> IllegalMoveError:
    return IllegalMoveError(
        "take_back_not_allowed",
        N_("{card} cannot leave its foundation; set rules.take_back to true to allow that"),
        card=card,
    )


def take_back_to_column_only() -> IllegalMoveError:
    return IllegalMoveError(
        "take_back_to_column_only",
        N_("Only a foundation's top card can be taken back, and only to a column"),
    )


def not_a_run(card: Card, onto: Card) -> IllegalMoveError:
    return IllegalMoveError(
        "not_a_run",
        N_("Cards move together only as a run, and {card} does not fit on {onto}"),
        card=card,
        onto=onto,
    )


def one_card_only(cards: tuple[Card, ...], place: Place) -> IllegalMoveError:
    return IllegalMoveError(
        "one_card_only",
        N_("A cell or a foundation takes one card at a time"),
        cards=cards,
        place=place,
    )


def cell_taken(cell: Cell, card: Card) -> IllegalMoveError:
    return IllegalMoveError(
        "cell_taken",
        N_("A cell holds one card, and {place} already holds {card}"),
        place=cell,
        card=card,
    )


def no_room(card: Card) -> IllegalMoveError:
    return IllegalMoveError("no_room", N_("There is no free place for {card}"), card=card)


def not_on_top(card: Card) -> IllegalMoveError:
    return IllegalMoveError("not_on_top", N_("{card} is not the last card of a column"), card=card)


def does_not_fit(card: Card, onto: Card | None, rules: Rules) -> IllegalMoveError:
    """The error for a card that cannot go on `onto`, where None is an empty column."""
    if onto is None:
        return IllegalMoveError(
            "king_only",
            N_("In this game only a king fills an empty column, so {card} cannot"),
            card=card,
        )
    if card.rank + 1 != onto.rank:
        code = "wrong_rank"
        template = N_("{card} cannot go on {onto}: a card goes only on one that is one rank higher")
    elif rules.builds_by_suit:
        code = "wrong_suit"
        template = N_("{card} cannot go on {onto}: in this game columns build by suit")
    else:
        code = "same_colour"
        template = N_(
            "{card} cannot go on {onto}: they are the same colour, and colours must alternate"
        )
    return IllegalMoveError(code, template, card=card, onto=onto)


def run_too_long(
    length: int, free_cells: int, spare_columns: int, rules: Rules, *, into_empty: bool
) -> IllegalMoveError:
    """The error for moving too many cards at once. It shows how the limit is calculated."""
    runs = rules.runs
    if runs is Runs.SINGLE:
        template = N_("A run of {length} cards is too long: this game moves one card at a time")
    elif runs is Runs.CELLS or rules.empty_columns is EmptyColumns.KINGS:
        runs = Runs.CELLS
        template = N_(
            "A run of {length} cards is too long: with {free_cells:# free cell|# free cells},"
            " the limit is {formula} = {limit}"
        )
    elif into_empty:
        template = N_(
            "A run of {length} cards is too long: with {free_cells:# free cell|# free cells}"
            " and {empty_columns:# other empty column|# other empty columns}, the limit is"
            " {formula} = {limit}; the target column does not count"
        )
    else:
        template = N_(
            "A run of {length} cards is too long: with {free_cells:# free cell|# free cells}"
            " and {empty_columns:# empty column|# empty columns}, the limit is {formula} = {limit}"
        )
    return IllegalMoveError(
        "run_too_long",
        template,
        formula=_FORMULAS[runs].format(cells=free_cells, columns=spare_columns),
        length=length,
        limit=rules.run_limit(free_cells, spare_columns),
        free_cells=free_cells,
        empty_columns=spare_columns,
    )


def wrong_foundation(card: Card, place: Foundation) -> IllegalMoveError:
    return IllegalMoveError(
        "wrong_foundation",
        N_("A foundation takes one suit, so {card} cannot go to {place}"),
        card=card,
        place=place,
    )


def not_next_home(card: Card, needed: Card) -> IllegalMoveError:
    return IllegalMoveError(
        "not_next_for_foundation",
        N_("A foundation builds up from the ace, so {needed} goes home before {card}"),
        card=card,
        needed=needed,
    )
