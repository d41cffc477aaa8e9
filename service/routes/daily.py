"""The deal of the day, and players' results for it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Final
from zoneinfo import ZoneInfo

from flask import Response
from werkzeug.http import http_date

from freecell import FreeCellError, History, Move, deal, replay
from freecell.coach.own_deals import DailyDeal, OwnDeal
from freecell.game.cards import DECK
from freecell.game.history import players_moves
from freecell.game.rules import all_options
from freecell.wire import Json
from freecell.wire.deals import (
    CalendarJson,
    DailyJson,
    DroppedDayJson,
    ReceiptJson,
    StatisticsJson,
    TracksJson,
    deal_id,
    read_own_deal,
)
from freecell.wire.limits import MAX_DAYS_AHEAD
from freecell.wire.moves import read_moves
from freecell.wire.tracks import EXAMPLE_TRACK, MAIN_TRACK
from freecell.words.messages import N_
from service.http import problems, rates
from service.http.access import admin_only
from service.http.request import backend, caller, request
from service.http.responses import respond, respond_or_accept
from service.schemas import requests
from service.schemas.openapi import Routes, parameter
from worker.errors import DayChangedError
from worker.features.results import Win
from worker.features.tracks import TrackFeatures
from worker.process.quotas import Quota
from worker.process.settings import read_zone

routes = Routes("daily", __name__, description="The same deal each day for everybody")


def _today() -> date:
    return backend().dates.today()


DATE: Final = parameter("path", "day", "A date", _today, type="string", format="date")
COMING_DATE: Final = DATE | {"example": lambda: backend().dates.last_open() + timedelta(days=1)}
TRACK: Final = parameter(
    "query", "track", "Which of the daily deals. Default: `main`", EXAMPLE_TRACK, type="string"
)
WIN_OF_DEAL_1: Final = (
    "4a 7b 74 7c 47 24 34 63 63 87 18 82 18 84 1d 8h "
    "1h 61 56 86 36 dh 18v2 18 38 38 53 b8 68 41v5 26v3 25 54 2h 2b 2d 42v3 4c 75v4"
)


@routes.on("GET", "/v1/daily")
@routes.query(requests.DAY_QUERY)
@routes.answers(DailyJson)
def todays_deal(query: Json) -> Response:
    """Today's deal"""
    zone = _read_zone(query)
    return _cacheable(backend().dates.today(zone), zone)


@routes.on("GET", "/v1/daily/tracks")
@routes.query(requests.LANGUAGE_QUERY)
@routes.answers(TracksJson)
def tracks(_: Json) -> Response:
    """The names of the daily deals that players can choose from"""
    return respond(TracksJson(tracks=[dailies.name for dailies in backend().tracks.scheduled]))


@routes.on("GET", "/v1/daily/calendar")
@admin_only
@routes.query(requests.CALENDAR_QUERY)
@routes.answers(CalendarJson)
def calendar(query: Json) -> Response:
    """The coming deals; requires the admin key"""
    dailies = _track().dailies
    days = [dailies.describe(*day) for day in dailies.coming(query["days"]).items()]
    return respond(CalendarJson(timezone=backend().settings.timezone.key, days=days))


@routes.on("GET", "/v1/daily/<day>", DATE)
@routes.query(requests.DAY_QUERY)
@routes.answers(DailyJson)
def days_deal(query: Json, day: str) -> Response:
    """The deal of a day that has begun"""
    return _cacheable(_read_date(day), _read_zone(query))


@routes.on("PUT", "/v1/daily/<day>", DATE)
@admin_only
@routes.body(requests.DAILY, {"deal": 1, "label": "Our first"})
@routes.answers(DailyJson, may_return_202=True, parameters=[COMING_DATE, TRACK])
def set_days_deal(body: Json, day: str) -> Response:
    """Set a day's deal to one of your own; requires the admin key"""
    chosen, track = _read_date(day), _track().dailies.track
    own = read_own_deal({"rules": all_options(track.rules)} | body)
    if (chosen - _today()).days > MAX_DAYS_AHEAD:
        template = N_("{field} must be at most {maximum:# day|# days} ahead")
        raise problems.invalid_field("date", template, maximum=MAX_DAYS_AHEAD)
    payload = _track().own_days.accept(chosen, own, even_today=body["replace"])
    return respond_or_accept(backend().jobs.run(payload, caller(body["wait"])))


@routes.on("DELETE", "/v1/daily/<day>", DATE)
@admin_only
@routes.query(requests.TRACK_QUERY)
@routes.answers(DroppedDayJson, parameters=[COMING_DATE, TRACK])
def drop_days_deal(_: Json, day: str) -> Response:
    """Drop a coming day, so that it is generated again; requires the admin key"""
    chosen = _read_date(day)
    return respond(DroppedDayJson(date=chosen, dropped=_track().own_days.drop(chosen)))


