"""The JSON: each question and answer is one type, from which its schema follows too.

A field's `Annotated` holds its description, and any bounds, length or default. An answer holds the
game's own objects, and sentences with no language, until `encoding.py` writes it.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

Json: TypeAlias = dict[str, Any]
Answer: TypeAlias = Mapping[str, Any]


class Seconds(NamedTuple):
    longest: float
    above_zero: bool = False


class Length(NamedTuple):
    shortest: int
    longest: int


class Default(NamedTuple):
    value: object
