"""The questions that may need a search: a request's body, a command's options and a job alike."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import Field, dataclass, fields
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Final, Self

from freecell.coach.advice import RESCUE_MOVES, hint, rescue
from freecell.coach.analysis import analyze
from freecell.coach.budget import Budget, ShouldStop
from freecell.coach.lines import LineStore
from freecell.coach.planner import Plan, Planner
from freecell.coach.rating import rate_within
from freecell.coach.review import review
from freecell.search.limits import Effort, Limit
from freecell.wire import Json, Seconds, searches
from freecell.wire.games import GameState, read_canonical, write_canonical
from freecell.wire.limits import MAX_RESCUE_COUNT, MAX_TIME_LIMIT
from freecell.wire.searches import SearchedJson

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
class Question(ABC):
    """Each field after `game` is a field of the request."""

    kind: ClassVar[Kind]
    looks_back: ClassVar[bool] = False  # Whether the moves that led to a position can matter.

    game: GameState
    effort: Annotated[Effort, _EFFORTS] = Effort.NORMAL
    time_limit: Annotated[float, "Seconds of search", Seconds(MAX_TIME_LIMIT, above_zero=True)] = (
        DEFAULT_TIME_LIMIT
    )

    @classmethod
    def options(cls) -> tuple[Field[Any], ...]:
        return fields(cls)[1:]

    @classmethod
    def about(cls, game: GameState, sent: Mapping[str, Any]) -> Self:
        """What was `sent` is checked already, and may hold more than this question takes."""
        return cls(game, **{it.name: sent[it.name] for it in cls.options() if it.name in sent})

    def to_job(self) -> Json:
        options = {it.name: getattr(self, it.name) for it in self.options()}
        return write_canonical(self.game, with_past=self.looks_back) | options

    @classmethod
    def from_job(cls, payload: Json) -> Self:
        return cls.about(read_canonical(payload), payload)

    def planner(
        self, lines: LineStore, memory_mb: int = Limit().memory_mb, should_stop: ShouldStop = None
    ) -> Planner:
        limit = Limit(seconds=self.time_limit, memory_mb=memory_mb)
        return Planner(lines, Effort(self.effort), Budget(limit, should_stop))

    @abstractmethod
    def answer(self, planner: Planner) -> SearchedJson:
        """Search as far as needed."""


class LineQuestion(Question):
    """One win from the position answers it, so a stored one may."""

    def answer(self, planner: Planner) -> SearchedJson:
        return self.tell(planner.plan(self.game.position), planner)

    def recall(self, planner: Planner) -> SearchedJson | None:
        """The same answer, if it takes no search."""
        planner.budget.stopped = True  # The way back from a lost game may be unknown yet.
        plan = planner.recall(self.game.position)
        answer = self.tell(plan, planner) if plan else None
        return answer if planner.budget.work.cached else None

    @abstractmethod
    def tell(self, plan: Plan, planner: Planner) -> SearchedJson: ...


@dataclass(frozen=True)
class SolveQuestion(LineQuestion):
    kind = Kind.SOLVE
    single_cards: Annotated[bool, "Spell supermoves out card by card"] = False

    def tell(self, plan: Plan, _: Planner) -> searches.SolutionJson:
        return searches.solution_json(self.game, plan, single_cards=self.single_cards)


class HintQuestion(LineQuestion):
    kind, looks_back = Kind.HINT, True

    def tell(self, plan: Plan, planner: Planner) -> searches.HintJson:
        return searches.hint_json(self.game, hint(plan, self.game.past, planner))


@dataclass(frozen=True)
class RescueQuestion(LineQuestion):
    kind, looks_back = Kind.RESCUE, True
    count: Annotated[int, "How many moves", range(1, MAX_RESCUE_COUNT + 1)] = RESCUE_MOVES
    count_harmless: Annotated[bool, "Whether a harmless card's move home counts as one"] = True

    def tell(self, plan: Plan, planner: Planner) -> searches.RescueJson:
        count, harmless = self.count, self.count_harmless
        advice = rescue(plan, self.game.past, planner, count=count, count_harmless=harmless)
        return searches.rescue_json(self.game, advice)


class AnalyzeQuestion(Question):
    kind = Kind.ANALYZE

    def answer(self, planner: Planner) -> searches.AnalysisJson:
        return searches.analysis_json(self.game, analyze(self.game.position, planner))


class ReviewQuestion(Question):
    kind, looks_back = Kind.REVIEW, True

    def answer(self, planner: Planner) -> searches.ReviewJson:
        return searches.review_json(self.game, review(self.game.past(), planner))


class RateQuestion(Question):
    kind = Kind.RATE

    def answer(self, planner: Planner) -> searches.RatingJson:
        return searches.rating_json(self.game, rate_within(self.game.position, planner.budget))


QUESTIONS: Final[tuple[type[Question], ...]] = (
    *(SolveQuestion, HintQuestion, RescueQuestion),
    *(AnalyzeQuestion, ReviewQuestion, RateQuestion),
)
