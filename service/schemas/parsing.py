"""Checks a request against its schema, and says what is wrong in the caller's language."""

import re
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, Final

from marshmallow import INCLUDE, Schema, ValidationError, fields, validate

from freecell.game.rules import OPTIONS
from freecell.notation.move_lists import LINE_ENDS
from freecell.wire import Json
from freecell.wire.games import GameRequest
from freecell.wire.limits import MAX_EARLIER, MAX_MOVES, MAX_MOVES_LINES, MAX_MOVES_TEXT
from freecell.wire.moves import read_moves
from freecell.wire.parts import read_rules
from freecell.wire.pasted import with_pasted
from freecell.words.messages import N_, excerpt
from service.http import problems
from service.http.problems import ProblemError, invalid_field
from service.http.request import charge, request

MOVES_PER_POINT: Final = 40
POSITIONS_PER_POINT: Final = 10

_GAME_FIELDS: Final = GameRequest.__annotations__.keys()
_READ_BY_THE_LIBRARY: Final = {"deal", "position", "rules", "history", "earlier", "moves", "label"}
"""The library validates these: it accepts more spellings, and the command shares its errors."""


class Parser:
    """Replaces flask-smorest's webargs parser, whose error messages are only in English."""

    DEFAULT_VALIDATION_STATUS = 422

    def use_args(self, schema: Schema, *, location: str) -> Callable[[Any], Any]:
        """A decorator that gives a view the checked fields as its first argument."""
        read = {"json": _read_body, "query": _read_query}[location]
        known = list(schema.fields)
        checker = type(schema)(exclude=_READ_BY_THE_LIBRARY & {*known}, unknown=INCLUDE)
        required = [name for name, field in schema.fields.items() if field.required]

        def decorate(view: Callable[..., Any]) -> Callable[..., Any]:
            @wraps(view)
            def checked_view(**path_parts: str) -> Any:
                return view(_load(checker, read(known), required), **path_parts)

            return checked_view

        return decorate


def _read_body(known: list[str]) -> Json:
    """As everywhere in a game's JSON, null means the same as leaving a field out."""
    if request.query_string:
        _read_query(["lang", "track"] if request.blueprint == "daily" else ["lang"])
    body = request.document
    if not isinstance(body, dict):
        raise invalid_field("body", N_("The body must be a JSON object"))
    _refuse_unknown(body, known)
    body = {name: value for name, value in body.items() if value is not None}
    if isinstance(body.get("position"), str):  # So that a pasted history has the same limits.
        opened = with_pasted(body)
        body = {name: opened[name] for name in opened.keys() & {*body, *_GAME_FIELDS}}
        _refuse_unknown(body.keys() & {"history"}, known)
    for name in ("history", "moves"):
        _check_length(body.get(name), name)
    if isinstance(earlier := body.get("earlier"), list) and len(earlier) <= MAX_EARLIER:
        charge(len(earlier) // POSITIONS_PER_POINT)
    return body


def _read_query(known: list[str]) -> Json:
    # Some `fetch` implementations add `_` to avoid a cache.
    query = {name: values for name, values in request.args.lists() if name != "_"}
    _refuse_unknown(query, known)
    for name, values in query.items():
        if len(values) > 1:
            raise invalid_field(name, N_("{field} is given more than once"))
    return {name: values[0] for name, values in query.items()}


def _check_length(moves: object, field: str) -> None:
    if isinstance(moves, str) and len(moves) > MAX_MOVES_TEXT:
        template = N_("{field} must be a text of {minimum} to {maximum} characters")
        raise invalid_field(field, template, minimum=0, maximum=MAX_MOVES_TEXT)
    if isinstance(moves, str) and sum(map(moves.count, LINE_ENDS)) > MAX_MOVES_LINES:
        template = N_("{field} must have at most {maximum} lines")
        raise invalid_field(field, template, maximum=MAX_MOVES_LINES)
    if isinstance(moves, str) and len(moves) > MOVES_PER_POINT:
        moves = read_moves(moves, field)
    if isinstance(moves, list) and len(moves) > MAX_MOVES:
        raise problems.too_many_moves(field, len(moves))
    if isinstance(moves, list):
        charge(len(moves) // MOVES_PER_POINT)


def _refuse_unknown(names: Iterable[str], known: list[str]) -> None:
    for name in names:
        if name not in known:
            raise problems.unknown_field(excerpt(name), known)


def _load(schema: Schema, sent: Json, required: list[str]) -> Any:
    if missing := [name for name in required if name not in sent]:
        raise problems.missing_field(missing[0])
    try:
        return schema.load(sent)
    except ValidationError as error:
        name = next(iter(error.messages_dict))
        if name in OPTIONS:  # A wrong rule in a query is refused as it is in a body.
            read_rules({option: _as_in_json(sent.get(option)) for option in ("game", name)})
        raise _invalid_value(name, schema.fields[name]) from None


def _as_in_json(text: str | None) -> object:
    return int(text) if text and re.fullmatch(r"-?[0-9]{1,9}", text) else text


def _invalid_value(name: str, field: fields.Field[Any]) -> ProblemError:
    """The error for an invalid value, which says what the field accepts."""
    match field, next(iter(field.validators), None):
        case fields.Enum(), _:
            choices = list(field.enum.__members__.values())
            return invalid_field(name, N_("{field} must be {choices:or}"), choices=choices)
        case _, validate.Length(min=shortest, max=longest):
            template = N_("{field} must be a text of {minimum} to {maximum} characters")
            return invalid_field(name, template, minimum=shortest, maximum=longest)
        case fields.Integer(), validate.Range(min=lowest, max=highest):
            template = N_("{field} must be a whole number, {minimum} to {maximum}")
            return invalid_field(name, template, minimum=lowest, maximum=highest)
        case _, validate.Range(min=lowest, max=highest, min_inclusive=inclusive):
            template = (
                N_("{field} must be a number of seconds, {minimum} to {maximum}")
                if inclusive
                else N_("{field} must be a number of seconds, above {minimum} and up to {maximum}")
            )
            return invalid_field(name, template, minimum=lowest, maximum=highest)
        case _:
            return invalid_field(
                name, N_("{field} must be {choices:or}"), choices=["true", "false"]
            )
