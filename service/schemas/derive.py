"""Builds a marshmallow schema from a type in `freecell.wire`."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime
from enum import StrEnum
from functools import cache, partial
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Final,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from marshmallow import EXCLUDE, Schema, fields, validate

from freecell import Card, Position, Rules
from freecell.game.rules import CLASSIC, OPTIONS, depends_on_game
from freecell.wire import Default, Length, Seconds
from freecell.wire.games import DealNumber, GameRequest
from freecell.wire.parts import PositionJson, RulesToUse
from freecell.wire.questions import Question
from freecell.words.messages import Message
from service.schemas.fields import Either, JsonBoolean, JsonNumber

_WRITTEN_AS: Final[Mapping[Any, Any]] = {Position: PositionJson, Message: str, DealNumber: int}
_IN_A_BODY: Final[Mapping[Any, Any]] = {
    bool: JsonBoolean,
    float: JsonNumber,
    int: partial(fields.Integer, strict=True),
}
_SCALARS: Final = {
    bool: fields.Boolean,
    int: fields.Integer,
    float: fields.Float,
    str: fields.String,
    date: fields.Date,
    datetime: fields.DateTime,
}
# Only these objects refuse unknown fields. Answers may gain fields, and can be sent back whole.
_CLOSED: Final = ("Position", "Foundations", "Place", "RulesToUse")


def request_schema(name: str, *kinds: Any, in_query: bool = False) -> type[Schema]:
    declared = {key: field for kind in kinds for key, field in _fields_of(kind, in_query)}
    return Schema.from_dict({**declared}, name=name)


@cache
def schema_of(kind: Any) -> type[Schema]:
    name = kind.__name__.removesuffix("Json")
    declared: dict[str, Any] = dict(_fields_of(kind, in_query=False))
    if not name.endswith(_CLOSED):
        declared["Meta"] = type("Meta", (), {"unknown": EXCLUDE, "register": False})
    return type(name, (Schema,), declared | {"__doc__": kind.__doc__})


def _fields_of(kind: Any, in_query: bool) -> Iterator[tuple[str, fields.Field[Any]]]:
    if kind in (Rules, RulesToUse):
        for name, hint in OPTIONS.items():
            field = _field(hint, in_query, required=kind is Rules)
            stated = kind is RulesToUse and not depends_on_game(name)
            yield name, _with_default(field, getattr(CLASSIC, name)) if stated else field
    elif issubclass(kind, Question):
        yield from _fields_of(GameRequest, in_query)
        for option in kind.options():
            yield option.name, _field(Annotated[option.type, Default(option.default)], in_query)
    else:
        for name, hint in get_type_hints(kind, include_extras=True).items():
            yield name, _field(hint, in_query, required=name in kind.__required_keys__)


def _field(hint: Any, in_query: bool = False, required: bool = False) -> fields.Field[Any]:
    if get_origin(hint) is NotRequired:
        [hint] = get_args(hint)
    hint, *annotations = get_args(hint) if get_origin(hint) is Annotated else [hint]
    forms = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    inner = [_bare_field(form, in_query) for form in forms if form is not NoneType]
    field = inner[0] if len(inner) == 1 else Either(inner)
    field.required, field.allow_none = required, NoneType in forms
    for annotation in annotations:
        match annotation:
            case str():
                field.metadata = {**field.metadata, "description": annotation}
            case range():
                field.validators.append(validate.Range(annotation[0], annotation[-1]))
            case Seconds(longest, above_zero):
                field.validators.append(validate.Range(0, longest, min_inclusive=not above_zero))
            case Length(shortest, longest):
                field.validators.append(validate.Length(shortest, longest))
            case Default(value):
                field.required, field.load_default = False, value
                if value is not None:
                    _with_default(field, value)
    return field


def _with_default(field: fields.Field[Any], value: object) -> fields.Field[Any]:
    """Put the default in the description: openapi-typescript makes a `default` field required."""
    about = field.metadata.get("description")
    note = f"Default: `{str(value).lower()}`"
    field.metadata = {**field.metadata, "description": f"{about}. {note}" if about else note}
    return field


def _bare_field(hint: Any, in_query: bool) -> fields.Field[Any]:
    hint = _WRITTEN_AS.get(hint, hint)
    if get_origin(hint) is Annotated:
        return _field(hint)
    if get_origin(hint) is list:
        return fields.List(_field(get_args(hint)[0]))
    if get_origin(hint) is Literal:
        return fields.String(validate=validate.OneOf(get_args(hint)))
    if hint is Card:
        return fields.String(validate=validate.Regexp("^[A2-9TJQK][CDHS]$"))
    if isinstance(hint, type) and issubclass(hint, StrEnum):
        return fields.Enum(hint, by_value=True)
    scalar = _SCALARS.get(hint) if in_query else _IN_A_BODY.get(hint, _SCALARS.get(hint))
    return scalar() if scalar else fields.Nested(schema_of(hint))
