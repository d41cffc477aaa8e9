"""Answers as bytes: in a language for a caller, or with none for a store."""

import json
from collections.abc import Callable
from typing import Any, Final

import orjson

from freecell.coach import LaterMove, Reason, ReasonCode
from freecell.coach.phrases import move_message, reason_message, undo_message
from freecell.game.cards import Card, cards_of
from freecell.game.moves import Place
from freecell.game.position import Position
from freecell.game.rules import Rules, options_of
from freecell.wire import Answer, Json
from freecell.wire.parts import place_json, position_json, read_move
from freecell.words.language import say
from freecell.words.messages import Message

_OPTIONS: Final = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_APPEND_NEWLINE
_LATER_FIELDS: Final[dict[str, Json]] = {
    "available": {"summary": None},
    "cells_needed": {"score": None},
    "foundations_inferred": {"warnings": []},
}
"""What an answer of format 1 lacks, by a field that it has."""


def encode(answer: Answer, lang: str = "en", say: Callable[[Message, str], str] = say) -> bytes:
    return _dump(answer, lambda message: say(message, lang))


def pack(answer: Answer) -> bytes:
    """Its sentences stay templates, as the caller who fetches it chooses the language."""
    return _dump(answer, lambda it: {"$say": it.template, **_map(_pack_value, it.params)})


def unpack(packed: bytes) -> Json:
    answer: Json = json.loads(packed, object_hook=_unpack_object)
    return answer


def _dump(answer: Answer, write_sentence: Callable[[Message], object]) -> bytes:
    def write(value: object) -> object:
        if isinstance(value, Message):
            return write_sentence(value)
        if isinstance(value, Position):
            return position_json(value)
        if isinstance(value, Rules):
            return options_of(value)
        if isinstance(value, Place):
            return place_json(value)
        raise TypeError(f"{type(value)} has no JSON")

    return orjson.dumps(answer, write, _OPTIONS)


def _map(function: Callable[[Any], object], values: Answer) -> Json:
    return {name: function(value) for name, value in values.items() if value is not None}


def _pack_value(value: object) -> object:
    if isinstance(value, list):
        return list(map(_pack_value, value))
    if isinstance(value, Card):
        return {"$card": value}
    return {"$run": value} if type(value) is tuple else value


def _unpack_object(fields: Json) -> object:
    if "$say" in fields:
        return Message(fields.pop("$say"), fields)
    if "$card" in fields:
        return Card(fields["$card"])
    if "$run" in fields:
        return tuple(cards_of(fields["$run"]))
    if ("reason" in fields or "proved" in fields) and "text" not in fields:
        return fields | _sentences_of_format_1(fields)
    for known, later in _LATER_FIELDS.items():
        if known in fields:
            fields = later | fields
    if "notation" in fields and "moves" in fields:
        fields.setdefault("shortest", False)
    return fields


def _sentences_of_format_1(part: Json) -> Json:
    """That format kept a move or an undo without them."""
    if "proved" in part:
        return {"text": undo_message(part["count"], proved=part["proved"]), "rescue": None}
    onto, card, later = part["onto"], part["reason_card"], part["later_move"]
    if later:
        onto_later = later["onto"] and Card(later["onto"])
        later = LaterMove(read_move(later, ""), onto_later, later["moves_ahead"])
    reason = part["reason"] and Reason(ReasonCode(part["reason"]), card and Card(card), later)
    return {
        "text": move_message(read_move(part, ""), onto and Card(onto)),
        "reason_text": reason and reason_message(reason),
        "goal": None,
        "goal_text": None,
    }
