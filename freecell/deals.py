"""Numbered deals: Microsoft's, with the FreeCell Pro extension above 2**31."""

from typing import Final

from freecell.cards import DECK, Card
from freecell.errors import InvalidGameError
from freecell.messages import N_
from freecell.position import Position
from freecell.rules import CLASSIC, COLUMN_COUNT, Game, Rules

LAST_DEAL: Final = 2**33 - 1
LAST_DRAWN_DEAL: Final = 999_999
"""Random and daily deals stay within the numbers that every game can show."""


def deal(number: int, rules: Rules = CLASSIC) -> Position:
    """The starting position of deal `number`, before any autoplay."""
    check_deal_number(number)
    cards = _shuffle(number)
    cells: list[Card | None] = [None] * rules.cells
    if rules.game is Game.EIGHT_OFF:
        spacing = 2 if rules.cells >= 7 else 1
        cards, cells[: 4 * spacing : spacing] = cards[:-4], cards[-4:]
    columns = [cards[index::COLUMN_COUNT] for index in range(COLUMN_COUNT)]
    return Position(columns, cells, rules=rules)


def check_deal_number(number: int) -> None:
    if type(number) is not int or not 1 <= number <= LAST_DEAL:
        raise InvalidGameError(
            "invalid_deal",
            N_("A deal number is a whole number from {minimum} to {maximum}"),
            minimum=1,
            maximum=LAST_DEAL,
        )


def _shuffle(number: int) -> list[Card]:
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
