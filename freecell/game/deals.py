"""Numbered deals: Microsoft's, with the FreeCell Pro extension above 2**31."""

from typing import Final

from freecell.game.cards import DECK, Card
from freecell.game.errors import InvalidGameError
from freecell.game.position import Position
from freecell.game.rules import CLASSIC, COLUMN_COUNT, TRAITS, Rules
from freecell.game.wrong_types import whole_number_template
from freecell.words.messages import N_

LAST_DEAL: Final = 2**33 - 1
LAST_DRAWN_DEAL: Final = 999_999
"""The highest number for random and daily deals, so that every FreeCell game can show them."""


def deal(number: int, rules: Rules = CLASSIC) -> Position:
    """The starting position of deal `number`, before any autoplay."""
    check_deal_number(number)
    cards, traits = _shuffle(number), TRAITS[rules.game]
    in_columns = len(cards) - traits.dealt_to_cells
    columns = [cards[index:in_columns:COLUMN_COUNT] for index in range(COLUMN_COUNT)]
    spacing_fits = (traits.dealt_to_cells - 1) * traits.cell_spacing < rules.cells
    cells: list[Card | None] = [None] * rules.cells
    for index, card in enumerate(cards[in_columns:]):
        cells[index * traits.cell_spacing if spacing_fits else index] = card
    return Position(columns, cells, rules=rules)


def check_deal_number(number: int) -> None:
    if type(number) is not int or not 1 <= number <= LAST_DEAL:
        usual = N_("A deal number is a whole number from {minimum} to {maximum}")
        template = whole_number_template(number, range(1, LAST_DEAL + 1), usual)
        field = {} if template == usual else {"field": "deal"}
        raise InvalidGameError("invalid_deal", template, minimum=1, maximum=LAST_DEAL, **field)


def _shuffle(number: int) -> list[Card]:
    """The deck in the order that it is dealt, from Microsoft's random number generator."""
    deck = list(DECK)
    dealt = []
    seed = number % 2**32
    while deck:
        seed = (214013 * seed + 2531011) % 2**32
        if number < 2**31:
            draw = (seed >> 16) & 0x7FFF
        elif number < 2**32:
            draw = (seed >> 16) | 0x8000
        else:
            draw = (seed >> 16) + 1
        index = draw % len(deck)
        deck[index], deck[-1] = deck[-1], deck[index]
        dealt.append(deck.pop())
    return dealt
