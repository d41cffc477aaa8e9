"""Numbered and random deals."""

import re
import secrets

from flask import Response

from freecell import Rules
from freecell.game.deals import LAST_DEAL
from freecell.game.rules import OPTIONS
from freecell.wire import Json
from freecell.wire.deals import DealJson, RandomDealJson, deal_json
from freecell.wire.parts import read_rules
from freecell.words.messages import N_
from service.http import problems
from service.http.request import backend, caller
from service.http.responses import respond, respond_or_accept
from service.schemas import requests
from service.schemas.openapi import Routes, parameter

routes = Routes("deals", __name__, description="Starting positions")


@routes.on("GET", "/v1/deals/random")
@routes.query(requests.RANDOM_DEAL_QUERY)
@routes.answers(RandomDealJson, may_return_202=True)
def random_deal(query: Json) -> Response:
    """A random deal, which was solved and replayed unless you say otherwise"""
    rules, difficulty, max_deal = _rules_in(query), query.get("difficulty"), query["max_deal"]
    if not query["solvable"]:
        if difficulty:
            template = N_("Only a solved deal has a {field}, so it cannot go with solvable=false")
            raise problems.invalid_field("difficulty", template)
        return respond(deal_json(1 + secrets.randbelow(max_deal), rules))
    return respond_or_accept(
        backend().stock.take(rules, difficulty, max_deal, caller(query["wait"]))
    )


@routes.on(
    "GET",
    "/v1/deals/<number>",
    parameter("path", "number", "Microsoft's", 617, type="integer", minimum=1, maximum=LAST_DEAL),
)
@routes.query(requests.RULES_QUERY)
@routes.answers(DealJson)
def numbered_deal(query: Json, number: str) -> Response:
    """A deal by its number"""
    # Text that is not a number gets the same error as a number out of range.
    value = int(number) if re.fullmatch(r"[0-9]{1,20}", number) else 0
    return respond(deal_json(value, _rules_in(query)))


def _rules_in(query: Json) -> Rules:
    return read_rules({name: query.get(name) for name in OPTIONS})
