"""Serializes answers: `encode` for a caller, and `pack` and `unpack` for the job store.

`unpack` also reads the answers that the first release stored ("format 1"), and fills in the fields
that have been added since.
"""

import json
from collections.abc import Callable
from typing import Final

import orjson

from freecell.coach import LaterMove, Reason, ReasonCode
from freecell.coach.phrases import move_message, reason_message, undo_message
from freecell.game.cards import Card, cards_of
from freecell.game.moves import Place
from freecell.game.position import Position
from freecell.game.rules import Rules, shown_options
from freecell.wire import Answer, Json
from freecell.wire.deals import deal_id
from freecell.wire.parts import place_json, position_json, read_move, read_position, read_rules
from freecell.wire.tracks import MAIN_TRACK
from freecell.words.language import say
from freecell.words.messages import Message

_OPTIONS: Final = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_APPEND_NEWLINE
_ADDED_SINCE_FORMAT_1: Final[dict[str, Json]] = {
    "available": {"summary": None},
    "cells_needed": {"score": None},
    "foundations_inferred": {"warnings": []},
}
"""Defaults for the fields that format 1 lacks. Each key is a field that identifies the answer."""


def encode(answer: Answer, lang: str = "en", say: Callable[[Message, str], str] = say) -> bytes:
    """The JSON to send to a caller, with each `Message` translated into `lang` by `say`."""
    return _dump(answer, lambda message: say(message, lang))


def pack(answer: Answer) -> bytes:
    """The JSON to store for a finished job.

    Messages are stored untranslated, because the caller who fetches the job chooses the language.
    """
    return _dump(answer, _pack_message)


def unpack(packed: bytes) -> Json:
    """Read what `pack` wrote, with its `Message` objects restored, ready for `encode`."""
    answer: Json = json.loads(packed, object_hook=_unpack_object)
    return answer


def _dump(answer: Answer, write_message: Callable[[Message], object]) -> bytes:
    def write(value: object) -> object:
        if isinstance(value, Message):
            return write_message(value)
        if isinstance(value, Position):
            return position_json(value)
        if isinstance(value, Rules):
            return shown_options(value)
        if isinstance(value, Place):
            return place_json(value)
        raise TypeError(f"{type(value)} has no JSON")

    return orjson.dumps(answer, write, _OPTIONS)


def _pack_message(message: Message) -> Json:
    params = message.params.items()
    packed = {name: _pack_value(value) for name, value in params if value is not None}
    return {"$say": message.template, **packed}


def _pack_value(value: object) -> object:
    """Tag a message's cards and runs, which JSON would turn into plain strings and lists."""
    if isinstance(value, list):
        return list(map(_pack_value, value))
    if isinstance(value, Card):
        return {"$card": value}
    return {"$run": value} if type(value) is tuple else value


def _unpack_object(fields: Json) -> object:
    """Restore one JSON object: a tagged value, or a part of an answer that may be of format 1."""
    if "$say" in fields:
        return Message(fields.pop("$say"), fields)
    if "$card" in fields:
        return Card(fields["$card"])
    if "$run" in fields:
        return tuple(cards_of(fields["$run"]))
    if ("reason" in fields or "proved" in fields) and "text" not in fields:
        return fields | _missing_from_format_1(fields)
    for marker, defaults in _ADDED_SINCE_FORMAT_1.items():
        if marker in fields:
            fields = defaults | fields
    if "next_at" in fields and "id" not in fields:  # A day from before there were tracks.
        position = read_position(fields["position"], read_rules(fields["rules"])).position
        fields |= {"track": MAIN_TRACK, "id": deal_id(position)}
    if "notation" in fields and "moves" in fields:
        fields.setdefault("shortest", False)
    return fields


def _missing_from_format_1(part: Json) -> Json:
    """The fields to add to a move or an undo of format 1, which stored no messages."""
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