@routes.on("POST", "/v1/daily/<day>/results", DATE)
@routes.body(requests.RESULT, {"player": "a1b2c3", "moves": WIN_OF_DEAL_1, "elapsed_ms": 215_000})
@routes.answers(ReceiptJson, parameters=[TRACK])
def add_result(body: Json, day: str) -> Response:
    """Count a win, and compare it with the others

    The example is for the track `example`, whose deal is number 1 on every day.
    """
    played_on = _read_date(day)
    daily = _deal_of(played_on)
    quota = rates.results_quota()
    if refusal := _why_no_new_result(played_on, quota):
        if receipt := _track().results.receipt(played_on, body["player"]):
            return respond(receipt)
        raise refusal
    while True:  # If the admin replaces the deal meanwhile, check the win against the new one.
        if _names_another_deal(body, daily.deal):
            raise problems.daily_replaced(day)
        game = _replay_win(
            daily, read_moves(body["moves"], rules=daily.deal.rules), body, played_on
        )
        win = Win(body["player"], body["elapsed_ms"], body["assisted"], players_moves(game))
        try:
            receipt = _track().results.record(played_on, daily, win)
        except DayChangedError:
            daily = _deal_of(played_on)
        else:
            backend().quotas.charge(quota, int(receipt["accepted"]))
            return respond(receipt)


@routes.on("GET", "/v1/daily/<day>/stats", DATE)
@routes.query(requests.TRACK_QUERY)
@routes.answers(StatisticsJson, parameters=[TRACK])
def statistics(_: Json, day: str) -> Response:
    """How long the players took, and how many moves"""
    played_on = _read_date(day)
    _deal_of(played_on)
    return respond(_track().results.statistics(played_on))


def _track() -> TrackFeatures:
    return backend().tracks.named(request.args.get("track", MAIN_TRACK))


def _why_no_new_result(day: date, quota: Quota | None) -> problems.ProblemError | None:
    if not backend().dates.takes_results(day):
        return problems.day_closed(str(day), backend().dates.grace // timedelta(minutes=1))
    wait = rates.seconds_in_debt(quota)
    return problems.too_many_results(wait) if wait else None


def _names_another_deal(body: Json, own: OwnDeal) -> bool:
    if "deal" in body and deal(body["deal"], own.rules).columns != own.position.columns:
        return True
    return "id" in body and body["id"] != deal_id(own.position)


def _replay_win(daily: DailyDeal, moves: Sequence[Move | str], body: Json, day: date) -> History:
    """Raise unless `moves` win the deal. A win of a deal that was replaced gets its own error."""

    def won_game(own: OwnDeal) -> History:
        game = replay(own.position, moves, body["auto_moves"], dialect=body["dialect"])
        _, end = game.position.autoplay()
        if not end.won:
            raise problems.not_a_win(len(DECK) - sum(end.foundations))
        return game

    try:
        return won_game(daily.deal)
    except (FreeCellError, problems.ProblemError):
        for replaced in _track().dailies.earlier_deals(day, daily):
            try:
                won_game(replaced)
            except (FreeCellError, problems.ProblemError):
                continue
            raise problems.daily_replaced(str(day)) from None
        raise


def _read_zone(query: Json) -> ZoneInfo | None:
    try:
        return read_zone(query["timezone"]) if "timezone" in query else None
    except ValueError:
        template = N_("{field} must be a time zone's name, such as Asia/Tokyo")
        raise problems.invalid_field("timezone", template) from None


def _read_date(text: str) -> date:
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise problems.invalid_field("date", N_("{field} must be a real day, written as YYYY-MM-DD"))


def _deal_of(day: date) -> DailyDeal:
    if daily := _track().dailies.get(day):
        return daily
    is_open = backend().dates.is_open(day)
    raise problems.daily_not_ready() if is_open else problems.no_daily(str(day))


def _cacheable(day: date, zone: ZoneInfo | None) -> Response:
    """The day's deal, with headers that let caches keep it until the day ends."""
    dates = backend().dates
    body = _track().dailies.describe(day, _deal_of(day), zone)
    seconds = max(dates.time_left(day, zone) // timedelta(seconds=1), 0)
    scope = "private" if backend().settings.needs_keys else "public"
    headers = {
        "Cache-Control": f"{scope}, max-age={seconds}",
        "Expires": http_date(dates.end_of(day, zone)),
    }
    return respond(body, headers=headers)
