"""Short ways to declare a field. Each one is required unless it has a default or says otherwise."""

from collections.abc import Iterable
from typing import Any

from marshmallow import INCLUDE, Schema, fields, validate


class Answer(Schema):
    """Later releases may add fields."""

    class Meta:
        unknown = INCLUDE


class _JsonBoolean(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class _JsonNumber(fields.Float):
    def _validated(self, value: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return super()._validated(value)


def _options(about: str = "", *, null: bool = False, **options: Any) -> dict[str, Any]:
    metadata = options.pop("metadata", {}) | ({"description": about} if about else {})
    if "default" in options:
        options["load_default"] = options.pop("default")
    options.setdefault("required", "load_default" not in options)
    return {"allow_none": null, "metadata": metadata, **options}


def text(about: str = "", **options: Any) -> fields.String:
    return fields.String(**_options(about, **options))


def choice(choices: Iterable[str], about: str = "", **options: Any) -> fields.String:
    return text(about, validate=validate.OneOf([str(item) for item in choices]), **options)


def card(about: str = "", **options: Any) -> fields.String:
    pattern = validate.Regexp("^[A2-9TJQK][CDHS]$")
    return text(about, validate=pattern, metadata={"example": "QS"}, **options)


def cards(about: str = "") -> fields.List[str]:
    return fields.List(card(), **_options(about))


def whole(about: str = "", **options: Any) -> fields.Integer:
    return fields.Integer(**_options(about, **options))


def between(
    lowest: int, highest: int, about: str = "", *, in_query: bool = False, **options: Any
) -> fields.Integer:
    return whole(about, validate=validate.Range(lowest, highest), strict=not in_query, **options)


def number(about: str = "", *, in_query: bool = False, **options: Any) -> fields.Float:
    return (fields.Float if in_query else _JsonNumber)(**_options(about, **options))


def flag(about: str = "", *, in_query: bool = False, **options: Any) -> fields.Boolean:
    return (fields.Boolean if in_query else _JsonBoolean)(**_options(about, **options))


def one(schema: type[Schema], about: str = "", **options: Any) -> fields.Nested:
    return fields.Nested(schema, **_options(about, **options))


def many(item: type[Schema] | fields.Field[Any], about: str = "") -> fields.List[Any]:
    inner = item if isinstance(item, fields.Field) else fields.Nested(item)
    return fields.List(inner, **_options(about))


def loose(about: str, *forms: dict[str, Any], required: bool = False) -> fields.Raw:
    """A value in any of `forms`, passed on as it is: `freecell.request` reads and checks it."""
    return fields.Raw(**_options(about, required=required, metadata={"anyOf": list(forms)}))


def named(name: str) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{name}"}
