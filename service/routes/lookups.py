"""The questions that the rules alone answer. They need no store."""

from flask import Response

from freecell.wire import Json
from freecell.wire.choices import ChoicesJson, choices_json
from freecell.wire.games import read_game
from freecell.wire.lookups import (
    InspectionJson,
    VerificationJson,
    inspection_json,
    verification_json,
)
from service.http.responses import respond
from service.schemas import requests
from service.schemas.openapi import Routes

routes = Routes("lookups", __name__, description="Answered at once, from the rules")


@routes.on("POST", "/v1/inspect")
@routes.body(requests.GAME, {"deal": 617})
@routes.answers(InspectionJson)
def inspect(body: Json) -> Response:
    """The legal moves, a dead end, or the moves that finish the game"""
    return respond(inspection_json(read_game(body)))


@routes.on("POST", "/v1/verify")
@routes.body(requests.VERIFY, {"deal": 1, "moves": "4a 7b 74"})
@routes.answers(VerificationJson)
def verify(body: Json) -> Response:
    """Replay moves, and explain the first illegal one"""
    return respond(verification_json(body))


@routes.on("GET", "/v1/rules")
@routes.query(requests.CHOICES_QUERY)
@routes.answers(ChoicesJson)
def rules(query: Json) -> Response:
    """The games and rule options, under names for players"""
    return respond(choices_json(everything=query["all"]))
