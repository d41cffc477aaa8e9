"""Numbered and random deals."""

import re
import secrets

from flask import Response

from freecell import Rules
from freecell.daily import check_difficulty
from freecell.deals import LAST_DEAL, LAST_DRAWN_DEAL
from freecell.messages import N_
from freecell.request import read_rules
from freecell.shapes import deal_body, rated_deal_body
from service import problems
from service.exchange import backend, request, respond
from service.openapi import Routes, parameter
from service.schemas import answers
from service.schemas.requests import RandomDealQuery, RulesQuery
from service.waiting import run_job
from worker.jobs import Json, Lane, Order
from worker.logs import request_id
from worker.records import Shelf
from worker.stock import DRAW

routes = Routes("deals", __name__, description="Starting positions")


@routes.get_route("/v1/deals/random")
@routes.query(RandomDealQuery)
@routes.answers(answers.RandomDeal, later=answers.Job)
def random_deal(query: Json) -> Response:
    """A random deal, which was solved and replayed unless you say otherwise"""
    rules, difficulty = _rules_in(query), query.get("difficulty")
    if not query["solvable"]:
        if difficulty:
            template = N_("Only a solved deal has a {field}, so it cannot go with solvable=false")
            raise problems.invalid_field("difficulty", template)
        return respond(deal_body(1 + secrets.randbelow(LAST_DRAWN_DEAL), rules))

    shelf = Shelf(rules, check_difficulty(rules, difficulty) if difficulty else None)
    if stocked := backend().stock.take(shelf):
        return respond(rated_deal_body(stocked))
    order = Order(
        DRAW,
        Lane.INTERACTIVE,
        shelf.to_json(),
        request_id=request_id.get(),
        lang=request.asked_language,
    )
    return run_job(order, query["wait"])


@routes.get_route(
    "/v1/deals/<number>",
    parameter(
        "path", "number", "Microsoft's", type="integer", minimum=1, maximum=LAST_DEAL, default=617
    ),
)
@routes.query(RulesQuery)
@routes.answers(answers.Deal)
def numbered_deal(query: Json, number: str) -> Response:
    """A deal by its number"""
    # What is no number at all gets the same refusal as a number out of range.
    value = int(number) if re.fullmatch(r"[0-9]{1,20}", number) else 0
    return respond(deal_body(value, _rules_in(query)))


def _rules_in(query: Json) -> Rules:
    return read_rules(
        {name: query.get(name) for name in ("game", "cells", "take_back", "autoplay")}
    )
