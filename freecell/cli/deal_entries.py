"""Turns one entry of a file of deals into a deal, or into an error that says where it is."""

import difflib
import re
from collections.abc import Mapping
from typing import Final, NamedTuple

import orjson

from freecell.cli.options import Options
from freecell.coach.own_deals import OwnDeal
from freecell.game.errors import FreeCellError, UnreadableError
from freecell.game.fields import read_object
from freecell.game.rules import OPTIONS
from freecell.wire.deals import read_own_deal
from freecell.wire.games import GameRequest, StartRequest
from freecell.wire.pasted import override_rules
from freecell.words.language import say
from freecell.words.messages import N_, Message, excerpt

_FIELDS: Final = ["id", *StartRequest.__annotations__]
_MEANINGFUL: Final = [*_FIELDS, *GameRequest.__annotations__, *OPTIONS]
_PLAIN_NUMBER: Final = r"#?([0-9]{1,12})(?:[.,]0+)?"
_WITH_THOUSANDS: Final = r"#?([0-9]{1,3}(?:[,.'’\s][0-9]{3}){1,3})(?:[.,]00?)?"


class Entry(NamedTuple):
    number: int  # Its line in the file, or its place in a JSON array.
    content: Mapping[str, object] | str | Message  # Its fields, their JSON, or why it has none.
    is_line: bool = True


def read_deal(entry: Entry, flags: Options) -> OwnDeal:
    """Read an entry, whose `id` becomes the deal's label. `flags` override its `rules`."""
    sent = dict(read_object(_fields_of(entry), "line"))
    for name in sent.keys() - _FIELDS:
        # Extra fields are ignored, unless they seem meant to change the game.
        if difflib.get_close_matches(name.lower(), _MEANINGFUL, cutoff=0.8):
            template = N_("Unknown field: {field}. A line takes {known}")
            raise UnreadableError("unknown_field", template, field=excerpt(name), known=_FIELDS)
    if "deal" in sent:
        sent["deal"] = _deal_number(sent["deal"])
        if "numbering" in sent:  # Our own answers have both the number and the position.
            sent.pop("position", None)
    if flags:
        sent["rules"] = override_rules(sent.get("rules"), flags)
    usual_id = entry.number if isinstance(entry.content, str) else sent.get("deal", entry.number)
    return read_own_deal({"id": sent.get("label", usual_id)} | sent, "id")


def entry_error(entry: Entry, error: FreeCellError, lang: str) -> str:
    template = N_("Line {line}: {cause}") if entry.is_line else N_("Entry {line}: {cause}")
    cause = Message(template, {"line": entry.number, "cause": error.detail(lang)})
    return f"freecell: {say(cause, lang)}"


def _fields_of(entry: Entry) -> Mapping[str, object]:
    if isinstance(entry.content, Message):
        raise UnreadableError("unreadable_row", entry.content.template, **entry.content.params)
    try:
        sent = orjson.loads(entry.content) if isinstance(entry.content, str) else entry.content
    except orjson.JSONDecodeError:
        sent = None
    if not isinstance(sent, dict):
        raise UnreadableError("unreadable_json", N_("Each line must be one whole JSON object"))
    return sent


def _deal_number(value: object) -> int:
    """Read a number as a spreadsheet may write it: 11982, 11982.0, 11,982 or 11 982.

    617.000 is refused, because it could be either 617 or 617000.
    """
    text = str(value).strip()
    found = filter(None, (re.fullmatch(form, text) for form in (_PLAIN_NUMBER, _WITH_THOUSANDS)))
    numbers = {int(re.sub(r"\D", "", match[1])) for match in found}
    if len(numbers) != 1 or (isinstance(value, float) and not value.is_integer()):
        template = N_("{text} is not a deal number. Write one with digits only, such as 11982")
        raise UnreadableError("invalid_deal", template, text=excerpt(text))
    return numbers.pop()
