"""The request schemas: the types of `freecell.wire`, plus HTTP's own fields such as `wait`."""

from enum import StrEnum
from typing import Annotated, Final, TypedDict

from freecell.coach import Difficulty
from freecell.game.deals import LAST_DEAL, LAST_DRAWN_DEAL
from freecell.wire import Default, Length, Seconds, deals, games, lookups, questions
from freecell.wire.earlier import EarlierRequest
from freecell.wire.limits import DEFAULT_WAIT, MAX_CALENDAR_DAYS, MAX_WAIT
from freecell.wire.parts import RulesToUse
from freecell.wire.tracks import MAIN_TRACK
from freecell.words.catalogues import languages
from service.schemas.derive import request_schema

Language = StrEnum("Language", {name: name for name in languages()})  # type: ignore[misc]


class _Language(TypedDict, total=False):
    lang: Annotated[Language, "Otherwise Accept-Language, otherwise English"]


class _Waiting(_Language):
    wait: Annotated[
        float, "Seconds to wait before answering 202", Seconds(MAX_WAIT), Default(DEFAULT_WAIT)
    ]


class _Polling(_Language):
    wait: Annotated[float, "Seconds to wait for its end", Seconds(MAX_WAIT), Default(0)]


class _RandomDeal(_Waiting, total=False):
    solvable: Annotated[bool, "False gives any deal, unchecked", Default(True)]
    difficulty: Difficulty
    max_deal: Annotated[
        int, "The highest deal number to give", range(1, LAST_DEAL + 1), Default(LAST_DRAWN_DEAL)
    ]


class _Choices(_Language):
    all: Annotated[bool, "True adds the rarer options, such as `columns`", Default(False)]


class _Track(_Language):
    track: Annotated[str, "Which of the daily deals", Length(0, 64), Default(MAIN_TRACK)]


class _PlayersDay(_Track, total=False):
    timezone: Annotated[
        str, "The player's zone, such as Asia/Tokyo. It counts only with local dates", Length(1, 64)
    ]


class _Days(_Track):
    days: Annotated[int, "Today is the first", range(1, MAX_CALENDAR_DAYS + 1), Default(30)]


GAME: Final = request_schema("GameRequest", games.GameRequest, _Language)
# Generated clients use these names, so a hint's is not HintRequest.
HINT: Final = request_schema("SearchRequest", questions.HintQuestion, EarlierRequest, _Waiting)
ANALYZE: Final = request_schema("AnalyzeRequest", questions.AnalyzeQuestion, _Waiting)
REVIEW: Final = request_schema("ReviewRequest", questions.ReviewQuestion, _Waiting)
RATE: Final = request_schema("RateRequest", questions.RateQuestion, _Waiting)
SOLVE: Final = request_schema("SolveRequest", questions.SolveQuestion, _Waiting)
RESCUE: Final = request_schema("RescueRequest", questions.RescueQuestion, EarlierRequest, _Waiting)
VERIFY: Final = request_schema("VerifyRequest", lookups.VerifyRequest, _Language)
RESULT: Final = request_schema("ResultRequest", deals.ResultRequest, _Language)
DAILY: Final = request_schema("DailyRequest", deals.DailyRequest, _Waiting)

LANGUAGE_QUERY: Final = request_schema("LanguageQuery", _Language, in_query=True)
CHOICES_QUERY: Final = request_schema("ChoicesQuery", _Choices, in_query=True)
JOB_QUERY: Final = request_schema("JobQuery", _Polling, in_query=True)
RULES_QUERY: Final = request_schema("RulesQuery", RulesToUse, _Language, in_query=True)
RANDOM_DEAL_QUERY: Final = request_schema("RandomDealQuery", RulesToUse, _RandomDeal, in_query=True)
TRACK_QUERY: Final = request_schema("TrackQuery", _Track, in_query=True)
DAY_QUERY: Final = request_schema("DayQuery", _PlayersDay, in_query=True)
CALENDAR_QUERY: Final = request_schema("CalendarQuery", _Days, in_query=True)
