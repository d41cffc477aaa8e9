"""Warnings about input that was accepted, but may not have been read as the caller meant it."""

from typing import Final

from freecell.words.language import say
from freecell.words.messages import N_, Message


class Caveat:
    """A warning. Like an error, it has a stable `code`, and the `params` of its message."""

    def __init__(self, code: str, template: str, /, **params: object) -> None:
        self.code = code
        self.params = params
        self.message = Message(template, params)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Caveat) and (self.code, self.params) == (other.code, other.params)

    def __hash__(self) -> int:
        return hash(self.code)

    def __repr__(self) -> str:
        return f"Caveat({self.code!r})"

    def detail(self, lang: str = "en") -> str:
        """The warning as a sentence in `lang`."""
        return say(self.message, lang)


_TEMPLATES: Final = {
    "dialect_matters": N_(
        "The history leads to another position if it is written as for Windows FreeCell."
        " Set dialect to standard or windows"
    ),
    "no_moves": N_("The text holds no moves"),
}


def make_warning(code: str) -> Caveat:
    """The warning with this code, for the warnings that have no parameters."""
    return Caveat(code, _TEMPLATES[code])
