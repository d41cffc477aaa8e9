"""The deal of the day, and players' times for it."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import Final

from flask import Response
from werkzeug.http import http_date

from freecell import deal
from freecell.cards import DECK
from freecell.daily import RatedDeal
from freecell.history import replay
from freecell.messages import N_
from freecell.shapes import rated_deal_body
from service import problems
from service.access import require_admin
from service.exchange import backend, respond
from service.games import moves_in
from service.limits import MAX_WAIT
from service.openapi import Routes, parameter
from service.schemas import answers
from service.schemas.requests import CalendarQuery, ResultRequest, Worded
from service.waiting import submit_and_wait
from worker.dailies import DAILY, GRACE
from worker.jobs import Json, Lane, Order, State
from worker.logs import request_id

routes = Routes("daily", __name__, description="One deal a day for everybody")

DATE: Final = parameter("path", "day", "In the service's zone", type="string", format="date")


@routes.get_route("/v1/daily")
@routes.query(Worded)
@routes.answers(answers.Daily)
def todays_deal(_: Json) -> Response:
    """Today's deal"""
    return _cacheable(backend().dailies.today())


@routes.get_route("/v1/daily/calendar")
@routes.query(CalendarQuery)
@routes.answers(answers.Calendar)
def calendar(query: Json) -> Response:
    """The coming deals; it takes the admin key"""
    require_admin()
    coming = backend().dailies.coming(query["days"])
    days = [_daily_body(day, daily) for day, daily in coming.items()]
    return respond({"timezone": backend().settings.timezone.key, "days": days})


@routes.get_route("/v1/daily/<day>", DATE)
@routes.query(Worded)
@routes.answers(answers.Daily)
def days_deal(_: Json, day: str) -> Response:
    """The deal of today or of a day that is past"""
    return _cacheable(_read_date(day))


@routes.post_route("/v1/daily/<day>/results", DATE)
@routes.body(ResultRequest, {"player": "a1b2c3", "moves": "4a 7b 74 …", "elapsed_ms": 215_000})
@routes.answers(answers.Receipt)
def add_result(body: Json, day: str) -> Response:
    """Count a win, and compare it with the others"""
    played_on = _read_date(day)
    daily = _deal_of(played_on)
    if not backend().dailies.takes_results(played_on):
        raise problems.day_closed(day, GRACE // timedelta(minutes=1))
    end = replay(deal(daily.number, daily.rules), moves_in(body), body["auto_moves"]).position
    _, end = end.autoplay()
    if not end.won:
        raise problems.not_a_win(len(DECK) - sum(end.foundations))
    return respond(
        backend().results.record(played_on, body["player"], body["elapsed_ms"], body["assisted"])
    )


@routes.get_route("/v1/daily/<day>/stats", DATE)
@routes.query(Worded)
@routes.answers(answers.Statistics)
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
    dailies = backend().dailies
    today = dailies.today()
    daily = dailies.get(day) if day <= today else None
    if daily is None and day == today:
        daily = _have_made(day)
    if daily is None:
        raise problems.no_daily(day.isoformat())
    return daily


def _have_made(day: date) -> RatedDeal:
    """The scheduler missed today. All who ask wait for one job, ahead of the chores."""
    [job_id] = backend().dispatcher.ids_for([f"overdue:{day}"])
    payload = {"date": day.isoformat()}
    order = Order(DAILY, Lane.INTERACTIVE, payload, id=job_id, request_id=request_id.get())
    job = submit_and_wait(order, MAX_WAIT)
    if daily := backend().dailies.get(day):
        return daily
    if job.state in {State.FAILED, State.DONE}:
        backend().store.jobs.forget(job_id)  # So that the next request tries again.
    raise problems.daily_not_ready()


def _cacheable(day: date) -> Response:
    body = _daily_body(day, _deal_of(day))
    dailies = backend().dailies
    seconds = max(dailies.time_left(day) // timedelta(seconds=1), 0)
    scope = "private" if backend().settings.api_keys else "public"
    headers = {
        "Cache-Control": f"{scope}, max-age={seconds}",
        "Expires": http_date(dailies.end_of(day)),
    }
    return respond(body, headers=headers)


def _daily_body(day: date, daily: RatedDeal) -> Json:
    zone = backend().settings.timezone
    return {
        "date": day.isoformat(),
        "timezone": zone.key,
        **rated_deal_body(daily),
        "next_at": backend().dailies.end_of(day).astimezone(zone).isoformat(),
    }
