"""Messages that are kept as a template and values, and translated only when they are shown."""

from collections.abc import Mapping
from typing import Final, NamedTuple

_EXCERPT_LENGTH: Final = 24


def N_(template: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Mark an English template for translation, without translating it yet."""
    return template


class Message(NamedTuple):
    """An English `str.format` template and its values. `language.py` turns it into text."""

    template: str
    params: Mapping[str, object]


class Noun:
    """A value that supplies its own name when it appears in a message, such as a card."""

    __slots__ = ()

    def __words__(self, *, declined: bool) -> Message | str:
        """The name of this value.

        `declined` is true if the template asks for a grammatical case, as `{card:acc}` does. The
        name should then be a word that can take that case: "the queen of ♥", not "Q♥".
        """
        return str(self)


def excerpt(text: str) -> str:
    """The start of a caller's text, for an error to quote. Unprintable characters are replaced."""
    shown = "".join(char if char.isprintable() else "\ufffd" for char in text[:_EXCERPT_LENGTH])
    return shown + "…" if len(text) > _EXCERPT_LENGTH else shown
