"""Checks that the cards of a board make one deck, and works out its foundations.

It also has the types that the text reader and the JSON reader share.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Final, NamedTuple

from freecell.game.cards import ACE, DECK, SUITS, Card
from freecell.game.position import Position
from freecell.notation import bad_boards
from freecell.notation.input_warnings import Caveat
from freecell.notation.spelling import SpelledCard, check_numbered_ranks

_OTHER_RANK_OF_LETTER: Final = {"t": ACE, "т": 10}  # What the look-alike letter would mean.


class Layout(StrEnum):
    """Whether each line of a board's text is a column or a row."""

    COLUMNS = "columns"  # A line is a column, its playable card last.
    ROWS = "rows"  # A line runs across the columns, as on a screen.


class Reading(NamedTuple):
    """A position that was read from a board. Only a pasted `history` can give `warnings`."""

    position: Position
    foundations_inferred: bool = False
    warnings: tuple[Caveat, ...] = ()


def foundations_from(cards: Iterable[Card]) -> list[int]:
    """The ranks of the four foundations, from each suit's top card or whole pile."""
    piles: list[list[Card]] = [[] for _ in SUITS]
    for card in cards:
        piles[card.suit_index].append(card)
    for pile in piles:
        if len(pile) > 1 and sorted(card.rank for card in pile) != list(range(1, len(pile) + 1)):
            raise bad_boards.unclear_foundation(pile[:13])
    return [max((card.rank for card in pile), default=0) for pile in piles]


class DeckCount:
    """Counts a board's cards against a whole deck. It does not need to know their columns."""

    def __init__(self, cards: Sequence[SpelledCard], foundations: Sequence[int] | None) -> None:
        check_numbered_ranks(cards)
        self._cards = cards
        self._given = foundations
        counts = Counter(spelled.card for spelled in cards)
        if foundations:
            counts.update(card for card in DECK if card.rank <= foundations[card.suit_index])
        self.missing = [card for card in DECK if card not in counts]
        self.duplicates = [card for card in DECK if counts[card] > 1]
        self._check_letter_t()

    def foundations(self, *, may_infer: bool) -> Sequence[int]:
        """The foundations that the board gives, or else those that the missing cards imply."""
        if self._given is not None:
            return self._given
        if self.duplicates or not (ranks := self.implied()):
            return [0] * len(SUITS)
        if self.missing and not may_infer:
            raise bad_boards.foundations_needed(self.missing)
        return ranks

    def check(self) -> None:
        """Raise an error for repeated or missing cards, with the lines of a text."""
        if self.duplicates:
            lines = [where for card, _, _, where in self._cards if card == self.duplicates[0]]
            raise bad_boards.duplicate_in_lines(self.duplicates, lines, self.missing)
        if self.missing and not self.implied():
            raise bad_boards.missing_cards(self.missing)

    def implied(self) -> list[int] | None:
        """The foundations, if none are given and the missing cards are the lowest of each suit."""
        ranks = [sum(card.suit is suit for card in self.missing) for suit in SUITS]
        lowest = all(card.rank <= ranks[card.suit_index] for card in self.missing)
        return ranks if lowest and self._cards and self._given is None else None

    def _check_letter_t(self) -> None:
        """Refuse a board that uses one letter for both the ace (Cyrillic Т) and the ten (T)."""
        for card, _, letter, _ in self._cards:
            if letter in _OTHER_RANK_OF_LETTER and card in self.duplicates:
                meant = Card.of(_OTHER_RANK_OF_LETTER[letter], card.suit)
                if meant in self.missing:
                    raise bad_boards.ace_or_ten(letter, card, meant)
