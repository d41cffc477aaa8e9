"""The JSON of requests and answers. Each is defined once, as a type that also gives its schema.

A field's `Annotated` metadata holds its description, and any of these: a `range` for an integer's
bounds, `Seconds`, `Length` and `Default`.

An answer is a dict that may still hold `Position`, `Rules` and untranslated `Message` objects.
`encoding.py` turns it into bytes.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

Json: TypeAlias = dict[str, Any]
Answer: TypeAlias = Mapping[str, Any]


class Seconds(NamedTuple):
    """Marks a field as a duration from 0 to `maximum`. With `above_zero`, 0 itself is refused."""

    maximum: float
    above_zero: bool = False


class Length(NamedTuple):
    """The inclusive bounds on the length of a string or a list."""

    minimum: int
    maximum: int


class Default(NamedTuple):
    """The value that a field has if the request leaves it out."""

    value: object
