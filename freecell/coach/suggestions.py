"""The moves that the coach recommends, each with its reason."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from freecell.coach.phrases import move_message, reason_message
from freecell.coach.reasons import Reason, explain, landing_card
from freecell.game.moves import Line, Move
from freecell.game.position import Turn
from freecell.words.language import say


class Suggestion(NamedTuple):
    """A move of a win, and why to make it."""

    turn: Turn
    reason: Reason

    @property
    def move(self) -> Move:
        return self.turn.move

    def text(self, lang: str = "en") -> str:
        return say(move_message(self.move, landing_card(self.turn)), lang)

    def reason_text(self, lang: str = "en") -> str:
        return say(reason_message(self.reason), lang)


def suggest(turn: Turn, rest: Line) -> Suggestion:
    """`turn` with its reason, given the `rest` of the win."""
    return Suggestion(turn, explain(turn, turn.after.turns(rest)))


def suggest_all(turns: Sequence[Turn]) -> tuple[Suggestion, ...]:
    return tuple(
        Suggestion(turn, explain(turn, islice(turns, played, None)))
        for played, turn in enumerate(turns, start=1)
    )
