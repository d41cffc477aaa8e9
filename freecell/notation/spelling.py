"""The ways to spell a card."""

from freecell.cards import Card


def read_card(text: str) -> Card:
    return Card(text.strip().upper().replace("10", "T"))
