"""The questions that may need a search."""

from dataclasses import replace
from typing import Final

import orjson
from flask import Response

from freecell.messages import N_
from freecell.shapes import Kind, word
from service import problems
from service.exchange import backend, request, respond
from service.games import game_in
from service.limits import MAX_IDEMPOTENCY_KEY_LENGTH
from service.openapi import Routes, parameter
from service.schemas import answers
from service.schemas.answers import Job
from service.schemas.requests import RescueRequest, SearchRequest, SolveRequest
from service.waiting import answer_with, run_job, submit_and_wait, wait_for
from worker.jobs import Json, Order
from worker.logs import request_id
from worker.searches import lane_for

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


@routes.post_route("/v1/solve", IDEMPOTENCY_KEY)
@routes.body(SolveRequest, NEW_GAME)
@routes.answers(answers.Solution, later=Job)
def solve(body: Json) -> Response:
    """A whole win"""
    return _search(Kind.SOLVE, body)


@routes.post_route("/v1/hint", IDEMPOTENCY_KEY)
@routes.body(SearchRequest, NEW_GAME)
@routes.answers(answers.Hint, later=Job)
def hint(body: Json) -> Response:
    """The next move of a win

    Following hints always wins. In a lost position with a `history`, `undo` is the way back.
    """
    return _search(Kind.HINT, body)


@routes.post_route("/v1/rescue", IDEMPOTENCY_KEY)
@routes.body(RescueRequest, GAME_IN_PLAY)
@routes.answers(answers.Rescue, later=Job)
def rescue(body: Json) -> Response:
    """The next few moves of a win

    Show an ad only if `available` is true.
    """
    return _search(Kind.RESCUE, body)


@routes.post_route("/v1/analyze", IDEMPOTENCY_KEY)
@routes.body(SearchRequest, GAME_IN_PLAY)
@routes.answers(answers.Analysis, later=Job)
def analyze(body: Json) -> Response:
    """A verdict on every legal move"""
    return _search(Kind.ANALYZE, body)


@routes.post_route("/v1/review", IDEMPOTENCY_KEY)
@routes.body(SearchRequest, GAME_IN_PLAY)
@routes.answers(answers.Review, later=Job)
def review(body: Json) -> Response:
    """A mark for each move of `history`"""
    return _search(Kind.REVIEW, body)


@routes.post_route("/v1/rate", IDEMPOTENCY_KEY)
@routes.body(SearchRequest, NEW_GAME)
@routes.answers(answers.Rating, later=Job)
def rate(body: Json) -> Response:
    """How hard a deal or a position is"""
    return _search(Kind.RATE, body)


def _search(kind: Kind, body: Json) -> Response:
    game = game_in(body)
    wait = body.pop("wait")
    body.pop("lang", None)

    job_id = _idempotent_id(kind, body)
    if job_id and (earlier := backend().store.jobs.get(job_id)):
        return answer_with(wait_for(earlier, wait) or earlier)
    if stored := backend().searches.recall(kind, game, body):
        return respond(word(stored, request.language))

    order = Order(
        kind, lane_for(body), body, request_id=request_id.get(), lang=request.asked_language
    )
    if job_id:
        return answer_with(submit_and_wait(replace(order, id=job_id), wait))
    return run_job(order, wait)


def _idempotent_id(kind: Kind, body: Json) -> str | None:
    key = request.environ.get("HTTP_IDEMPOTENCY_KEY")
    if not key:
        return None
    if len(key) > MAX_IDEMPOTENCY_KEY_LENGTH:
        template = N_("{field} must be a text of {minimum} to {maximum} characters")
        raise problems.invalid_field(
            "Idempotency-Key", template, minimum=1, maximum=MAX_IDEMPOTENCY_KEY_LENGTH
        )
    purpose = orjson.dumps([request.key_name, key, kind, body], option=orjson.OPT_SORT_KEYS)
    return backend().dispatcher.ids_for([purpose])[0]
