"""Sentences that have no language until somebody reads them."""

from collections.abc import Mapping
from typing import NamedTuple


def N_(template: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Mark an English template for the catalogues without translating it yet."""
    return template


class Message(NamedTuple):
    """A `str.format` template and its values; `language.py` puts it into words."""

    template: str
    params: Mapping[str, object]


class Noun:
    """A thing that sentences can name."""

    __slots__ = ()

    def __words__(self, *, declined: bool) -> Message | str:
        """Its name; one that can take a grammatical case, if the sentence has it `declined`."""
        return str(self)
