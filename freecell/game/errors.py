"""The errors that the library raises for bad input."""

from typing import Self

from freecell.words.language import say
from freecell.words.messages import N_, Message


class FreeCellError(ValueError):
    """Bad input, with a stable `code` and the `params` that name its cause."""

    def __init__(self, code: str, template: str, /, **params: object) -> None:
        super().__init__(code, template)
        self.code = code
        self.params = params
        self.message = Message(template, params)

    def detail(self, lang: str = "en") -> str:
        """The error as a sentence in `lang`. An error in a list of moves gives the move number."""
        cause = say(self.message, lang)
        index = self.params.get("index")
        if not isinstance(index, int):
            return cause
        if str(self.params.get("field")).startswith("earlier["):
            return f"earlier[{index}]: {cause}"
        return say(
            Message(N_("Move {number}: {cause}"), {"number": index + 1, "cause": cause}), lang
        )

    def at_move(self, index: int) -> Self:
        """Record the index, from 0, of the move in a list that caused this error."""
        self.params["index"] = index
        return self

    def in_earlier(self, index: int) -> Self:
        """Record that this error about a position is about the entry `index` of `earlier`."""
        part = str(self.params.get("field", "")).removeprefix("position")
        self.message = Message(self.message.template, dict(self.params))
        self.params |= {"index": index, "field": f"earlier[{index}]{part}"}
        return self

    def __str__(self) -> str:
        return self.detail()


class UnreadableError(FreeCellError):
    """The text or object is not a card, a board or a move."""


class AmbiguousError(FreeCellError):
    """The text has more than one valid reading."""


class InvalidGameError(FreeCellError):
    """The rules, deal number or position cannot exist."""


class IllegalMoveError(FreeCellError):
    """The rules forbid the move in this position."""


class NoDealError(FreeCellError):
    """No deal of the requested kind was found within the search limit."""
