"""The deal of the day, and players' times for it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Final

from flask import Response
from werkzeug.http import http_date

from freecell import FreeCellError, Move, deal, replay
from freecell.coach.own_deals import DailyDeal, OwnDeal
from freecell.game.cards import DECK
from freecell.wire import Json
from freecell.wire.deals import (
    CalendarJson,
    DailyJson,
    DroppedDayJson,
    ReceiptJson,
    StatisticsJson,
    read_own_deal,
)
from freecell.wire.limits import MAX_DAYS_AHEAD
from freecell.wire.moves import read_moves
from freecell.words.messages import N_
from service.http import problems
from service.http.access import admin_only
from service.http.request import backend, caller
from service.http.responses import respond, respond_or_accept
from service.schemas import requests
from service.schemas.openapi import Routes, parameter
from worker.errors import DayChangedError
from worker.features.dailies import GRACE
from worker.jobs.payloads import SetDaily

routes = Routes("daily", __name__, description="One deal a day for everybody")


def _today() -> date:
    return backend().dailies.today()


DATE: Final = parameter(
    "path", "day", "In the service's zone", _today, type="string", format="date"
)
COMING_DATE: Final = DATE | {"example": lambda: _today() + timedelta(days=1)}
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
@admin_only
@routes.query(requests.CALENDAR_QUERY)
@routes.answers(CalendarJson)
def calendar(query: Json) -> Response:
    """The coming deals; requires the admin key"""
    dailies = backend().dailies
    days = [dailies.describe(*day) for day in dailies.coming(query["days"]).items()]
    return respond(CalendarJson(timezone=backend().settings.timezone.key, days=days))


@routes.on("GET", "/v1/daily/<day>", DATE)
@routes.query(requests.LANGUAGE_QUERY)
@routes.answers(DailyJson)
def days_deal(_: Json, day: str) -> Response:
    """The deal of today or of a day that is past"""
    return _cacheable(_read_date(day))


@routes.on("PUT", "/v1/daily/<day>", DATE)
@admin_only
@routes.body(requests.DAILY, {"deal": 1, "label": "Our first", "replace": True})
@routes.answers(DailyJson, may_return_202=True)
def set_days_deal(body: Json, day: str) -> Response:
    """Set a day's deal to one of your own; requires the admin key"""
    chosen, own, own_days = _read_date(day), read_own_deal(body), backend().own_days
    if (chosen - _today()).days > MAX_DAYS_AHEAD:
        template = N_("{field} must be at most {maximum:# day|# days} ahead")
        raise problems.invalid_field("date", template, maximum=MAX_DAYS_AHEAD)
    if not own_days.may_change(chosen, even_today=body["replace"]):
        raise problems.day_locked()
    job = backend().jobs.run(SetDaily(chosen, own, body["replace"]), caller(body["wait"]))
    return respond_or_accept(job)


@routes.on("DELETE", "/v1/daily/<day>", DATE)
@admin_only
@routes.query(requests.LANGUAGE_QUERY)
@routes.answers(DroppedDayJson, parameters=[COMING_DATE])
def drop_days_deal(_: Json, day: str) -> Response:
    """Drop a coming day, so that it is generated again; requires the admin key"""
    chosen, own_days = _read_date(day), backend().own_days
    if not own_days.may_change(chosen, even_today=False):
        raise problems.day_locked()
    return respond(DroppedDayJson(date=chosen, dropped=own_days.drop(chosen)))


@routes.on("POST", "/v1/daily/<day>/results", DATE)
@routes.body(requests.RESULT, {"player": "a1b2c3", "moves": WIN_OF_DEAL_1, "elapsed_ms": 215_000})
@routes.answers(ReceiptJson)
def add_result(body: Json, day: str) -> Response:
    """Count a win, and compare it with the others

    The example counts on a day whose deal is number 1, as after the example of `PUT`.
    """
    played_on = _read_date(day)
    daily = _deal_of(played_on)
    played = deal(body["deal"], daily.deal.rules) if "deal" in body else None
    if not backend().dailies.takes_results(played_on):
        raise problems.day_closed(day, GRACE // timedelta(minutes=1))
    result = body["player"], body["elapsed_ms"], body["assisted"]
    while True:  # If the admin replaces the deal meanwhile, check the win against the new one.
        if played and played.columns != daily.deal.position.columns:
            raise problems.daily_replaced(day)
        _check_win(daily, read_moves(body["moves"], rules=daily.deal.rules), body, played_on)
        try:
            return respond(backend().results.record(played_on, daily, *result))
        except DayChangedError:
            daily = _deal_of(played_on)


@routes.on("GET", "/v1/daily/<day>/stats", DATE)
@routes.query(requests.LANGUAGE_QUERY)
@routes.answers(StatisticsJson)
def statistics(_: Json, day: str) -> Response:
    """How long the players took"""
    played_on = _read_date(day)
    _deal_of(played_on)
    return respond(backend().results.statistics(played_on))


def _check_win(daily: DailyDeal, moves: Sequence[Move | str], body: Json, day: date) -> None:
    """Raise unless `moves` win the deal. A win of a deal that was replaced gets its own error."""

    def cards_left(own: OwnDeal) -> int:
        played = replay(own.position, moves, body["auto_moves"], dialect=body["dialect"])
        _, end = played.position.autoplay()
        return len(DECK) - sum(end.foundations)

    try:
        if left := cards_left(daily.deal):
            raise problems.not_a_win(left)
    except (FreeCellError, problems.ProblemError):
        for replaced in backend().dailies.earlier_deals(day, daily):
            with suppress(FreeCellError):
                if not cards_left(replaced):
                    raise problems.daily_replaced(str(day)) from None
        raise


def _read_date(text: str) -> date:
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise problems.invalid_field("date", N_("{field} must be a real day, written as YYYY-MM-DD"))


def _deal_of(day: date) -> DailyDeal:
    if daily := backend().dailies.get(day):
        return daily
    raise problems.daily_not_ready() if day == _today() else problems.no_daily(str(day))


def _cacheable(day: date) -> Response:
    """The day's deal, with headers that let caches keep it until the day ends."""
    dailies = backend().dailies
    body = dailies.describe(day, _deal_of(day))
    seconds = max(dailies.time_left(day) // timedelta(seconds=1), 0)
    scope = "private" if backend().settings.needs_keys else "public"
    headers = {
        "Cache-Control": f"{scope}, max-age={seconds}",
        "Expires": http_date(dailies.end_of(day)),
    }
    return respond(body, headers=headers)
