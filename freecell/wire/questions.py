"""The questions that may need a search.

One class describes a request's body, a command's options and a job's payload.
`freecell.answers` answers them.
"""

from collections.abc import Mapping
from dataclasses import Field, dataclass, fields
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Final, Self

from freecell.coach.advice import RESCUE_MOVES
from freecell.search.limits import Effort
from freecell.wire import Json, Seconds
from freecell.wire.games import GameState, read_canonical, write_canonical
from freecell.wire.limits import MAX_RESCUE_COUNT, MAX_TIME_LIMIT

DEFAULT_TIME_LIMIT: Final = 5.0
_EFFORTS: Final = "`fast`: the first win. `normal`: a short one. `best`: the shortest found in time"


class Kind(StrEnum):
    SOLVE = "solve"
    HINT = "hint"
    RESCUE = "rescue"
    ANALYZE = "analyze"
    REVIEW = "review"
    RATE = "rate"


@dataclass(frozen=True)
class Question:
    """A game and the options of its search. Each option is also a field of the request."""

    kind: ClassVar[Kind]
    uses_history: ClassVar[bool] = False  # Whether the answer can depend on the moves played.

    game: GameState
    effort: Annotated[Effort, _EFFORTS] = Effort.NORMAL
    time_limit: Annotated[float, "Seconds of search", Seconds(MAX_TIME_LIMIT, above_zero=True)] = (
        DEFAULT_TIME_LIMIT
    )

    @classmethod
    def options(cls) -> tuple[Field[Any], ...]:
        """Every field but `game`."""
        return fields(cls)[1:]

    @classmethod
    def about(cls, game: GameState, sent: Mapping[str, Any]) -> Self:
        """Build the question from validated values, ignoring any that are not its options."""
        return cls(game, **{it.name: sent[it.name] for it in cls.options() if it.name in sent})

    def to_json(self) -> Json:
        """The canonical form: equal questions give equal JSON, however they were written."""
        options = {it.name: getattr(self, it.name) for it in self.options()}
        return write_canonical(self.game, with_past=self.uses_history) | options

    @classmethod
    def from_json(cls, payload: Json) -> Self:
        return cls.about(read_canonical(payload), payload)


@dataclass(frozen=True)
class SolveQuestion(Question):
    kind = Kind.SOLVE
    single_cards: Annotated[bool, "Spell supermoves out card by card"] = False


class HintQuestion(Question):
    kind, uses_history = Kind.HINT, True


@dataclass(frozen=True)
class RescueQuestion(Question):
    kind, uses_history = Kind.RESCUE, True
    count: Annotated[int, "How many moves", range(1, MAX_RESCUE_COUNT + 1)] = RESCUE_MOVES
    count_harmless: Annotated[bool, "Whether a harmless card's move home counts as one"] = True


class AnalyzeQuestion(Question):
    kind = Kind.ANALYZE


class ReviewQuestion(Question):
    kind, uses_history = Kind.REVIEW, True


class RateQuestion(Question):
    kind = Kind.RATE


QUESTIONS: Final[tuple[type[Question], ...]] = (
    *(SolveQuestion, HintQuestion, RescueQuestion),
    *(AnalyzeQuestion, ReviewQuestion, RateQuestion),
)
