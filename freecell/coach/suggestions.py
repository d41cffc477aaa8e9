"""The moves that the coach recommends, each with its reason and its goal."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from types import EllipsisType
from typing import NamedTuple, Self

from freecell.coach.goals import Goal, find_goal
from freecell.coach.phrases import goal_message, move_message, reason_message, summary_message
from freecell.coach.reasons import Reason, explain, landing_card
from freecell.game.extra_field import ExtraField
from freecell.game.moves import Line, Move
from freecell.game.position import Turn
from freecell.words.language import say
from freecell.words.messages import Message


class _SuggestionFields(NamedTuple):
    turn: Turn
    reason: Reason


class Suggestion(ExtraField, _SuggestionFields):  # type: ignore[misc]
    """A move of a win, and why to make it. It unpacks as `turn` and `reason`, without `goal`."""

    _extra_field = "goal"
    _rest: Line = ()  # The moves of the win after this one.

    def __new__(cls, turn: Turn, reason: Reason, goal: Goal | EllipsisType | None = ...) -> Self:
        suggestion = super().__new__(cls, turn, reason)
        if goal is not ...:  # None is a valid goal, so `...` stands for "work it out when needed".
            suggestion.goal = goal
        return suggestion

    @property
    def move(self) -> Move:
        return self.turn.move

    @cached_property
    def goal(self) -> Goal | None:
        """What the move works towards. Found on first use, as that replays the rest of the win."""
        return find_goal(self.turn, self._rest)

    def text(self, lang: str = "en") -> str:
        return say(move_message(self.move, landing_card(self.turn)), lang)

    def reason_text(self, lang: str = "en") -> str:
        return say(reason_message(self.reason), lang)

    def goal_text(self, lang: str = "en") -> str | None:
        return say(goal_message(self.goal), lang) if self.goal else None


def suggest(turn: Turn, rest: Line) -> Suggestion:
    """Explain `turn`, given the `rest` of the win that follows it."""
    return _suggestion(turn, explain(turn, turn.after.turns(rest)), rest)


def suggest_all(turns: Sequence[Turn]) -> tuple[Suggestion, ...]:
    """Explain every move of a whole win."""
    line = tuple(turn.step for turn in turns)
    return tuple(
        _suggestion(turn, explain(turn, islice(turns, played, None)), line[played:])
        for played, turn in enumerate(turns, start=1)
    )


def summarize(moves: Sequence[Suggestion]) -> Message | None:
    """One sentence on what the consecutive `moves` achieve together; None if there are none."""
    if not moves:
        return None
    return summary_message(len(moves), moves[0].turn.before, moves[-1].turn.after, moves[-1].goal)


def _suggestion(turn: Turn, reason: Reason, rest: Line) -> Suggestion:
    suggestion = Suggestion(turn, reason)
    suggestion._rest = rest
    return suggestion
