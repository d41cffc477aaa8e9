"""Reads a file of deals: JSON Lines, a JSON array, a list of numbers, or CSV."""

import json
import re
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Final

import click

from freecell.cli.deal_entries import Entry
from freecell.cli.deal_tables import table_entries
from freecell.cli.inputs import cannot_read
from freecell.game.errors import UnreadableError
from freecell.notation.bad_boards import invalid_json
from freecell.notation.decoding import decode
from freecell.words.messages import N_

_MAX_MEGABYTES: Final = 1024
_HEAD_LINES: Final = 30  # How many lines that are not blank show a file's format.
_STRAY: Final = "\ufeff\x1a\0"  # Byte order marks, and old end-of-file marks.
_ONE_DOCUMENT: Final = r'\[|\{\s*"days"'  # An array, or what `freecell daily` prints.
_COMMENT: Final = re.compile(r"(?m)^[ \t]*(?://|# ).*")


def read_deals(name: str) -> tuple[Iterator[Entry], int]:
    """The entries of a file (`-` is standard input), and how many there are."""
    text, path = decode(_read(name)).strip(_STRAY), click.format_filename(name)
    if "\0" in text:
        template = N_("The file {path} has zero bytes in it. Save it as text in UTF-8")
        raise UnreadableError("unreadable_file", template, path=path)
    if not (total := sum(1 for _ in _entries(text))):
        raise UnreadableError("no_deals", N_("The file {path} has no deals in it"), path=path)
    return _entries(text), total


def _read(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            megabytes = list(islice(iter(lambda: file.read(2**20), b""), _MAX_MEGABYTES + 1))
    except OSError as error:
        raise cannot_read(name, error) from None
    if len(megabytes) > _MAX_MEGABYTES:
        template = N_("The file {path} is over {limit} MB; split it")
        path = click.format_filename(name)
        raise UnreadableError("file_too_large", template, path=path, limit=_MAX_MEGABYTES)
    return b"".join(megabytes)


def _entries(text: str) -> Iterator[Entry]:
    head = list(islice((line for line in _lines(text) if line.strip()), _HEAD_LINES))
    if re.match(_ONE_DOCUMENT, _COMMENT.sub("", "".join(head)).lstrip()):
        return _array_entries(_COMMENT.sub("", text))
    start = next((line.lstrip() for line in head if re.match(r"\s*(?:\{|\[\s*(?:\{|$))", line)), "")
    if start.startswith("["):  # Some other text comes first, which the JSON's error will point at.
        return _array_entries(text)
    if start:
        numbered = enumerate(_lines(text), start=1)
        return (Entry(number, line) for number, line in numbered if line.strip())
    return table_entries(_lines(text), head)


def _lines(text: str) -> Iterator[str]:
    """Yield each line. In files that were joined, any line may start with a byte order mark."""
    return (line[1].strip(_STRAY) + "\n" for line in re.finditer(r"([^\r\n]*)(?:\r\n?|\n|$)", text))


def _array_entries(text: str) -> Iterator[Entry]:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise invalid_json(error.lineno, error.colno) from None
    except (RecursionError, ValueError):  # Very deep nesting, or a number of 5,000 digits.
        raise invalid_json(1, 1) from None
    items = document["days"] if isinstance(document, dict) else document
    for number, item in enumerate(items if isinstance(items, list) else [], start=1):
        fields = item if isinstance(item, dict) else {"deal": item}
        yield Entry(number, fields, is_line=False)
