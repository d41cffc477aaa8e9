"""Reads a file of deals in JSON Lines, one line at a time."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Final, NamedTuple, TextIO

import orjson

from freecell.cli.inputs import cannot_read
from freecell.cli.options import Options
from freecell.coach.own_deals import OwnDeal
from freecell.game.errors import FreeCellError, UnreadableError
from freecell.notation.decoding import decode, wide_encoding
from freecell.notation.fields import read_object
from freecell.wire.deals import read_own_deal
from freecell.wire.games import StartRequest
from freecell.words.language import say
from freecell.words.messages import N_, Message
from freecell.words.quoting import excerpt

_MAX_LINE_LENGTH: Final = 2**17
_FIELDS: Final = ["id", *StartRequest.__annotations__]


class FileLine(NamedTuple):
    number: int
    text: str


@contextmanager
def open_deals(name: str) -> Iterator[tuple[Iterator[FileLine], int | None]]:
    """Open a file (`-` is standard input). Gives its non-blank lines, and their count if known."""
    try:
        binary: Any = sys.stdin.buffer if name == "-" else Path(name).open("rb")  # noqa: SIM115
    except OSError as error:
        raise cannot_read(name, error) from None
    buffered = binary if hasattr(binary, "peek") else io.BufferedReader(binary)
    encoding = wide_encoding(buffered.peek(64)[:64]) or "utf-8"
    with io.TextIOWrapper(
        buffered, encoding, "surrogateescape" if encoding == "utf-8" else "replace"
    ) as file:
        total = None
        if name != "-" and file.seekable():
            total = sum(1 for _ in _lines(file))
            file.seek(0)
        yield _lines(file), total


def _lines(file: TextIO) -> Iterator[FileLine]:
    """Yield the non-blank lines. An overlong line is truncated, so it then fails to parse."""
    read = partial(file.readline, _MAX_LINE_LENGTH)
    for number, text in enumerate(iter(read, ""), start=1):
        rest = text
        while len(rest) == _MAX_LINE_LENGTH and not rest.endswith("\n"):
            rest = read()
        if stripped := text.strip("\ufeff\x1a\0 \t\r\n"):
            yield FileLine(number, stripped)


def read_deal(line: FileLine, flags: Options) -> OwnDeal:
    """Parse one line. The label is its `id`, or else its line number. `flags` override `rules`."""
    try:
        sent = orjson.loads(decode(line.text.encode(errors="surrogateescape")))
    except orjson.JSONDecodeError:
        sent = None
    if not isinstance(sent, dict):
        raise UnreadableError("unreadable_json", N_("Each line must be one whole JSON object"))
    if unknown := [name for name in sent if name not in _FIELDS]:
        template = N_("Unknown field: {field}. A line takes {known}")
        raise UnreadableError("unknown_field", template, field=excerpt(unknown[0]), known=_FIELDS)
    fields = {"id": line.number, **read_object(sent, "line")}
    if flags:
        fields["rules"] = {**read_object(fields.get("rules", {}), "rules"), **flags}
    return read_own_deal(fields, "id")


def line_error(line: FileLine, error: FreeCellError, lang: str) -> str:
    """The error message for an invalid line."""
    cause = Message(N_("Line {line}: {cause}"), {"line": line.number, "cause": error.detail(lang)})
    return f"freecell: {say(cause, lang)}"
