"""Checks on the values that a caller sends, with errors that name the field."""

import re
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import TypeVar

from freecell.game.errors import UnreadableError
from freecell.words.messages import N_, excerpt

_Choice = TypeVar("_Choice", bound=StrEnum)


def invalid(field: str, template: str, **params: object) -> UnreadableError:
    """The `invalid_field` error for `field`."""
    return UnreadableError("invalid_field", template, field=field, **params)


def read_object(
    value: object, field: str, known: Collection[str] | None = None
) -> Mapping[str, object]:
    """Check that `value` is an object, and return it without its null fields.

    If `known` is given, any other key is refused.
    """
    if not isinstance(value, Mapping):
        raise invalid(field, N_("{field} must be an object"))
    for key in value:
        if known is not None and key not in known:
            raise UnreadableError(
                "unknown_field",
                N_("Unknown field: {field}"),
                field=f"{field}.{excerpt(str(key))}",
            )
    return {key: item for key, item in value.items() if item is not None}


def read_list(value: object, field: str) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise invalid(field, N_("{field} must be a list"))
    return value


def require(document: Mapping[str, object], key: str, field: str) -> object:
    """The value of `key` in `document`, which is itself the field `field`."""
    if key not in document:
        raise UnreadableError("missing_field", N_("{field} is required"), field=f"{field}.{key}")
    return document[key]


def read_choice(choices: type[_Choice], value: object, field: str) -> _Choice:
    for choice in choices:
        if choice == value:
            return choice
    raise invalid(
        field, N_("{field} must be {choices:or}"), choices=[item.value for item in choices]
    )


def whole_number_template(value: object, allowed: range, otherwise: str) -> str:
    """The message template that says why `value` was refused as the whole number `{field}`.

    It names the type if that is the only thing wrong, and is `otherwise` in all other cases.
    "Must be a whole number from 0 to 8" would be a puzzling answer to `"4"` or `4.0`.
    """
    if isinstance(value, str) and re.fullmatch("[0-9]{1,20}", value) and int(value) in allowed:
        return N_("{field} must be a whole number, and not a text")
    if isinstance(value, float) and value.is_integer() and int(value) in allowed:
        return N_("{field} must be a whole number, written without a decimal point")
    return otherwise
