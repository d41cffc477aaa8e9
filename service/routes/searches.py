"""The questions that may need a search."""

from typing import Final

from flask import Response

from freecell.wire import Json, questions, searches
from freecell.wire.games import read_game
from freecell.wire.limits import MAX_IDEMPOTENCY_KEY_LENGTH
from freecell.words.messages import N_
from service.http import problems
from service.http.request import backend, caller, request
from service.http.responses import respond_or_accept
from service.schemas import requests
from service.schemas.openapi import Routes, parameter
from worker.features.searches import Retryable

routes = Routes("searches", __name__, description="Answered by a worker, or from a stored line")

IDEMPOTENCY_KEY: Final = parameter(
    "header",
    "Idempotency-Key",
    "A retry with the same key and body gets the same job",
    type="string",
    maxLength=MAX_IDEMPOTENCY_KEY_LENGTH,
)
NEW_GAME: Final = {"deal": 617}
GAME_IN_PLAY: Final = {"deal": 1, "history": "4a 7b 74"}


@routes.on("POST", "/v1/solve", IDEMPOTENCY_KEY)
@routes.body(requests.SOLVE, NEW_GAME)
@routes.answers(searches.SolutionJson, may_return_202=True)
def solve(body: Json) -> Response:
    """A complete solution"""
    return _ask(questions.SolveQuestion, body)


@routes.on("POST", "/v1/hint", IDEMPOTENCY_KEY)
@routes.body(requests.HINT, NEW_GAME)
@routes.answers(searches.HintJson, may_return_202=True)
def hint(body: Json) -> Response:
    """The next move of a win

    Following hints always wins. If the game is lost, `undo` is the way back through `earlier`
    or `history`.
    """
    return _ask(questions.HintQuestion, body)


@routes.on("POST", "/v1/rescue", IDEMPOTENCY_KEY)
@routes.body(requests.RESCUE, GAME_IN_PLAY)
@routes.answers(searches.RescueJson, may_return_202=True)
def rescue(body: Json) -> Response:
    """The next few moves of a win

    Show an ad only if `available` is true.
    """
    return _ask(questions.RescueQuestion, body)


@routes.on("POST", "/v1/analyze", IDEMPOTENCY_KEY)
@routes.body(requests.ANALYZE, GAME_IN_PLAY)
@routes.answers(searches.AnalysisJson, may_return_202=True)
def analyze(body: Json) -> Response:
    """A verdict on every legal move"""
    return _ask(questions.AnalyzeQuestion, body)


@routes.on("POST", "/v1/review", IDEMPOTENCY_KEY)
@routes.body(requests.REVIEW, GAME_IN_PLAY)
@routes.answers(searches.ReviewJson, may_return_202=True)
def review(body: Json) -> Response:
    """A mark for each move of `history`"""
    return _ask(questions.ReviewQuestion, body)


@routes.on("POST", "/v1/rate", IDEMPOTENCY_KEY)
@routes.body(requests.RATE, NEW_GAME)
@routes.answers(searches.RatingJson, may_return_202=True)
def rate(body: Json) -> Response:
    """How hard a deal or a position is"""
    return _ask(questions.RateQuestion, body)


def _ask(question_type: type[questions.Question], body: Json) -> Response:
    question = question_type.from_fields(read_game(body), body)
    reply = backend().searches.ask(question, caller(body["wait"]), _retryable())
    return respond_or_accept(reply)


def _retryable() -> Retryable | None:
    if not (key := request.environ.get("HTTP_IDEMPOTENCY_KEY")):
        return None
    if len(key) > MAX_IDEMPOTENCY_KEY_LENGTH:
        template = N_("{field} must be a text of {minimum} to {maximum} characters")
        raise problems.invalid_field(
            "Idempotency-Key", template, minimum=1, maximum=MAX_IDEMPOTENCY_KEY_LENGTH
        )
    body = {name: value for name, value in request.document.items() if name not in ("wait", "lang")}
    return Retryable(f"{request.key_name} {key}", body)  # Callers' keys must not collide.
