"""Reads deals from CSV as a spreadsheet saves it. A list of numbers is CSV with no headings."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile
from typing import Final, NamedTuple

from freecell.cli.csv_rows import from_text
from freecell.cli.deal_entries import Entry
from freecell.game.rules import OPTIONS
from freecell.words.messages import N_, Message

_DELIMITERS: Final = ",;\t"
_WORD: Final = r"[^\W\d]{3}"
_TOTALS: Final = ("total", "grand total", "sum", "итого", "всего")
_HEADINGS: Final = {  # For each field, in order of preference.
    "deal": ("deal", "deal_number", "deal_no", "game_number", "расклад", "номер_расклада"),
    "position": ("position", "board"),
    "id": ("id", "label", "name", "level", "date"),
    **{option: (option,) for option in OPTIONS},
}
_SEVERAL_VALUES: Final = Message(
    N_(
        "The row has several values. Write a number as 11982, with no comma,"
        " or put the heading deal above the deals"
    ),
    {},
)


class _Row(NamedTuple):
    line: int
    fields: list[str]
    fault: Message | None = None


def table_entries(lines: Iterable[str], head: Sequence[str]) -> Iterator[Entry]:
    """Yield an entry for each row of deals. `head` has the first lines that are not blank."""
    for delimiter in _DELIMITERS:
        if any(_columns(row.fields) for row in _rows(head, delimiter)):
            return _under_headings(_rows(lines, delimiter))
    # With no headings, take the delimiter that a spreadsheet has left in rows that have no title.
    text = "".join(line for line in head if not re.search(_WORD, line))
    return _plain_list(
        _rows(lines, next((delimiter for delimiter in ";\t" if delimiter in text), ","))
    )


def _rows(lines: Iterable[str], delimiter: str) -> Iterator[_Row]:
    """Each row that is not blank or a `# comment`."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            fields = [field.strip() for field in next(reader)]
        except StopIteration:
            return
        except csv.Error:
            yield _Row(line, [], Message(N_("A quotation mark is misplaced or never closed"), {}))
        else:
            if any(fields) and not fields[0].startswith("# "):
                yield _Row(line, fields)


def _columns(fields: Sequence[str]) -> dict[str, int]:
    """The index of each field that these headings name. Empty if none of them names the deal."""
    names = [re.sub(r"\W+", "_", field.lower()).strip("_") for field in fields]
    columns = {
        field: names.index(found)
        for field, headings in _HEADINGS.items()
        if (found := next((heading for heading in headings if heading in names), None))
    }
    return columns if columns.keys() & {"deal", "position"} else {}


def _under_headings(rows: Iterator[_Row]) -> Iterator[Entry]:
    """Rows above the headings are titles. Of several rows of headings, the last one counts."""
    columns: dict[str, int] = {}
    width = 0
    for line, fields, fault in rows:
        if not any(map(str.isdigit, fields)) and (named := _columns(fields)):
            columns, width = named, max(at for at, field in enumerate(fields) if field) + 1
        elif fault or (columns and len(fields) > width and any(fields[width:])):
            yield Entry(line, fault or Message(N_("The row has more values than headings"), {}))
        elif columns:
            filled = {name: fields[at] for name, at in columns.items() if any(fields[at : at + 1])}
            yield Entry(line, _content(filled))


def _content(values: dict[str, str]) -> dict[str, object] | Message:
    if not values.keys() & {"deal", "position"}:
        return Message(N_("The row has no deal"), {})
    if values.get("id", "").lower().rstrip(":") in _TOTALS:
        return Message(N_("The row is a total, and not a deal"), {})
    rules = {name: _rule_value(values.pop(name)) for name in OPTIONS if name in values}
    ids = {"id": from_text(values["id"])} if "id" in values else {}
    return {**values, **ids, "rules": rules}


def _plain_list(rows: Iterator[_Row]) -> Iterator[Entry]:
    def is_title(row: _Row) -> bool:
        return bool(re.search(_WORD, "".join(row.fields))) and not any(map(str.isdigit, row.fields))

    for line, fields, fault in dropwhile(is_title, rows):
        values = list(filter(None, fields))
        yield Entry(line, fault or ({"deal": values[0]} if len(values) == 1 else _SEVERAL_VALUES))


def _rule_value(text: str) -> object:
    if number := re.fullmatch(r"([0-9]{1,2})(?:[.,]0+)?", text):  # pandas writes 3 as 3.0.
        return int(number[1])
    return {"true": True, "false": False}.get(text.lower(), text.lower())
