"""The ways to spell a card: `10♦`, `td`, `♦10`, `10б`, `ten of diamonds`, `🃊`."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from freecell.game.cards import ACE, KING, Card, Suit
from freecell.notation import bad_boards
from freecell.notation.decoding import clean_text

EMOJI_STYLE: Final = "\ufe0f"
"""The invisible variation selector that makes ♦ show as an emoji."""

# Cyrillic т is the ace (туз), and Latin t is the ten. Other letters that look alike in the two
# scripts mean the same rank.
_RANK_LETTERS: Final = {
    **dict.fromkeys("aат", 1),
    "t": 10,
    **dict.fromkeys("jвb", 11),
    **dict.fromkeys("qд", 12),
    **dict.fromkeys("kк", 13),
}
_RANK_WORDS: Final = {
    word: rank
    for words in (
        "ace two three four five six seven eight nine ten jack queen king",
        "туз двойка тройка четверка пятерка шестерка семерка восьмерка девятка десятка валет дама"
        " король",
    )
    for rank, word in enumerate(words.split(), start=1)
}
_RANK_NUMBERS: Final = {
    **{f"{rank:0{width}}": rank for rank in range(ACE, KING + 1) for width in (1, 2)},
    "14": ACE,
    "0": 10,
}
_RANKS: Final = _RANK_LETTERS | _RANK_WORDS | _RANK_NUMBERS
_NUMBERS_FOR_NAMED_RANKS: Final = frozenset({"0", "1", "01", "11", "12", "13", "14"})

# A suit's name is looked up by its first letter. Cyrillic с and н look like C and H.
_SUITS: Final = {
    **dict.fromkeys("c♣♧ткс", Suit.CLUBS),
    **dict.fromkeys("d♦♢◆◊б", Suit.DIAMONDS),
    **dict.fromkeys("h♥♡❤чн", Suit.HEARTS),
    **dict.fromkeys("s♠♤п", Suit.SPADES),
}
_GLYPHS: Final = {
    # Unicode has a knight between the jack and the queen.
    chr(block + rank + (rank > 11)): Card.of(rank, Suit(suit))
    for block, suit in zip(range(0x1F0A0, 0x1F0E0, 16), "SHDC", strict=True)
    for rank in range(ACE, KING + 1)
}

# Regular expressions, for use with re.IGNORECASE.
SHORT_RANK: Final = f"(?:1[0-4]|0?[1-9]|0|[{''.join(_RANK_LETTERS)}])"
SHORT_SUIT: Final = f"[{''.join(_SUITS)}]{EMOJI_STYLE}?"
RANK: Final = f"(?:{'|'.join(_RANK_WORDS)}|{SHORT_RANK})"
SUIT: Final = (
    f"(?:(?:club|diamond|heart|spade)s?|(?:пик|черв|буб|треф|крест)[а-я]{{0,6}}|{SHORT_SUIT})"
)
GLYPH: Final = f"[\U0001f0a1-\U0001f0de]{EMOJI_STYLE}?"
CARD: Final = (
    f"(?:(?P<rank>{RANK})[ _-]?(?:of[ _-]?)?(?P<suit>{SUIT})"
    f"|(?P<suit_first>{SUIT})[ _-]?(?P<rank_last>{RANK}))"
)


class SpelledCard(NamedTuple):
    """A card, how it was written, and where: a line number or a JSON field."""

    card: Card
    text: str
    rank_text: str
    where: int | str


def read_spelled(text: str, where: int | str) -> SpelledCard:
    """Parse one card, or raise `UnreadableError`."""
    spelled = find_card(text, where) or find_card(clean_text(text).strip(), where)
    if not spelled:
        raise bad_boards.unknown_card(text, where)
    return spelled


def find_card(text: str, where: int | str) -> SpelledCard | None:
    """Parse one card, or return None if `text` is not a card."""
    if card := _GLYPHS.get(text.removesuffix(EMOJI_STYLE)):
        return SpelledCard(card, text, "", where)
    found = re.fullmatch(CARD, text, re.IGNORECASE)
    if not found:
        return None
    rank_text = (found["rank"] or found["rank_last"]).lower()
    rank, suit = _RANKS.get(rank_text), _SUITS.get((found["suit"] or text)[0].lower())
    return SpelledCard(Card.of(rank, suit), text, rank_text, where) if rank and suit else None


def find_rank(text: str) -> int | None:
    """Parse a rank with no suit, as on a foundation. Here "0" is an empty pile, not a ten."""
    return 0 if text == "0" else _RANKS.get(text.lower())


def find_suit(text: str) -> Suit | None:
    return _SUITS.get(text[0].lower()) if re.fullmatch(SUIT, text, re.IGNORECASE) else None


def check_ranks_start_at_one(cards: Sequence[SpelledCard]) -> None:
    """Refuse numbered ranks that run from 0 to 12.

    A queen cannot be in play once its king is home. So if there is a 12 but no 13, the 12 is the
    king.
    """
    ranks = {spelled.rank_text for spelled in cards}
    if "12" in ranks and "13" not in ranks and all(map(str.isdigit, ranks)):
        raise bad_boards.ranks_from_zero()


def check_numbered_ranks(cards: Sequence[SpelledCard]) -> None:
    """Refuse a card such as 1H or 12S if another card of its rank is spelled AH or QS.

    Some programs number every rank, but a mixture of the two styles means a typo.
    """
    check_ranks_start_at_one(cards)
    spelled_normally = {
        spelled.card.rank for spelled in cards if spelled.rank_text not in _NUMBERS_FOR_NAMED_RANKS
    }
    for card, text, rank_text, where in cards:
        if rank_text in _NUMBERS_FOR_NAMED_RANKS and card.rank in spelled_normally:
            raise bad_boards.unknown_card(text, where)
