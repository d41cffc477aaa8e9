"""The moves that the coach recommends, each with its reason and its goal."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from freecell.coach.decisions import find_goals
from freecell.coach.goals import Goal
from freecell.coach.phrases import (
    REVERSES_LAST_MOVE,
    goal_message,
    move_message,
    reason_message,
    summary_message,
)
from freecell.coach.reasons import Reason, explain, landing_card
from freecell.game.moves import Line, Move
from freecell.game.position import Turn
from freecell.words.language import say
from freecell.words.messages import Message


class Suggestion(NamedTuple):
    """A move of a win, why to make it, and what it works towards."""

    turn: Turn
    reason: Reason
    goal: Goal | None = None
    reverses_last_move: bool = False

    @property
    def move(self) -> Move:
        return self.turn.move

    def text(self, lang: str = "en") -> str:
        return say(move_message(self.move, landing_card(self.turn)), lang)

    def reason_text(self, lang: str = "en") -> str:
        return say(reason_message(self.reason), lang)

    def goal_text(self, lang: str = "en") -> str | None:
        """The one sentence to show with the move."""
        message = sentence_for(self)
        return say(message, lang) if message else None


def sentence_for(suggestion: Suggestion) -> Message | None:
    if suggestion.reverses_last_move:
        return Message(REVERSES_LAST_MOVE, {})
    return goal_message(suggestion.goal, suggestion.move) if suggestion.goal else None


def suggest(turn: Turn, rest: Line) -> Suggestion:
    """Explain `turn`, given the `rest` of the win that follows it."""
    return suggest_all([turn], rest)[0]


def suggest_all(turns: Sequence[Turn], rest: Line = ()) -> tuple[Suggestion, ...]:
    """Explain each of the consecutive `turns`, given the `rest` of the win that follows them."""
    if not turns:
        return ()
    goals = find_goals(turns[0].before, (*(turn.step for turn in turns), *rest), len(turns))
    return tuple(
        Suggestion(turn, explain(turn, chain(turns[played:], turns[-1].after.turns(rest))), goal)
        for played, (turn, goal) in enumerate(zip(turns, goals, strict=True), start=1)
    )


def summarize(moves: Sequence[Suggestion]) -> Message | None:
    """One sentence on what the consecutive `moves` achieve together; None if there are none."""
    if not (moves and moves[-1].goal):
        return None
    return summary_message(len(moves), moves[0].turn.before, moves[-1].turn.after, moves[-1].goal)
