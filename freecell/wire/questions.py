"""The requests that may need a search, called *questions*: solve, hint, rescue and so on.

Each has one class, which defines its HTTP body, its command's options and its job's payload.
`freecell.answers` runs the searches.
"""

from collections.abc import Mapping
from dataclasses import Field, dataclass, fields
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Final, Self

from freecell.coach.advice import RESCUE_MOVES
from freecell.game.fields import invalid
from freecell.search.limits import Effort
from freecell.wire import Json, Seconds
from freecell.wire.canonical import read_canonical, write_canonical
from freecell.wire.games import GameState
from freecell.wire.limits import MAX_RESCUE_COUNT, MAX_TIME_LIMIT
from freecell.words.messages import N_

DEFAULT_TIME_LIMIT: Final = 5.0
_EFFORT_HELP: Final = (
    "`fast`: the first win found. `normal`: a short win. `best`: the shortest within `time_limit`"
)


class Kind(StrEnum):
    """The name of a question, which is also the name of its route and of its command."""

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
    effort: Annotated[Effort, _EFFORT_HELP] = Effort.NORMAL
    time_limit: Annotated[
        float, "The most seconds to search", Seconds(MAX_TIME_LIMIT, above_zero=True)
    ] = DEFAULT_TIME_LIMIT

    @classmethod
    def options(cls) -> tuple[Field[Any], ...]:
        """Every field but `game`."""
        return fields(cls)[1:]

    @classmethod
    def from_fields(cls, game: GameState, sent: Mapping[str, Any]) -> Self:
        """Build the question from validated values, ignoring any that are not its options."""
        return cls(
            game,
            **{option.name: sent[option.name] for option in cls.options() if option.name in sent},
        )

    def to_json(self) -> Json:
        """The payload for a job. Equal questions give equal JSON, however they were written."""
        options = {option.name: getattr(self, option.name) for option in self.options()}
        return write_canonical(self.game, with_past=self.uses_history) | options

    @classmethod
    def from_json(cls, payload: Json) -> Self:
        """Read a job's payload, as `to_json` writes it."""
        return cls.from_fields(read_canonical(payload), payload)


@dataclass(frozen=True)
class SolveQuestion(Question):
    kind = Kind.SOLVE
    single_cards: Annotated[bool, "Split each supermove into single-card moves"] = False


class HintQuestion(Question):
    kind, uses_history = Kind.HINT, True


@dataclass(frozen=True)
class RescueQuestion(Question):
    kind, uses_history = Kind.RESCUE, True
    count: Annotated[int, "How many moves to give", range(1, MAX_RESCUE_COUNT + 1)] = RESCUE_MOVES
    max_count: Annotated[
        int | None,
        "Lets it go on past `count`, until it has made a gain and left a free cell or an empty "
        "column. Default: `count`",
        range(1, MAX_RESCUE_COUNT + 1),
    ] = None
    count_harmless: Annotated[
        bool, "Whether to count a move that sends home a card which is no longer needed"
    ] = True

    def __post_init__(self) -> None:
        if self.max_count is not None and self.max_count < self.count:
            raise invalid("max_count", N_("{field} must not be below count"))


class AnalyzeQuestion(Question):
    kind = Kind.ANALYZE


class ReviewQuestion(Question):
    kind, uses_history = Kind.REVIEW, True


class RateQuestion(Question):
    kind = Kind.RATE


QUESTIONS: Final[tuple[type[Question], ...]] = (
    SolveQuestion,
    HintQuestion,
    RescueQuestion,
    AnalyzeQuestion,
    ReviewQuestion,
    RateQuestion,
)
