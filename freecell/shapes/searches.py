"""The questions that may need a search, and their answers."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Final, NoReturn

from freecell.coach import RESCUE_MOVES, Coach, Hint, LineStore, Rescue, ReviewedMove, Undo, rate
from freecell.coach.budget import ShouldStop, Work
from freecell.request import GameState
from freecell.search import Effort, Limit, Verdict
from freecell.shapes.parts import (
    Body,
    auto_before_json,
    game_json,
    move_json,
    position_json,
    suggestion_json,
)
from freecell.solver import DEFAULT_LIMIT


class Kind(StrEnum):
    SOLVE = "solve"
    HINT = "hint"
    RESCUE = "rescue"
    ANALYZE = "analyze"
    REVIEW = "review"
    RATE = "rate"


@dataclass(frozen=True, slots=True)
class Question:
    """`count` is for a rescue, and `single_cards` for a solve."""

    kind: Kind
    game: GameState
    effort: Effort = Effort.NORMAL
    limit: Limit = DEFAULT_LIMIT
    count: int = RESCUE_MOVES
    single_cards: bool = False


def answer(
    question: Question, lines: LineStore | None = None, *, should_stop: ShouldStop = None
) -> Body:
    """Search as far as needed. The body has no language yet: see `word`."""
    return _ask(Coach(lines), question, should_stop)


def recall(question: Question, lines: LineStore) -> Body | None:
    """The same answer if stored lines are enough for it, or else None. It never searches."""
    if question.kind in (Kind.SOLVE, Kind.HINT, Kind.RESCUE):
        with suppress(_NotStoredError):
            return _ask(Coach(lines, _solver=_refuse_to_search), question, None)
    return None


class _NotStoredError(Exception):
    """The answer needs a search."""


def _refuse_to_search(*_: object, **__: object) -> NoReturn:
    raise _NotStoredError


def _ask(coach: Coach, question: Question, should_stop: ShouldStop) -> Body:
    return _ANSWERS[question.kind](coach, question, should_stop) | game_json(question.game)


def _solve(coach: Coach, asked: Question, should_stop: ShouldStop) -> Body:
    plan = coach.solve(asked.game.position, asked.effort, asked.limit, should_stop=should_stop)
    moves = [move_json(*move) for move in plan.moves(single_cards=asked.single_cards)]
    return {
        **_outcome(plan.verdict, plan.work),
        "length": len(moves) if plan.verdict is Verdict.SOLVABLE else None,
        "notation": " ".join(move["notation"] for move in moves),
        "moves": moves,
    }


def _hint(coach: Coach, asked: Question, should_stop: ShouldStop) -> Body:
    hint = coach.hint(asked.game.history, asked.effort, asked.limit, should_stop=should_stop)
    return {**_outcome(hint.verdict, hint.work), "move": suggestion_json(hint.move), **_rest(hint)}


def _rescue(coach: Coach, asked: Question, should_stop: ShouldStop) -> Body:
    rescue = coach.rescue(
        asked.game.history, asked.effort, asked.limit, count=asked.count, should_stop=should_stop
    )
    return {
        **_outcome(rescue.verdict, rescue.work),
        "available": rescue.available,
        "moves": [move_json(*move) for move in rescue.moves],
        **_rest(rescue),
    }


def _analyze(coach: Coach, asked: Question, should_stop: ShouldStop) -> Body:
    found = coach.analyze(asked.game.position, asked.effort, asked.limit, should_stop=should_stop)
    return {
        **_outcome(found.verdict, found.work),
        "length": found.length,
        "moves": [
            move_json(move.turn, move.reason)
            | {"verdict": move.verdict.value, "moves_left": move.moves_left}
            for move in found.moves
        ],
    }


def _review(coach: Coach, asked: Question, should_stop: ShouldStop) -> Body:
    review = coach.review(asked.game.history, asked.effort, asked.limit, should_stop=should_stop)
    return {
        **_outcome(review.verdict, review.work),
        "lost_at": review.lost_at,
        "moves": [_reviewed_move(move) for move in review.moves],
    }


def _rate(_: Coach, asked: Question, should_stop: ShouldStop) -> Body:
    rating = rate(asked.game.position, asked.limit, should_stop=should_stop)
    return {
        **_outcome(rating.verdict, rating.work),
        "length": rating.length,
        "cells_needed": rating.cells_needed,
        "difficulty": rating.difficulty and rating.difficulty.value,
    }


_ANSWERS: Final[dict[Kind, Callable[[Coach, Question, ShouldStop], Body]]] = {
    Kind.SOLVE: _solve,
    Kind.HINT: _hint,
    Kind.RESCUE: _rescue,
    Kind.ANALYZE: _analyze,
    Kind.REVIEW: _review,
    Kind.RATE: _rate,
}


def _outcome(verdict: Verdict, work: Work) -> Body:
    return {
        "verdict": verdict.value,
        "search": {
            "positions": work.positions,
            "milliseconds": round(work.seconds * 1000, 2),
            "cached": work.cached,
        },
    }


def _rest(advice: Hint | Rescue) -> Body:
    return {
        "moves_left": advice.moves_left,
        "position_after": position_json(advice.position_after),
        "undo": advice.undo and _undo(advice.undo),
    }


def _undo(undo: Undo) -> Body:
    after = undo.better_move.turn.after if undo.better_move else undo.position.autoplay()[1]
    return {
        "count": undo.count,
        "proved": undo.proved,
        "position": position_json(undo.position),
        "auto_before": auto_before_json(undo.position),
        "better_move": suggestion_json(undo.better_move),
        "moves_left": undo.moves_left,
        "position_after": position_json(after),
    }


def _reviewed_move(move: ReviewedMove) -> Body:
    return {
        "index": move.index,
        **move_json(move.turn),
        "verdict": move.verdict.value,
        "moves_left": move.moves_left,
        "mark": move.mark and move.mark.value,
        "auto_before": auto_before_json(move.turn.before) if move.better_move else [],
        "better_move": suggestion_json(move.better_move),
    }
