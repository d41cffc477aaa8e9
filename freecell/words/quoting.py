"""Quotes a caller's text in an error."""

from typing import Final

_LONGEST: Final = 24


def excerpt(text: str) -> str:
    """The start of `text`, with nothing in it that a terminal or an encoder would choke on."""
    shown = "".join(sign if sign.isprintable() else "\ufffd" for sign in text[:_LONGEST])
    return shown + "…" if len(text) > _LONGEST else shown
