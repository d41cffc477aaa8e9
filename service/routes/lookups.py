"""The questions that the rules alone answer. They need no store."""

from flask import Response

from freecell.request import read_auto_moves
from freecell.shapes import inspect_body, verify_body
from service.exchange import request, respond
from service.games import game_in, moves_in
from service.openapi import Routes
from service.schemas import answers
from service.schemas.requests import GameRequest, VerifyRequest
from worker.jobs import Json

routes = Routes("lookups", __name__, description="Answered at once, from the rules")


@routes.post_route("/v1/inspect")
@routes.body(GameRequest, {"deal": 617})
@routes.answers(answers.Inspection)
def inspect(body: Json) -> Response:
    """The legal moves, a dead end, or the finish"""
    return respond(inspect_body(game_in(body), request.language))


@routes.post_route("/v1/verify")
@routes.body(VerifyRequest, {"deal": 1, "moves": "4a 7b 74"})
@routes.answers(answers.Verification)
def verify(body: Json) -> Response:
    """Replay moves, and explain the first illegal one"""
    auto_moves = read_auto_moves(body.get("auto_moves"))
    return respond(verify_body(game_in(body), moves_in(body), auto_moves, request.language))
