"""What other addresses can do to an honest one, what a refusal costs, and the scheduler's round."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from itertools import count
from statistics import median
from typing import Any, Final

import orjson

from benchmarks.load.caller import Caller
from benchmarks.load.fairness import RARE_DEAL
from benchmarks.load.report import Plan, Row
from benchmarks.load.servers import deployed, nginx_in_front_of
from benchmarks.load.usage import cpu_seconds, pids_of
from freecell import draw
from freecell.coach.own_deals import DailyDeal
from freecell.wire import Json
from freecell.wire.questions import DEFAULT_TIME_LIMIT
from tests.support.positions import HOPELESS
from tests.support.processes import environment
from worker.bootstrap import WorkerBackend, connect
from worker.process.settings import Settings

KEY: Final = "page"
PUBLIC: Final = {"public_keys": KEY, "public_routes": "hint,solve,deals", "trusted_proxies": 1}
HONEST: Final = "127.0.0.2"
_numbers: Final = count(1)


def _hard(seconds: float, **more: object) -> Json:
    """A search that takes all its time, and is no duplicate of another."""
    return {**HOPELESS, "time_limit": seconds - next(_numbers) / 10**6, **more}


def _honest_waits(port: int, statuses: Counter[int]) -> dict[str, float]:
    """The seconds until a hard hint is answered, and then a random deal that is not in stock."""
    asked = {
        "hard hint": ("POST", "/v1/hint", _hard(1)),
        "random deal": ("GET", "/v1/deals/random?cells=5", None),
    }
    waits = {}
    with Caller(port, HONEST, KEY) as caller:
        for name, request in asked.items():
            started, answer = time.monotonic(), caller.send(*request)
            while answer.body.get("state") in ("queued", "running"):
                answer = caller.send("GET", f"/v1/jobs/{answer.body['id']}?wait=25")
            statuses[answer.body.get("error", {}).get("status", answer.status)] += 1
            waits[name] = time.monotonic() - started
    return waits


def _queue_everything(port: int, address: str) -> Counter[int]:
    """Send searches for every queue, more than a queue holds, and poll each once."""
    statuses = Counter[int]()
    with Caller(port, address, KEY) as caller:
        for number in range(1500):
            if number % 10:
                answer = caller.send("POST", "/v1/hint", _hard(DEFAULT_TIME_LIMIT, wait=0))
            else:
                answer = caller.send("GET", f"{RARE_DEAL}&wait=0")
            statuses[answer.status] += 1
            if answer.status == 202:
                caller.send("GET", f"/v1/jobs/{answer.body['id']}")
    return statuses


def beside_one_address(back_end: str, plan: Plan) -> Iterator[Row]:
    with deployed(back_end, **PUBLIC) as service:
        port, statuses = service.api.port, Counter[int]()
        alone = [_honest_waits(port, statuses) for _ in range(3)]
        queued = _queue_everything(port, "127.0.0.3")
        beside = [_honest_waits(port, statuses) for _ in range(plan.rounds)]
    yield Row("Another address sends 1,500 hard hints and rare deals", f"{dict(queued)}")
    for name in alone[0]:
        usual, worst = median(each[name] for each in alone), max(each[name] for each in beside)
        yield Row(
            f"… an honest address's {name}",
            f"at worst {worst:.2f} s, and {usual:.2f} s alone; {dict(statuses)}",
            "within 3 times that, plus one search's 5 s",
            worst <= 3 * usual + DEFAULT_TIME_LIMIT and statuses.keys() == {200},
        )


@contextmanager
def _holding(port: int, requests: list[tuple[str, str, Json]]) -> Iterator[None]:
    """Keep each (address, path, body) waiting, and send it again a second after any answer."""
    stop = threading.Event()

    def hold(address: str, path: str, body: Json) -> None:
        while not stop.is_set():
            with suppress(OSError), Caller(port, address, KEY) as caller:
                caller.send("POST", path, body | {"wait": 25})
            stop.wait(1)

    pool = ThreadPoolExecutor(len(requests))
    for request in requests:
        pool.submit(hold, *request)
    try:
        yield
    finally:
        stop.set()
        pool.shutdown(wait=False)


def behind_nginx(back_end: str, plan: Plan) -> Iterator[Row]:
    same = _hard(DEFAULT_TIME_LIMIT)
    held = [("127.0.0.3", "/v1/solve", same)] * 64
    held += [("127.0.0.3", "/v1/hint", _hard(DEFAULT_TIME_LIMIT)) for _ in range(200)]
    held += [
        (f"127.0.1.{number}", "/v1/hint", _hard(seconds, effort="best"))
        for number in range(1, 9)
        for seconds in (59, 120) * 4
    ]
    with deployed(back_end, **PUBLIC) as service, nginx_in_front_of(service) as nginx:
        statuses = Counter[int]()
        with _holding(nginx.port, held):
            time.sleep(5)
            waits = [_honest_waits(nginx.port, statuses) for _ in range(plan.rounds)]
    worst = ", ".join(f"{name} {max(each[name] for each in waits):.1f} s" for name in waits[0])
    yield Row(
        "Behind nginx, beside 264 waiting requests of one address and 8 with long searches",
        f"{dict(statuses)}; at worst: {worst}",
        "never refused",
        statuses.keys() == {200},
    )


def refusals(back_end: str, plan: Plan) -> Iterator[Row]:
    """The API's CPU time for a refused hint with a history, in alternation with `/healthz`."""
    causes: dict[int, Json] = {429: {"rate_by_address": 1}}
    if back_end == "redis":  # With no worker, waiting hints hold the threads.
        causes[503] = {"threads": 4, "processes": 1, "workers": []}
    history = "4a 7b 74 7c 47 24 34 63 63 87 18 82 18 84 1d 8h 1h 61 56 86"
    hint = {"deal": 1, "history": history, "wait": 0}
    for status, settings in causes.items():
        with deployed(back_end, **settings) as service, ExitStack() as stack:
            port, pids = service.api.port, pids_of([service.api])
            if status == 503:
                stack.enter_context(_holding(port, [("127.0.0.1", "/v1/hint", hint)] * 3))
                time.sleep(1)
            caller = stack.enter_context(Caller(port))
            caller.send("POST", "/v1/hint", hint)  # This uses up the points.
            refusal_cpu = healthz_cpu = 0.0
            deadline = time.monotonic() + 4 * plan.rounds
            while time.monotonic() < deadline:
                before = cpu_seconds(pids)
                statuses = {caller.send("POST", "/v1/hint", hint).status for _ in range(250)}
                between = cpu_seconds(pids)
                for _ in range(250):
                    caller.expect(200, "GET", "/healthz")
                # Skip a batch in which a thread came free, so that some hints were accepted.
                if statuses == {status}:
                    refusal_cpu += between - before
                    healthz_cpu += cpu_seconds(pids) - between
        ratio = refusal_cpu / healthz_cpu
        yield Row(f"A {status}", f"{ratio:.2f} times `/healthz`", "at most 1.3", ratio <= 1.3)


