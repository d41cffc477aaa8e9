"""Strict JSON fields and a union field, which marshmallow lacks."""

from contextlib import suppress
from typing import Any

from marshmallow import ValidationError, fields


class JsonBoolean(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class JsonNumber(fields.Float):
    def _deserialize(self, value: Any, *args: Any, **options: Any) -> float:
        if isinstance(value, str):
            raise self.make_error("invalid")
        return super()._deserialize(value, *args, **options)


class Either(fields.Field[Any]):
    """A value in the first of `forms` that fits it."""

    def __init__(self, forms: list[fields.Field[Any]], **options: Any) -> None:
        super().__init__(**options)
        self.forms = forms

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        for form in self.forms:
            with suppress(ValidationError):
                return form.deserialize(value)
        raise self.make_error("validator_failed")
