"""Writes CSV in which a deal's id stays text, even in a spreadsheet."""

import csv
import io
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
    fields = ["" if value is None else str(value) for value in values]
    # Some spreadsheets split at these too, and could then run the rest of a field as a formula.
    is_risky, row = re.search(r"[;\t\r]", "".join(fields)), io.StringIO()
    quoting: Final = csv.QUOTE_ALL if is_risky else csv.QUOTE_MINIMAL
    csv.writer(row, lineterminator="\n", quoting=quoting).writerow(fields)
    return row.getvalue()


def as_text(name: str | int | None) -> str:
    """The name, after an apostrophe if a spreadsheet would run or convert it."""
    text = "" if name is None else str(name)
    return "'" + text if _NOT_READ_AS_TEXT.match(text) else text


def from_text(field: str) -> str:
    """Remove an apostrophe that `as_text` added."""
    is_escaped = field.startswith("'") and _NOT_READ_AS_TEXT.match(field[1:])
    return field[1:] if is_escaped else field
