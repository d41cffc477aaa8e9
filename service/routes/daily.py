"""The deal of the day, and players' times for it."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import Final

from flask import Response
from werkzeug.http import http_date

from freecell import RatedDeal, deal, replay
from freecell.game.cards import DECK
from freecell.wire import Json
from freecell.wire.deals import CalendarJson, DailyJson, ReceiptJson, StatisticsJson
from freecell.wire.moves import read_moves
from freecell.words.messages import N_
from service.http import problems
from service.http.access import require_admin
from service.http.request import backend
from service.http.responses import respond
from service.schemas import requests
from service.schemas.openapi import Routes, parameter
from worker.tasks.dailies import GRACE

routes = Routes("daily", __name__, description="One deal a day for everybody")


def _today() -> date:
    return backend().dailies.today()


DATE: Final = parameter(
    "path", "day", "In the service's zone", _today, type="string", format="date"
)
WIN_OF_DEAL_1: Final = (
    "4a 7b 74 7c 47 24 34 63 63 87 18 82 18 84 1d 8h "
    "1h 61 56 86 36 dh 18v2 18 38 38 53 b8 68 41v5 26v3 25 54 2h 2b 2d 42v3 4c 75v4"
)


@routes.on("GET", "/v1/daily")
@routes.query(requests.LANGUAGE_QUERY)
@routes.answers(DailyJson)
def todays_deal(_: Json) -> Response:
    """Today's deal"""
    return _cacheable(_today())


@routes.on("GET", "/v1/daily/calendar")
@routes.query(requests.CALENDAR_QUERY)
@routes.answers(CalendarJson)
def calendar(query: Json) -> Response:
    """The coming deals; it takes the admin key"""
    require_admin()
    dailies = backend().dailies
    days = [dailies.describe(*day) for day in dailies.coming(query["days"]).items()]
    return respond(CalendarJson(timezone=backend().settings.timezone.key, days=days))


@routes.on("GET", "/v1/daily/<day>", DATE)
@routes.query(requests.LANGUAGE_QUERY)
@routes.answers(DailyJson)
def days_deal(_: Json, day: str) -> Response:
    """The deal of today or of a day that is past"""
    return _cacheable(_read_date(day))


@routes.on("POST", "/v1/daily/<day>/results", DATE)
@routes.body(requests.RESULT, {"player": "a1b2c3", "moves": WIN_OF_DEAL_1, "elapsed_ms": 215_000})
@routes.answers(ReceiptJson)
def add_result(body: Json, day: str) -> Response:
    """Count a win, and compare it with the others

    The example counts on a day whose deal is number 1.
    """
    played_on = _read_date(day)
    daily = _deal_of(played_on)
    if not backend().dailies.takes_results(played_on):
        raise problems.day_closed(day, GRACE // timedelta(minutes=1))
    end = replay(
        deal(daily.number, daily.rules), read_moves(body["moves"]), body["auto_moves"]
    ).position
    _, end = end.autoplay()
    if not end.won:
        raise problems.not_a_win(len(DECK) - sum(end.foundations))
    return respond(
        backend().results.record(played_on, body["player"], body["elapsed_ms"], body["assisted"])
    )


@routes.on("GET", "/v1/daily/<day>/stats", DATE)
@routes.query(requests.LANGUAGE_QUERY)
@routes.answers(StatisticsJson)
def statistics(_: Json, day: str) -> Response:
    """How long the players took"""
    played_on = _read_date(day)
    _deal_of(played_on)
    return respond(backend().results.statistics(played_on))


def _read_date(text: str) -> date:
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise problems.invalid_field("date", N_("{field} must be a real day, written as YYYY-MM-DD"))


def _deal_of(day: date) -> RatedDeal:
    if daily := backend().dailies.get(day):
        return daily
    raise problems.daily_not_ready() if day == _today() else problems.no_daily(str(day))


def _cacheable(day: date) -> Response:
    dailies = backend().dailies
    body = dailies.describe(day, _deal_of(day))
    seconds = max(dailies.time_left(day) // timedelta(seconds=1), 0)
    scope = "private" if backend().settings.api_keys else "public"
    headers = {
        "Cache-Control": f"{scope}, max-age={seconds}",
        "Expires": http_date(dailies.end_of(day)),
    }
    return respond(body, headers=headers)
