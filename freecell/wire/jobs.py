"""The JSON of a background job, and of an error response."""

from enum import StrEnum
from typing import Annotated, NotRequired, TypeAlias, TypedDict

from freecell.game.errors import FreeCellError
from freecell.wire import Answer, searches
from freecell.wire.deals import DailyJson, RandomDealJson
from freecell.words.messages import Message


class ProblemJson(TypedDict):
    """An error, as RFC 9457 problem details. Its parameters are added as further fields."""

    status: int
    title: Message
    code: Annotated[str, "A stable code, for programs"]
    detail: Annotated[Message, "What is wrong and where, in the caller's language"]


def error_json(error: FreeCellError, lang: str) -> Answer:
    """An error's code, parameters and sentence: a `ProblemJson` without its HTTP fields."""
    return error.params | {"code": error.code, "detail": error.detail(lang)}


class State(StrEnum):
    """How far a job has got."""

    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"

    @property
    def ended(self) -> bool:
        """Whether the job has finished, successfully or not."""
        return self not in {State.QUEUED, State.RUNNING}


_Advice: TypeAlias = searches.SolutionJson | searches.HintJson | searches.RescueJson
_Judgement: TypeAlias = searches.AnalysisJson | searches.ReviewJson | searches.RatingJson
JobResult: TypeAlias = _Advice | _Judgement | DailyJson | RandomDealJson


class JobJson(TypedDict):
    id: str
    kind: str
    state: State
    result: NotRequired[Annotated[JobResult, "If `done`: the answer to the request"]]
    error: NotRequired[Annotated[ProblemJson, "If `failed` or `cancelled`: the cause"]]
