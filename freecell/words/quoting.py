"""Shortens a caller's text so that an error message can quote it."""

from typing import Final

_MAX_LENGTH: Final = 24


def excerpt(text: str) -> str:
    """The start of `text`, with each unprintable character replaced, so it is safe to show."""
    shown = "".join(char if char.isprintable() else "\ufffd" for char in text[:_MAX_LENGTH])
    return shown + "…" if len(text) > _MAX_LENGTH else shown
