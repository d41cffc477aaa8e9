"""Reads a position from parsed JSON."""

from typing import Any

from freecell.cards import SUITS, Card, Suit
from freecell.notation.fields import read_choice, read_list, read_object, require
from freecell.notation.piles import Reading
from freecell.notation.spelling import read_card
from freecell.position import Position
from freecell.rules import Rules


def read_document(value: object, rules: Rules) -> Reading:
    document = read_object(value, "position", ("columns", "cells", "foundations"))
    columns = [
        [read_json_card(card, "position.columns") for card in read_list(pile, "position.columns")]
        for pile in read_list(require(document, "columns", "position"), "position.columns")
    ]
    cells = [
        None if card is None else read_json_card(card, "position.cells")
        for card in read_list(document.get("cells", []), "position.cells")
    ]
    home: Any = read_object(document.get("foundations", {}), "position.foundations", SUITS)
    return Reading(Position(columns, cells, [home.get(suit, 0) for suit in SUITS], rules))


def read_json_card(value: object, field: str) -> Card:
    return read_card(value if isinstance(value, str) else field)


def read_json_suit(value: object, field: str) -> Suit:
    return read_choice(Suit, value, field)
