"""Writes CSV in which a deal's id stays text, even in a spreadsheet."""

import re
from collections.abc import Iterable
from typing import Final

_MONTH: Final = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_READ_AS_TEXT: Final = re.compile(
    r"\s*[=+\-@'＝＋－＠]|[\t\r]"  # A formula, or the apostrophe that `as_text` adds.
    r"|(?!(?:0|[1-9]\d{0,10})$)[\s$(.,]*\d[\d\s.,:/%)+-]*(?:e[+-]?\d+|[ap]m)?\s*$"  # A number.
    rf"|(?:\d+[ ./-]?{_MONTH}|{_MONTH}[ ./-]?\d)[\d ,./-]*$|(?:true|false)$",  # A date; a boolean.
    re.IGNORECASE,
)


def csv_row(values: Iterable[object]) -> str:
    return ",".join("" if value is None else str(value) for value in values) + "\n"


def as_text(name: str | int | None) -> str:
    """Escape a name for CSV, adding an apostrophe if a spreadsheet would run or convert it."""
    text = "" if name is None else str(name)
    text = "'" + text if _NOT_READ_AS_TEXT.match(text) else text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', text) else text


def from_text(field: str) -> str:
    """Remove an apostrophe that `as_text` added."""
    is_escaped = field.startswith("'") and _NOT_READ_AS_TEXT.match(field[1:])
    return field[1:] if is_escaped else field
