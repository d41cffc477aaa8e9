"""Answers a question of `freecell.wire`: runs the coach, and returns the answer's JSON."""

from typing import NoReturn, TypeAlias

from freecell.coach.advice import RescueSize, hint, rescue
from freecell.coach.analysis import analyze
from freecell.coach.budget import Budget, ShouldStop
from freecell.coach.lines import LineStore
from freecell.coach.planner import Plan, Planner
from freecell.coach.rating import rate_within
from freecell.coach.review import review
from freecell.search.limits import Effort, Limit
from freecell.wire import searches
from freecell.wire.questions import (
    AnalyzeQuestion,
    HintQuestion,
    Question,
    RateQuestion,
    RescueQuestion,
    ReviewQuestion,
    SolveQuestion,
)
from freecell.wire.searches import SearchAnswerJson

LineQuestion: TypeAlias = SolveQuestion | HintQuestion | RescueQuestion
"""The questions that are answered from one winning line, which may already be stored."""


def answer(
    question: Question,
    lines: LineStore,
    *,
    memory_mb: int = Limit().memory_mb,
    should_stop: ShouldStop = None,
) -> SearchAnswerJson:
    """Answer `question`, searching for whatever `lines` does not already hold."""
    game = question.game
    budget = Budget(Limit(seconds=question.time_limit, memory_mb=memory_mb), should_stop)
    planner = Planner(lines, Effort(question.effort), budget)
    match question:
        case AnalyzeQuestion():
            return searches.analysis_json(game, analyze(game.position, planner))
        case ReviewQuestion():
            return searches.review_json(game, review(game.past.history(), planner))
        case RateQuestion():
            return searches.rating_json(game, rate_within(game.position, budget))
    assert isinstance(question, LineQuestion)
    return _answer_from_plan(question, planner.plan(game.position), planner)


def stored_answer(question: LineQuestion, lines: LineStore) -> SearchAnswerJson | None:
    """What `answer` would return, or None if that needs a search."""
    budget = Budget(Limit(seconds=question.time_limit), solver=_refuse_to_search)
    planner = Planner(lines, Effort(question.effort), budget)
    try:
        return _answer_from_plan(question, planner.plan(question.game.position), planner)
    except _NeedsSearchError:
        return None


class _NeedsSearchError(Exception):
    """The store lacks a line that the answer needs."""


def _refuse_to_search(*_: object, **__: object) -> NoReturn:
    raise _NeedsSearchError


def _answer_from_plan(question: LineQuestion, plan: Plan, planner: Planner) -> SearchAnswerJson:
    game = question.game
    match question:
        case SolveQuestion():
            return searches.solution_json(game, plan, single_cards=question.single_cards)
        case HintQuestion():
            return searches.hint_json(game, hint(plan, game.past, planner))
        case RescueQuestion(count=count):
            size = RescueSize(count, question.max_count or count, question.count_harmless)
            return searches.rescue_json(game, rescue(plan, game.past, planner, size))
