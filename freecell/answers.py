"""Answers a question of `freecell.wire`: runs the coach, and returns the answer's JSON."""

from typing import TypeAlias

from freecell.coach.advice import hint, rescue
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
from freecell.wire.searches import SearchedJson

LineQuestion: TypeAlias = SolveQuestion | HintQuestion | RescueQuestion
"""The questions that are answered from one winning line, which may already be stored."""


def answer(
    question: Question,
    lines: LineStore,
    *,
    memory_mb: int = Limit().memory_mb,
    should_stop: ShouldStop = None,
) -> SearchedJson:
    """Answer `question`, searching for whatever `lines` does not already hold."""
    game = question.game
    budget = Budget(Limit(seconds=question.time_limit, memory_mb=memory_mb), should_stop)
    planner = Planner(lines, Effort(question.effort), budget)
    match question:
        case AnalyzeQuestion():
            return searches.analysis_json(game, analyze(game.position, planner))
        case ReviewQuestion():
            return searches.review_json(game, review(game.past(), planner))
        case RateQuestion():
            return searches.rating_json(game, rate_within(game.position, budget))
    assert isinstance(question, LineQuestion)
    return _answer_from_plan(question, planner.plan(game.position), planner)


def stored_answer(question: LineQuestion, lines: LineStore) -> SearchedJson | None:
    """What `answer` would return, or None if that needs a search."""
    # The answer for a lost game also needs verdicts for its earlier positions. A stopped budget
    # runs no search, but sets `work.cached` to false if one is asked for. So that flag tells
    # whether the store had everything.
    budget = Budget(Limit(seconds=question.time_limit))
    budget.stopped = True
    planner = Planner(lines, Effort(question.effort), budget)
    plan = planner.stored_plan(question.game.position)
    found = _answer_from_plan(question, plan, planner) if plan else None
    return found if budget.work.cached else None


def _answer_from_plan(question: LineQuestion, plan: Plan, planner: Planner) -> SearchedJson:
    game = question.game
    past = game.earlier or game.past
    match question:
        case SolveQuestion():
            return searches.solution_json(game, plan, single_cards=question.single_cards)
        case HintQuestion():
            return searches.hint_json(game, hint(plan, past, planner))
        case RescueQuestion(count=count, count_harmless=count_harmless):
            advice = rescue(plan, past, planner, count=count, count_harmless=count_harmless)
            return searches.rescue_json(game, advice)
