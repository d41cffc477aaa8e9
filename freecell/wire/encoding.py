"""Serializes answers: `encode` for a caller, and `pack` and `unpack` for the job store."""

import json
from collections.abc import Callable
from typing import Final

import orjson

from freecell.game.cards import Card, cards_of
from freecell.game.moves import Place
from freecell.game.position import Position
from freecell.game.rules import Rules, all_options
from freecell.wire import Answer, Json
from freecell.wire.parts import place_json, position_json
from freecell.words.language import say
from freecell.words.messages import Message

_OPTIONS: Final = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_APPEND_NEWLINE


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
            return all_options(value)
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
    """Restore a value that `pack` tagged."""
    if "$say" in fields:
        return Message(fields.pop("$say"), fields)
    if "$card" in fields:
        return Card(fields["$card"])
    if "$run" in fields:
        return tuple(cards_of(fields["$run"]))
    return fields
