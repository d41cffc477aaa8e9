"""The JSON for the parts of requests and answers: rules, positions, places and moves.

Our own JSON is read here. Only a text or another spelling is passed on to `freecell.notation`.
"""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Final, Literal, NewType, TypeAlias, TypedDict

from freecell.game.cards import DECK, KING, SUITS, Card, Suit
from freecell.game.fields import (
    invalid,
    read_choice,
    read_list,
    read_object,
    require,
    whole_number_template,
)
from freecell.game.moves import CELLS, COLUMNS, Column, Foundation, Move, Place
from freecell.game.options import MAX_CELLS, MAX_COLUMNS
from freecell.game.position import Position
from freecell.game.rules import CLASSIC, OPTIONS, Rules
from freecell.notation import Layout, Reading
from freecell.notation.board import read_board_text
from freecell.notation.document import read_document, read_json_card, read_json_suit
from freecell.wire import Json, Length
from freecell.words.messages import N_

_CARDS: Final[Mapping[str, Card]] = {card: card for card in DECK}
_EMPTY_FOUNDATIONS: Final = dict.fromkeys(SUITS, 0)

RulesToUse = NewType("RulesToUse", Rules)
"""The type of `rules` in a request, where any option may be left out."""


def read_rules(value: object) -> Rules:
    """Read the `rules` field of a request. Left out or empty, it means classic FreeCell."""
    if not value and isinstance(value, dict | None):
        return CLASSIC
    options: Json = {
        name: _int_if_whole(option) for name, option in read_object(value, "rules", OPTIONS).items()
    }
    return Rules(**options)


def _int_if_whole(option: object) -> object:
    if isinstance(option, float) and option.is_integer():  # In JSON, 4.0 is the number 4.
        return int(option)
    return option


Rank: TypeAlias = Annotated[int, range(KING + 1)]


class FoundationsJson(TypedDict):
    C: Rank
    H: Rank
    S: Rank
    # D must come last: the code that openapi-python-client generates reads it into a variable `d`,
    # which overwrites the dict that it is reading from.
    D: Rank


class PositionJson(TypedDict):
    columns: Annotated[
        list[list[Card]], "As many as `rules.columns`. The last card of each is the playable one"
    ]
    cells: list[Card | None]
    foundations: Annotated[FoundationsJson, "The rank on top of each; 0 if it is empty"]


def position_json(position: Position) -> PositionJson:
    clubs, diamonds, hearts, spades = position.foundations
    return {
        "columns": list(map(list, position.columns)),
        "cells": list(position.cells),
        "foundations": {"C": clubs, "D": diamonds, "H": hearts, "S": spades},
    }


def read_position(value: object, rules: Rules = CLASSIC, layout: object = None) -> Reading:
    """Read a position object, or a board as text."""
    order = None if layout is None else read_choice(Layout, layout, "layout")
    if isinstance(value, str):
        return read_board_text(value, rules, layout=order)
    if not isinstance(value, Mapping):
        raise invalid("position", N_("{field} must be an object or a text"))
    position = _read_own_position(value, rules)
    return Reading(position) if position else read_document(value, rules)


def _read_own_position(fields: Mapping[str, Any], rules: Rules) -> Position | None:
    """Read a `PositionJson` strictly and fast. None if it has another field, type or spelling.

    Before any card has moved, `cells` and `foundations` may be left out.
    """
    columns, cells = fields.get("columns"), fields.get("cells", [])
    home = fields.get("foundations", _EMPTY_FOUNDATIONS)
    if not (
        fields.keys() <= PositionJson.__required_keys__
        and type(columns) is list
        and len(columns) <= MAX_COLUMNS
        and all(type(pile) is list and len(pile) <= len(DECK) for pile in (*columns, cells))
        and ("foundations" in fields or sum(map(len, columns)) == len(DECK))
        and type(home) is dict
        and home.keys() == _EMPTY_FOUNDATIONS.keys()
        and all(type(rank) is int and 0 <= rank <= KING for rank in home.values())
    ):
        return None
    try:
        cards = [[_CARDS[code] for code in column] for column in columns]
        held = [None if code is None else _CARDS[code] for code in cells]
    except (KeyError, TypeError):
        return None
    return Position(cards, held, [home[suit] for suit in SUITS], rules)


class ColumnPlaceJson(TypedDict):
    type: Literal["column"]
    index: Annotated[int, range(MAX_COLUMNS)]


class CellPlaceJson(TypedDict):
    type: Literal["cell"]
    index: Annotated[int, range(MAX_CELLS)]


class FoundationPlaceJson(TypedDict):
    type: Literal["foundation"]
    suit: Suit


PlaceJson: TypeAlias = ColumnPlaceJson | CellPlaceJson | FoundationPlaceJson
_PlaceType = StrEnum("_PlaceType", ["column", "cell", "foundation"])


def place_json(place: Place) -> PlaceJson:
    if isinstance(place, Foundation):
        return {"type": "foundation", "suit": place.suit}
    if isinstance(place, Column):
        return {"type": "column", "index": place.index}
    return {"type": "cell", "index": place.index}


def read_place(value: object, field: str) -> Place:
    place = read_object(value, field, ("type", "index", "suit"))
    kind = read_choice(_PlaceType, place.get("type"), f"{field}.type")
    if kind == "foundation":
        suit = require(place, "suit", field)
        return Foundation(
            Suit(str(suit)) if suit in SUITS else read_json_suit(suit, f"{field}.suit")
        )
    places = COLUMNS if kind == "column" else CELLS
    index = require(place, "index", field)
    if type(index) is not int or not 0 <= index < len(places):
        template = N_("{field} must be a whole number from {minimum} to {maximum}")
        template = whole_number_template(index, range(len(places)), template)
        raise invalid(f"{field}.index", template, minimum=0, maximum=len(places) - 1)
    return places[index]


Run: TypeAlias = Annotated[list[Card], "In a run, the highest card is first", Length(1, KING)]
MoveToPlayJson = TypedDict("MoveToPlayJson", {"cards": Run, "from": PlaceJson, "to": PlaceJson})


def move_to_play_json(move: Move) -> MoveToPlayJson:
    cards, source, target = move
    return {"cards": list(cards), "from": place_json(source), "to": place_json(target)}


def read_move(value: object, field: str) -> Move:
    """Read a move object. Extra fields are ignored, so a move from an answer can be sent back."""
    move = read_object(value, field)
    cards = read_list(require(move, "cards", field), f"{field}.cards")
    if not 1 <= len(cards) <= KING:
        raise invalid(f"{field}.cards", N_("{field} must hold from 1 to 13 cards"))
    return Move(
        tuple(_read_card(card, f"{field}.cards[{index}]") for index, card in enumerate(cards)),
        read_place(require(move, "from", field), f"{field}.from"),
        read_place(require(move, "to", field), f"{field}.to"),
    )


def _read_card(value: object, field: str) -> Card:
    return (isinstance(value, str) and _CARDS.get(value)) or read_json_card(value, field)
