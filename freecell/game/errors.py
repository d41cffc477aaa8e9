"""What can be wrong with a game that a caller describes."""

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
        """The cause as a sentence, with the move's number if one of a list is at fault."""
        cause = say(self.message, lang)
        index = self.params.get("index")
        if not isinstance(index, int):
            return cause
        return say(
            Message(N_("Move {number}: {cause}"), {"number": index + 1, "cause": cause}), lang
        )

    def at_move(self, index: int) -> Self:
        """Note which entry of a list of moves is at fault, counting from 0."""
        self.params["index"] = index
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
    """No deal of the kind that was asked for turned up within the budget."""
