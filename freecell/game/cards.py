"""The 52 cards."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import Final

from freecell.game.errors import UnreadableError
from freecell.words.messages import N_, Message, Noun

RANK_LETTERS: Final = "A23456789TJQK"
ACE: Final = 1
KING: Final = 13

_NAMED_RANKS: Final = {
    1: N_("the ace of {suit}"),
    11: N_("the jack of {suit}"),
    12: N_("the queen of {suit}"),
    13: N_("the king of {suit}"),
}


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def sign(self) -> str:
        """The suit's symbol, such as ♦."""
        return "♣♦♥♠"[SUITS.index(self)]


SUITS: Final = tuple(Suit)


class Card(str, Noun):
    """A card, which is also its own two-letter code: `Card("TD") == "TD"`.

    Each card is a single shared object, so cards compare quickly. Being a `str`, a card needs no
    conversion for JSON.
    """

    __slots__ = ("is_red", "number", "rank", "suit", "suit_index")

    number: int  # The card's index in `DECK`.
    rank: int
    suit: Suit
    suit_index: int
    is_red: bool

    def __new__(cls, code: str) -> Card:  # noqa: PYI034
        try:
            return _BY_CODE[code]
        except (KeyError, TypeError):
            raise UnreadableError(
                "unknown_card", N_("{text} is not a card"), text=str(code)
            ) from None

    @staticmethod
    def of(rank: int, suit: Suit) -> Card:
        """The card of this suit and rank, from 1 for the ace to 13 for the king."""
        if not ACE <= rank <= KING:
            raise ValueError(f"A rank is from {ACE} to {KING}, not {rank}")
        return Card(RANK_LETTERS[rank - 1] + suit)

    def __words__(self, *, declined: bool) -> Message | str:
        if declined and self.rank in _NAMED_RANKS:
            return Message(_NAMED_RANKS[self.rank], {"suit": self.suit.sign})
        return ("10" if self.rank == 10 else self[0]) + self.suit.sign

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


def _make_card(number: int) -> Card:
    rank_index, suit_index = divmod(number, len(SUITS))
    card = str.__new__(Card, RANK_LETTERS[rank_index] + SUITS[suit_index])
    card.number = number
    card.rank = rank_index + 1
    card.suit = SUITS[suit_index]
    card.suit_index = suit_index
    card.is_red = card.suit in (Suit.DIAMONDS, Suit.HEARTS)
    return card


DECK: Final = tuple(_make_card(number) for number in range(52))
"""AC AD AH AS 2C … KS: the order of the deck before a numbered deal shuffles it."""


def cards_of(codes: Iterable[str]) -> list[Card]:
    """Convert codes to cards. For speed, values that are already cards skip the constructor."""
    return [code if type(code) is Card else Card(code) for code in codes]


_BY_CODE: Final[dict[str, Card]] = {card: card for card in DECK}
