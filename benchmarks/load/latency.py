"""How long one player waits for a new hint."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from statistics import median
from typing import Final

import click

from benchmarks.load.baselines import NOTHING
from benchmarks.load.caller import Caller
from benchmarks.load.report import Plan, Row, percentile
from benchmarks.load.servers import deployed, second_api
from freecell import Effort, deal
from freecell.search.solver import solve
from freecell.wire import Json
from freecell.wire.parts import position_json
from tests.faults.trial import ENDLESS, NO_MEMORY_CAP

WARM_UP: Final = 50
HINTS_A_SECOND: Final = 100
"""Rounds are counted in hints, so that every run asks about the same deals."""

MAX_RATIO_TO_NOTHING: Final = 2.5
MAX_RATIO_TO_EMPTY: Final = 3


def beside_a_job_that_does_nothing(back_end: str, plan: Plan) -> Iterator[Row]:
    """Both go from HTTP through Celery and back, on the same processes, alternating."""
    if back_end != "redis":
        return
    with deployed(back_end) as service, second_api(service, "api") as api:
        deals = range(1, 1 + WARM_UP + HINTS_A_SECOND * plan.seconds * plan.rounds)
        asked: dict[str, list[Json]] = {
            "in mid-game": [_mid_game(10**6 + number) for number in deals],
            "on a fresh deal": [{"deal": number} for number in deals],
            "on a fresh deal, at `fast`": [
                {"deal": 2 * 10**6 + number, "effort": "fast"} for number in deals
            ],
        }
        with Caller(api.port) as caller:
            rounds = [
                (caller.expect(200, "POST", f"/{NOTHING}", {}), *map(caller.new_hint, bodies))
                for bodies in zip(*asked.values(), strict=True)
            ]

    nothings, *hints = zip(*rounds[WARM_UP:], strict=True)
    baseline = median(answer.milliseconds for answer in nothings)
    yield Row("A job that does nothing, p50", f"{baseline:.2f} ms")
    for name, answers in zip(asked, hints, strict=True):
        whole = median(answer.milliseconds for answer in answers)
        search = median(answer.body["search"]["milliseconds"] for answer in answers)
        yield Row(
            f"A new hint {name}, p50",
            f"{whole:.2f} ms, of which the search {search:.2f}; ratio {whole / baseline:.2f}",
            f"at most {MAX_RATIO_TO_NOTHING}",
            whole / baseline <= MAX_RATIO_TO_NOTHING,
        )


def _mid_game(number: int) -> Json:
    """A position at random along the deal's first win, before the free finish applies."""
    turns = solve(deal(number), Effort.FAST).turns
    positions = [turn.before for turn in turns if not turn.before.can_finish]
    return {"position": position_json(random.Random(number).choice(positions))}


def beside_a_full_batch_queue(back_end: str, plan: Plan) -> Iterator[Row]:
    deals = count(1)
    empty: list[float] = []
    full: list[float] = []
    with deployed(back_end, **NO_MEMORY_CAP) as service, Caller(service.api.port) as caller:

        def run_round(hints: int = HINTS_A_SECOND * plan.seconds) -> list[float]:
            return [caller.new_hint({"deal": next(deals)}).milliseconds for _ in range(hints)]

        run_round(WARM_UP)
        for _ in range(plan.rounds):
            empty += run_round()
            with _batch_queue_full(caller):
                full += run_round()

    for name, times in (("empty", empty), ("full", full)):
        yield Row(
            f"New hints with the batch queue {name}",
            f"p50 {median(times):.1f} ms, p99 {percentile(times, 99):.1f} ms",
        )
    ratio = percentile(full, 99) / percentile(empty, 99)
    yield Row(
        "Ratio of p99", f"{ratio:.2f}", f"at most {MAX_RATIO_TO_EMPTY}", ratio <= MAX_RATIO_TO_EMPTY
    )


@contextmanager
def _batch_queue_full(caller: Caller) -> Iterator[None]:
    """Every batch worker searches, and the queue refuses one more job."""
    jobs = []
    bodies = (ENDLESS | {"wait": 0, "time_limit": 120 - number / 1000} for number in count())
    while (answer := caller.send("POST", "/v1/solve", next(bodies))).status == 202:
        jobs.append(f"/v1/jobs/{answer.body['id']}")
    if answer.body.get("code") != "queue_full":
        raise click.ClickException(f"The batch queue did not fill: {answer.body}")
    yield
    for path in reversed(jobs):
        caller.expect(200, "DELETE", path)
    time.sleep(0.5)  # For the running searches to stop.
