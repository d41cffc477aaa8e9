"""Finds JSON in a pasted text, also as Python and JavaScript print it."""

import json
import re
from typing import Final

from freecell.notation import faults

_START: Final = r"""(?m)^[ \t`]*+(?:[\w ]{1,40}=[ ]?)?(\{|\[\s*+\[\s*+["'{\d\]])"""
_TRAILING_COMMA: Final = r",(?=\s*+[\]}])"
_BARE_KEY: Final = r"(?<=[{,])(\s*+)([^\W\d]\w*+)(?=\s*+:)"


def find_json(text: str) -> object | None:
    """The object or the list of lists in `text`; None if the text is not JSON."""
    found = re.search(_START, text)
    if not found:
        return None
    start = found.start(1)
    try:
        return _parse(text, start)
    except json.JSONDecodeError as error:
        fault = faults.invalid_json(error.lineno, error.colno)
    loose = text[start:].replace("'", '"').replace("None", "null")
    try:
        return _parse(re.sub(_BARE_KEY, r'\1"\2"', re.sub(_TRAILING_COMMA, "", loose)), 0)
    except json.JSONDecodeError:
        # With no quotes or colons, brackets and braces are only a board's decoration.
        if re.match(r"""\{\s*+(?:["']|\w++\s*+:|$)""", text[start:]):
            raise fault from None
        return None


def _parse(text: str, start: int) -> object:
    try:
        return json.JSONDecoder().raw_decode(text, start)[0]
    except json.JSONDecodeError:
        raise
    except (RecursionError, ValueError):  # Endless nesting, or a number of 5,000 digits.
        raise json.JSONDecodeError("Beyond reason", text, start) from None
