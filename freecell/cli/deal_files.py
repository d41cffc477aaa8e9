"""Opens a file of deals: JSON Lines, a JSON array, a list of numbers, or CSV.

Only a JSON array is read whole. The other formats are read one line at a time.
"""

import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice, tee
from pathlib import Path
from typing import Any, Final, TextIO

import click

from freecell.cli.deal_entries import Entry
from freecell.cli.deal_tables import table_entries
from freecell.cli.inputs import cannot_read
from freecell.game.errors import UnreadableError
from freecell.notation.bad_boards import invalid_json
from freecell.notation.decoding import decode, wide_encoding
from freecell.words.messages import N_

_MAX_LINE_LENGTH: Final = 2**17
_HEAD_LINES: Final = 30  # How many lines that are not blank show a file's format.
_STRAY: Final = "\ufeff\x1a\0"  # Byte order marks, and old end-of-file marks.
_ONE_DOCUMENT: Final = r'\[|\{\s*"days"'  # An array, or what `freecell daily` prints.


@contextmanager
def open_deals(name: str) -> Iterator[tuple[Iterator[Entry], int | None]]:
    """Open a file (`-` is standard input). Gives its entries, and their count if that is known."""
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
            total = sum(1 for _ in _entries(file))
            file.seek(0)
        entries = _entries(file)
        if (first := next(entries, None)) is None:
            path = click.format_filename(name)
            raise UnreadableError("no_deals", N_("The file {path} has no deals in it"), path=path)
        yield chain([first], entries), total


def _entries(file: TextIO) -> Iterator[Entry]:
    pieces, ahead = tee(iter(partial(file.readline, _MAX_LINE_LENGTH), ""))
    head = list(islice((line for line in _lines(ahead) if line.strip()), _HEAD_LINES))
    if re.match(_ONE_DOCUMENT, "".join(head[:2]).lstrip()):
        return _array_entries(decode("".join(pieces).encode(errors="surrogateescape")))
    if any(line.lstrip().startswith("{") for line in head):
        numbered = enumerate(_lines(pieces), start=1)
        return (Entry(number, line) for number, line in numbered if line.strip())
    return table_entries(_lines(pieces), head)


def _lines(pieces: Iterator[str]) -> Iterator[str]:
    """Yield each line. An overlong line is truncated, so it then fails to parse."""
    for piece in pieces:
        rest = piece
        while len(rest) == _MAX_LINE_LENGTH and not rest.endswith("\n"):
            rest = next(pieces, "")
        yield decode(piece.strip(_STRAY).encode(errors="surrogateescape"))


def _array_entries(text: str) -> Iterator[Entry]:
    try:
        document = json.loads(text.strip(_STRAY))
    except json.JSONDecodeError as error:
        raise invalid_json(error.lineno, error.colno) from None
    except (RecursionError, ValueError):  # Very deep nesting, or a number of 5,000 digits.
        raise invalid_json(1, 1) from None
    items = document["days"] if isinstance(document, dict) else document
    for number, item in enumerate(items if isinstance(items, list) else [], start=1):
        fields = item if isinstance(item, dict) else {"deal": item}
        yield Entry(number, fields, is_line=False)
