"""CSV whose names stay text, also in a spreadsheet."""

import re
from collections.abc import Iterable
from typing import Final

_MONTH: Final = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_READ_AS_MORE: Final = re.compile(
    r"\s*[=+\-@'＝＋－＠]|[\t\r]"  # A formula, or our own mark.
    r"|(?!(?:0|[1-9]\d{0,10})$)[\s$(.,]*\d[\d\s.,:/%)+-]*(?:e[+-]?\d+|[ap]m)?\s*$"  # A number.
    rf"|(?:\d+[ ./-]?{_MONTH}|{_MONTH}[ ./-]?\d)[\d ,./-]*$|(?:true|false)$",
    re.IGNORECASE,
)


def csv_row(values: Iterable[object]) -> str:
    return ",".join("" if value is None else str(value) for value in values) + "\n"


def as_text(name: str | int | None) -> str:
    """An apostrophe goes before what a spreadsheet would run, or turn into a number or a date."""
    text = "" if name is None else str(name)
    text = "'" + text if _READ_AS_MORE.match(text) else text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', text) else text
