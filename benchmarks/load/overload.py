"""Ten times the new hints that the service can answer."""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, repeat
from statistics import median
from typing import Any, Final

from benchmarks.load.caller import Caller
from benchmarks.load.flood import flood
from benchmarks.load.report import Plan, Row, percentile
from benchmarks.load.servers import deployed, nginx_in_front_of
from benchmarks.load.usage import pids_of
from benchmarks.load.wrk import new_hints
from tests.support.processes import eventually

TIMES: Final = 10
QUICK_MILLISECONDS: Final = 1000
OTHER_ROUTES: Final = {
    "/v1/solve": '{{"deal":{0}}}',
    "/v1/rescue": '{{"deal":{0}}}',
    "/v1/analyze": '{{"deal":{0}}}',
    "/v1/review": '{{"deal":{0},"history":"1a"}}',
    "/v1/rate": '{{"deal":{0}}}',
    "/v1/deals/random": "",
    "/v1/inspect": '{{"deal":{0}}}',
    "/v1/verify": '{{"deal":{0},"moves":"1a"}}',
    "/v1/deals/617": "",
    "/v1/daily": "",
    "/v1/jobs/none": "",
    "/": "",
}
FASTEST_FLOOD: Final = 5000
"""A second. Above that, the generator itself falls behind on two shared cores."""


def measure(back_end: str, plan: Plan) -> Iterator[Row]:
    deals = count(10**6)
    with deployed(back_end) as service, nginx_in_front_of(service) as nginx:
        load = new_hints(service.url, service.folder, 1)
        load.warm_up()
        capacity = load.run_round(2 * plan.seconds).rate
        yield Row("New hints that it can hold", f"{capacity:,.0f} a second")
        for name, port in (("Behind nginx", nginx.port), ("With no proxy", service.api.port)):
            for row in _flood(service, port, deals, TIMES * capacity, 3 * plan.seconds):
                yield row._replace(what=f"{name}: {row.what}")


def other_routes(back_end: str, plan: Plan) -> Iterator[Row]:
    """Behind nginx. What a route can hold is taken from one caller's wait, on two cores."""
    if back_end != "redis":
        return
    deals = count(1)
    with deployed(back_end) as service, nginx_in_front_of(service) as nginx:
        for path, body in OTHER_ROUTES.items():
            asked = zip(repeat(path), map(body.format, deals))
            alone = median(outcome.milliseconds for outcome in flood(nginx.port, asked, 10, 1))
            rate = min(TIMES * 2000 / alone, FASTEST_FLOOD)
            outcomes = flood(nginx.port, asked, rate, plan.seconds)
            refused = [outcome.milliseconds for outcome in outcomes if outcome.retry_after] or [0]
            lost = sum(not outcome.status for outcome in outcomes)
            yield Row(
                f"`{path}`, {rate:,.0f} a second",
                f"{len(refused) / len(outcomes):.0%} refused, {_spread(refused)}; {lost} lost",
                f"p99 within {QUICK_MILLISECONDS:,} ms",
                percentile(refused, 99) <= QUICK_MILLISECONDS and not lost,
            )


def _flood(
    service: Any, port: int, deals: Iterator[int], rate: float, seconds: int
) -> Iterator[Row]:
    def usual_wait() -> float:
        with Caller(port) as caller:
            return median(caller.new_hint({"deal": next(deals)}).milliseconds for _ in range(100))

    parts = [service.api, *service.workers]
    pids, before = pids_of(parts), usual_wait()
    ends = time.monotonic() + seconds
    outcomes = flood(
        port, (("/v1/hint", f'{{"deal":{number}}}') for number in deals), rate, seconds
    )
    eventually(lambda: service.post("/v1/hint", {"deal": next(deals)}).status_code == 200, "a hint")
    recovery, after = time.monotonic() - ends, usual_wait()

    served = [outcome.milliseconds for outcome in outcomes if outcome.status in {200, 202}]
    refused = [
        outcome.milliseconds
        for outcome in outcomes
        if outcome.status in {429, 503} and outcome.retry_after
    ]
    statuses = Counter(outcome.status or "no answer" for outcome in outcomes)
    yield Row(
        f"{rate:,.0f} a second for {seconds} s",
        ", ".join(f"{number:,} × {status}" for status, number in statuses.most_common()),
        "all accepted or refused, and no process lost",
        pids_of(parts) == pids and len(served) + len(refused) == len(outcomes),
    )
    if refused:
        quick = percentile(refused, 99) <= QUICK_MILLISECONDS
        yield Row("refusals", _spread(refused), f"p99 within {QUICK_MILLISECONDS:,} ms", quick)
    if served:
        yield Row("hints meanwhile", _spread(served))
    yield Row(
        "recovery",
        f"a new hint {recovery:.1f} s after the flood; p50 {after:.1f} ms, and {before:.1f} before",
    )


def _spread(milliseconds: list[float]) -> str:
    return f"p50 {median(milliseconds):,.0f} ms, p99 {percentile(milliseconds, 99):,.0f} ms"
