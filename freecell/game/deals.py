"""Numbered deals: Microsoft's, with the FreeCell Pro extension above 2**31."""

from collections.abc import Sequence
from typing import Final

from freecell.game.cards import DECK, Card
from freecell.game.errors import InvalidGameError
from freecell.game.fields import whole_number_template
from freecell.game.options import PRESETS
from freecell.game.position import Position
from freecell.game.rules import CLASSIC, Rules
from freecell.words.messages import N_

LAST_DEAL: Final = 2**33 - 1
LAST_DRAWN_DEAL: Final = 999_999
"""The highest number for random and daily deals, so that every FreeCell game can show them."""


def deal(number: int, rules: Rules = CLASSIC) -> Position:
    """The starting position of deal `number`, before any autoplay."""
    check_deal_number(number)
    cards = _shuffle(number)
    in_columns = len(cards) - rules.dealt_to_cells
    columns = [cards[index : in_columns : rules.columns] for index in range(rules.columns)]
    held = dict(zip(_filled_cells(rules), cards[in_columns:], strict=True))
    return Position(columns, map(held.get, range(rules.cells)), rules=rules)


def check_deal_number(number: int) -> None:
    if type(number) is not int or not 1 <= number <= LAST_DEAL:
        usual = N_("A deal number is a whole number from {minimum} to {maximum}")
        template = whole_number_template(number, range(1, LAST_DEAL + 1), usual)
        field = {} if template == usual else {"field": "deal"}
        raise InvalidGameError("invalid_deal", template, minimum=1, maximum=LAST_DEAL, **field)


def _filled_cells(rules: Rules) -> Sequence[int]:
    """The cells that a deal fills: the preset's if they suit the rules, and otherwise the first."""
    usual = PRESETS[rules.game].filled_cells
    if len(usual) == rules.dealt_to_cells and all(index < rules.cells for index in usual):
        return usual
    return range(rules.dealt_to_cells)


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
