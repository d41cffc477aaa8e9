"""Parses a request's body as JSON, within limits on its number of values and its depth."""

from itertools import accumulate
from typing import Any, Final

import orjson

from freecell.wire.limits import MAX_NESTING, MAX_VALUES
from service.http import problems

_AS_SQUARE: Final = bytes.maketrans(b"{}", b"[]")
_ALL_BUT_STRUCTURE: Final = bytes(set(range(256)) - set(b'"[]{}'))


def parse_body(data: bytes) -> Any:
    """Parse strictly: orjson refuses NaN, infinite numbers and lone surrogates."""
    if not (data := data.removeprefix(b"\xef\xbb\xbf")):
        raise problems.empty_body()
    containers = data.count(b"[") + data.count(b"{")
    if containers + data.count(b",") > MAX_VALUES:
        raise problems.too_many_values()
    try:
        document = orjson.loads(data)
    except orjson.JSONDecodeError as error:
        depths = accumulate(1 if bracket == ord("[") else -1 for bracket in _brackets(data))
        if max(depths, default=0) > MAX_NESTING:  # orjson has its own, higher limit.
            raise problems.nested_too_deep() from None
        raise problems.invalid_json(error.lineno, error.colno) from None
    if containers > MAX_NESTING and _is_too_deep(data):
        raise problems.nested_too_deep()
    return document


def _is_too_deep(data: bytes) -> bool:
    """Remove the innermost pairs of brackets, level by level.

    Walking the parsed values would take ten times as long.
    """
    brackets = _brackets(data)
    for _ in range(MAX_NESTING):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)


def _brackets(data: bytes) -> bytes:
    """The brackets outside strings, all as square ones."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    structure = unescaped.translate(_AS_SQUARE, _ALL_BUT_STRUCTURE).replace(b'""', b"")
    return b"".join(structure.split(b'"')[::2])