def scheduler_round(back_end: str, plan: Plan) -> Iterator[Row]:
    sizes = (3, 100), (30, 100), (3, 1000)  # Tracks, and past days in each.
    times: list[list[float]] = [[] for _ in sizes]
    with ExitStack() as stack:
        backends = [stack.enter_context(_with_calendar(back_end, *size)) for size in sizes]
        for _ in range(20 * plan.rounds):
            for backend, seconds in zip(backends, times, strict=True):
                started = time.perf_counter()
                backend.schedule()
                seconds.append(time.perf_counter() - started)
    usual, *larger = map(median, times)
    more_tracks, more_days = (seconds / usual for seconds in larger)
    yield Row("A round, with 3 tracks and 100 past days", f"{usual * 1000:.1f} ms")
    yield Row("… ten times the tracks", f"{more_tracks:.1f} times", "at most 12", more_tracks <= 12)
    yield Row("… ten times the days", f"{more_days:.1f} times", "about 1", more_days <= 1.3)


@contextmanager
def _with_calendar(back_end: str, tracks: int, past_days: int) -> Iterator[WorkerBackend]:
    names: Any = {f"track{number}": {} for number in range(1, tracks)}
    daily = DailyDeal.of(draw())
    with deployed(back_end, workers=[]) as service:
        settings = Settings.from_environment(environment(**service.settings))
        settings = replace(settings, daily_tracks=orjson.dumps(names).decode(), days_ahead=30)
        with connect(settings) as backend:
            for track in settings.tracks():
                for ahead in range(-past_days, 31):
                    backend.store.dailies.add(
                        backend.dates.today() + timedelta(ahead), daily, track
                    )
            yield backend
