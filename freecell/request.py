"""Reads the JSON that describes a game. Any value gives a result or a `FreeCellError`."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Final, NamedTuple

from freecell.deals import deal
from freecell.errors import FreeCellError, UnreadableError
from freecell.history import AutoMoves, History, replay
from freecell.messages import N_
from freecell.moves import CELLS, COLUMNS, Foundation, Move, Place
from freecell.notation import Layout, Reading, read_board
from freecell.notation.document import read_document, read_json_card, read_json_suit
from freecell.notation.fields import invalid, read_choice, read_list, read_object, require
from freecell.notation.standard import split_moves
from freecell.position import Position
from freecell.rules import CLASSIC, Rules

_RULES: Final = ("game", "cells", "take_back", "autoplay")


class GameState(NamedTuple):
    """`position` is `start` after `history` and any autoplay in it."""

    start: Position
    history: History
    position: Position
    foundations_inferred: bool


class _PlaceType(StrEnum):
    COLUMN = "column"
    CELL = "cell"
    FOUNDATION = "foundation"


def read_game(body: object) -> GameState:
    """Read `deal` or `position`, `layout`, `rules`, `history` and `auto_moves`; ignore the rest."""
    fields = read_object(body, "body")
    rules = read_rules(fields.get("rules"))
    auto_moves = read_auto_moves(fields.get("auto_moves"))
    start, inferred = _read_start(fields, rules)
    moves = read_moves(fields.get("history"), "history")
    # Before the first move nothing has happened, so the autoplay is still due.
    history = replay(start, moves, auto_moves) if moves else History(start, (), start, 0)
    return GameState(start, history, history.position, inferred)


def read_rules(value: object) -> Rules:
    if value is None:
        return CLASSIC
    # `Rules` checks each option, and has no use for what a container holds.
    options: dict[str, Any] = {
        name: option if isinstance(option, str | int) else ""
        for name, option in read_object(value, "rules", _RULES).items()
    }
    return Rules(**options)


def read_position(value: object, rules: Rules = CLASSIC, layout: object = None) -> Reading:
    """Read a position object, or pasted text."""
    order = None if layout is None else read_choice(Layout, layout, "layout")
    if isinstance(value, str):
        return read_board(value, rules, layout=order)
    if not isinstance(value, Mapping):
        raise invalid("position", N_("{field} must be an object or a text"))
    return read_document(value, rules)


def read_auto_moves(value: object) -> AutoMoves:
    return AutoMoves.OMITTED if value is None else read_choice(AutoMoves, value, "auto_moves")


def read_moves(value: object, field: str = "moves") -> list[Move | str]:
    """The entries of a notation string or a list of move objects, ready for `replay`."""
    if value is None:
        return []
    if isinstance(value, str):
        return list(split_moves(value))
    if not isinstance(value, list | tuple):
        raise invalid(field, N_("{field} must be a list of moves or a text in standard notation"))
    moves: list[Move | str] = []
    try:
        for index, entry in enumerate(value):
            moves.append(entry if isinstance(entry, str) else _move(entry, f"{field}[{index}]"))
    except FreeCellError as error:
        error.at_move(len(moves))
        raise
    return moves


def _read_start(fields: Mapping[str, Any], rules: Rules) -> Reading:
    if ("deal" in fields) == ("position" in fields):
        raise UnreadableError("deal_or_position", N_("Send exactly one of deal and position"))
    if "deal" in fields:
        return Reading(deal(fields["deal"], rules))
    return read_position(fields["position"], rules, fields.get("layout"))


def _move(value: object, field: str) -> Move:
    move = read_object(value, field)
    cards = read_list(require(move, "cards", field), f"{field}.cards")
    if not 1 <= len(cards) <= 13:
        raise invalid(f"{field}.cards", N_("{field} must hold from 1 to 13 cards"))
    return Move(
        tuple(read_json_card(card, f"{field}.cards[{index}]") for index, card in enumerate(cards)),
        _place(require(move, "from", field), f"{field}.from"),
        _place(require(move, "to", field), f"{field}.to"),
    )


def _place(value: object, field: str) -> Place:
    place = read_object(value, field, ("type", "index", "suit"))
    kind = read_choice(_PlaceType, place.get("type"), f"{field}.type")
    if kind is _PlaceType.FOUNDATION:
        return Foundation(read_json_suit(require(place, "suit", field), f"{field}.suit"))
    places = COLUMNS if kind is _PlaceType.COLUMN else CELLS
    index = require(place, "index", field)
    if type(index) is not int or not 0 <= index < len(places):
        raise invalid(
            f"{field}.index",
            N_("{field} must be a whole number from {minimum} to {maximum}"),
            minimum=0,
            maximum=len(places) - 1,
        )
    return places[index]
