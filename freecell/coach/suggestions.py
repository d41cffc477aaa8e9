"""The moves that the coach recommends, each with its reason and its goal."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from freecell.coach.goals import Goal, find_goal
from freecell.coach.phrases import goal_message, move_message, reason_message, summary_message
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

    @property
    def move(self) -> Move:
        return self.turn.move

    def text(self, lang: str = "en") -> str:
        return say(move_message(self.move, landing_card(self.turn)), lang)

    def reason_text(self, lang: str = "en") -> str:
        return say(reason_message(self.reason), lang)

    def goal_text(self, lang: str = "en") -> str | None:
        return say(goal_message(self.goal), lang) if self.goal else None


def suggest(turn: Turn, rest: Line) -> Suggestion:
    """Explain `turn`, given the `rest` of the win that follows it."""
    return Suggestion(turn, explain(turn, turn.after.turns(rest)), find_goal(turn, rest))


def suggest_all(turns: Sequence[Turn]) -> tuple[Suggestion, ...]:
    """Explain every move of a whole win."""
    line = tuple(turn.step for turn in turns)
    return tuple(
        Suggestion(turn, explain(turn, islice(turns, played, None)), find_goal(turn, line[played:]))
        for played, turn in enumerate(turns, start=1)
    )


def summarize(moves: Sequence[Suggestion]) -> Message | None:
    """One sentence on what the consecutive `moves` achieve together; None if there are none."""
    if not moves:
        return None
    return summary_message(len(moves), moves[0].turn.before, moves[-1].turn.after, moves[-1].goal)
