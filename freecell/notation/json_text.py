"""Finds JSON in a pasted text. It also accepts Python and JavaScript literals."""

import json
import re
from typing import Final

from freecell.game.errors import UnreadableError
from freecell.notation import bad_boards

# An object or a list of lists that starts a line, perhaps after `board =`; or any object.
_START: Final = (
    r"""(?m)(?:^[ \t`]*+(?:[\w ]{1,40}=[ ]?)?|(?=\{\s*+["']?\w++["']?\s*+:))"""
    r"""(\{|\[\s*+\[\s*+["'{\d\]])"""
)
_MORE_JSON: Final = r"""[{}]|\[\s*+[\["']|^[\s,]*+\]"""
_TRAILING_COMMA: Final = r",(?=\s*+[\]}])"
_BARE_KEY: Final = r"(?<=[{,])(\s*+)([^\W\d]\w*+)(?=\s*+:)"


def find_json(text: str) -> object | None:
    """The object or the list of lists in `text`; None if the text is not JSON."""
    found = re.search(_START, text)
    if not found:
        return None
    start = found.start(1)
    try:
        return parse_json(text, start)
    except UnreadableError as error:
        first_error = error
    loose = text[start:].replace("'", '"').replace("None", "null")
    try:
        return parse_json(re.sub(_BARE_KEY, r'\1"\2"', re.sub(_TRAILING_COMMA, "", loose)), 0)
    except UnreadableError:
        # With no quoted text or key after it, a bracket is just decoration around a board.
        if re.match(r"""\{\s*+(?:["']|\w++\s*+:|$)""", text[start:]):
            raise first_error from None
        return None


def parse_json(text: str, start: int) -> object:
    """Parse the JSON value at `start`. Other text may follow it, but not more JSON."""
    try:
        value, end = json.JSONDecoder().raw_decode(text, start)
        if more := re.search(_MORE_JSON, text[end:]):
            raise json.JSONDecodeError("Extra data", text, end + more.start())
    except json.JSONDecodeError as error:
        raise bad_boards.invalid_json(error.lineno, error.colno) from None
    except (RecursionError, ValueError):  # Very deep nesting, or a number of 5,000 digits.
        raise bad_boards.invalid_json(text.count("\n", 0, start) + 1, 1) from None
    return value
