"""Ten times the new hints that the service can answer."""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import count
from statistics import median
from typing import Final

from benchmarks.load.caller import Caller
from benchmarks.load.flood import flood
from benchmarks.load.report import Plan, Row, percentile
from benchmarks.load.stand import deployed
from benchmarks.load.usage import pids_of
from benchmarks.load.wrk import new_hints
from tests.support.processes import eventually

TIMES: Final = 10
QUICK_MILLISECONDS: Final = 1000


def measure(back_end: str, plan: Plan) -> Iterator[Row]:
    deals = count(10**6)
    with deployed(back_end) as service, Caller(service.api.port) as caller:

        def usual_wait() -> float:
            return median(caller.new_hint(next(deals)).milliseconds for _ in range(100))

        usual_wait()
        before = usual_wait()
        load = new_hints(service.url, service.folder, 1)
        capacity = load.turn(2 * plan.seconds).rate
        parts = [service.api, *service.workers]
        pids = pids_of(parts)

        seconds = plan.seconds * plan.rounds
        started = time.monotonic()
        outcomes = flood(service.api.port, deals, TIMES * capacity, seconds)
        eventually(lambda: service.post("/v1/hint", {"deal": next(deals)}).ok, "a hint")
        recovery = time.monotonic() - started - seconds
        after = usual_wait()
        survived = pids_of(parts) == pids

    served = [outcome.milliseconds for outcome in outcomes if outcome.status == 200]
    refused = [
        outcome.milliseconds
        for outcome in outcomes
        if outcome.status in {429, 503} and outcome.retry_after
    ]
    statuses = Counter(outcome.status or "no answer" for outcome in outcomes)
    yield Row("New hints that it can hold", f"{capacity:,.0f} a second")
    yield Row(
        f"{TIMES * capacity:,.0f} a second for {seconds} s",
        ", ".join(f"{number:,} × {status}" for status, number in statuses.most_common()),
        "only hints and refusals with Retry-After, and no process lost",
        survived and len(served) + len(refused) == len(outcomes),
    )
    if refused:
        quick = percentile(refused, 99) <= QUICK_MILLISECONDS
        yield Row("Refusals", _spread(refused), f"p99 within {QUICK_MILLISECONDS:,} ms", quick)
    if served:
        yield Row("Hints meanwhile", _spread(served))
    yield Row(
        "Recovery",
        f"a new hint {recovery:.1f} s after the flood; p50 {after:.1f} ms, and {before:.1f} before",
    )


def _spread(milliseconds: list[float]) -> str:
    return f"p50 {median(milliseconds):,.0f} ms, p99 {percentile(milliseconds, 99):,.0f} ms"
