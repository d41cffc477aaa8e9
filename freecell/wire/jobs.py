"""What stands in place of an answer: a job that has yet to give one, or a problem."""

from enum import StrEnum
from typing import Annotated, NotRequired, TypeAlias, TypedDict

from freecell.game.errors import FreeCellError
from freecell.wire import Answer, searches
from freecell.wire.deals import DailyJson, RandomDealJson
from freecell.words.messages import Message


class ProblemJson(TypedDict):
    """RFC 9457. The error's parameters come as further fields."""

    status: int
    title: Message
    code: Annotated[str, "Stable, for programs"]
    detail: Annotated[Message, "The cause and its place, in the caller's language"]


def error_json(error: FreeCellError, lang: str) -> Answer:
    return error.params | {"code": error.code, "detail": error.detail(lang)}


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"

    @property
    def ended(self) -> bool:
        return self not in {State.QUEUED, State.RUNNING}


_Advice: TypeAlias = searches.SolutionJson | searches.HintJson | searches.RescueJson
_Judgement: TypeAlias = searches.AnalysisJson | searches.ReviewJson | searches.RatingJson
JobResult: TypeAlias = _Advice | _Judgement | DailyJson | RandomDealJson


class JobJson(TypedDict):
    id: str
    kind: str
    state: State
    result: NotRequired[Annotated[JobResult, "Once done: what its route would have answered"]]
    error: NotRequired[Annotated[ProblemJson, "Once failed or cancelled"]]
