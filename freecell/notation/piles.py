"""From piles of cards, as they were read, to a position."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Final, NamedTuple

from freecell.game.cards import ACE, DECK, SUITS, Card
from freecell.game.position import Position
from freecell.notation import bad_boards
from freecell.notation.caveats import Caveat, caveat
from freecell.notation.spelling import Spelled, check_numbered_ranks

_OTHER_MEANING_OF: Final = {"t": ACE, "т": 10}


class Layout(StrEnum):
    """What a line of a board's text is."""

    COLUMNS = "columns"  # A line is a column, its playable card last.
    ROWS = "rows"  # A line runs across the columns, as on a screen.


class _Read(NamedTuple):
    position: Position
    foundations_inferred: bool = False


class Reading(_Read):
    """It unpacks as the two fields above; `warnings` stands beside them."""

    warnings: tuple[Caveat, ...] = ()

    def warned(self, *codes: str) -> "Reading":
        self.warnings = tuple(
            map(caveat, dict.fromkeys([*(it.code for it in self.warnings), *codes]))
        )
        return self


def foundations_from(cards: Iterable[Card]) -> list[int]:
    """The four ranks, from each suit's top card or whole pile."""
    piles: list[list[Card]] = [[] for _ in SUITS]
    for card in cards:
        piles[card.suit_index].append(card)
    for pile in piles:
        if len(pile) > 1 and sorted(card.rank for card in pile) != list(range(1, len(pile) + 1)):
            raise bad_boards.unclear_foundation(pile[:13])
    return [max((card.rank for card in pile), default=0) for pile in piles]


class DeckCount:
    """The cards in play, counted against a whole deck before their places are known."""

    def __init__(self, cards: Sequence[Spelled], foundations: Sequence[int] | None) -> None:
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
        """As given; or else the missing cards, if they are the lowest of each suit."""
        if self._given is not None:
            return self._given
        if self.duplicates or not (ranks := self._implied()):
            return [0] * len(SUITS)
        if self.missing and not may_infer:
            raise bad_boards.foundations_needed(self.missing)
        return ranks

    def check(self) -> None:
        """Name what a deck lacks or repeats, for a text too damaged to find its columns."""
        if self.duplicates:
            places = [where for card, _, _, where in self._cards if card == self.duplicates[0]]
            lines = [place for place in places if isinstance(place, int)]
            if len(lines) > 1:
                raise bad_boards.repeated_in_lines(self.duplicates, lines, self.missing)
        elif self.missing and (self._given is not None or not self._implied()):
            raise bad_boards.missing_cards(self.missing)

    def _implied(self) -> list[int] | None:
        ranks = [sum(card.suit is suit for card in self.missing) for suit in SUITS]
        lowest = all(card.rank <= ranks[card.suit_index] for card in self.missing)
        return ranks if lowest and self._cards else None

    def _check_letter_t(self) -> None:
        for card, _, letter, _ in self._cards:
            if letter in _OTHER_MEANING_OF and card in self.duplicates:
                meant = Card.of(_OTHER_MEANING_OF[letter], card.suit)
                if meant in self.missing:
                    raise bad_boards.ace_or_ten(letter, card, meant)
