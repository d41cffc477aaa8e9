"""How quickly the service deals with the faults that tests/faults proves it survives."""

import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from statistics import median
from typing import Any, Final

import click

from benchmarks.load.report import Plan, Row
from benchmarks.load.servers import scratch_folder
from tests.faults import failures
from tests.faults.trial import ENDLESS, trial
from tests.support.processes import eventually

RERUN_SECONDS: Final = 15
REFUSAL_SECONDS: Final = 3
CANCEL_MILLISECONDS: Final = 200
OUTAGE_SECONDS: Final = 6
CANCELS: Final = 30
CALLERS: Final = 8


def measure(back_end: str, _: Plan) -> Iterator[Row]:
    deals = count(1)
    with _on_trial(back_end) as deployment:
        yield _cancelling(deployment)
        for name, outage in failures.OUTAGES:
            if name == back_end:
                yield _outage(deployment, outage, deals)
        for name, kill in failures.WORKER_DEATHS:
            if name == back_end:
                yield _rerun(deployment, kill)


@contextmanager
def _on_trial(back_end: str) -> Iterator[Any]:
    with scratch_folder() as folder, trial(folder, back_end) as deployment:
        yield deployment


def _rerun(deployment: Any, kill: Callable[[Any], None]) -> Row:
    job_id = deployment.start(ENDLESS)
    killed = time.monotonic()
    kill(deployment.service)
    deployment.wait_for_start(job_id, 2)
    seconds = time.monotonic() - killed
    deployment.cancel(job_id)
    return Row(
        f"From `{kill.__name__}` until the job runs again",
        f"{seconds:.1f} s",
        f"within {RERUN_SECONDS} s",
        seconds <= RERUN_SECONDS,
    )


def _cancelling(deployment: Any) -> Row:
    """From sending DELETE to the line that a worker logs once its search has returned."""
    rng = random.Random(1)
    sent = {}
    for _ in range(CANCELS):
        job_id = deployment.start(ENDLESS)
        time.sleep(rng.uniform(0.05, 0.5))
        sent[job_id] = time.time()
        deployment.cancel(job_id)
    eventually(lambda: len(deployment.log("Job stopped")) == CANCELS, "the searches to stop")
    milliseconds = [
        (datetime.fromisoformat(line["time"]).timestamp() - sent[line["job"]]) * 1000
        for line in deployment.log("Job stopped")
    ]
    return Row(
        f"From DELETE until the search has stopped, {CANCELS} times",
        f"p50 {median(milliseconds):.0f} ms, longest {max(milliseconds):.0f} ms",
        f"within {CANCEL_MILLISECONDS} ms",
        max(milliseconds) <= CANCEL_MILLISECONDS,
    )


def _outage(deployment: Any, outage: Callable[[Any], Any], deals: Iterator[int]) -> Row:
    service = deployment.service
    deployment.daily_win("anybody")  # Today's deal is made before the outage.

    def refusals(caller: int) -> list[float]:
        seconds, end = [], time.monotonic() + OUTAGE_SECONDS
        while (started := time.monotonic()) < end:
            hint = ("/v1/hint", {"deal": next(deals)})
            response = service.post(*(hint if caller % 2 else deployment.daily_win(str(started))))
            if response.status_code != 503 or "Retry-After" not in response.headers:
                raise click.ClickException(f"{outage.__name__}: {response.text}")
            seconds.append(time.monotonic() - started)
            time.sleep(0.1)
        return seconds

    with outage(service), ThreadPoolExecutor(CALLERS) as pool:
        slowest = max(map(max, pool.map(refusals, range(CALLERS))))
    ended = time.monotonic()
    deployment.assert_works(next(deals))
    return Row(
        f"`{outage.__name__}` for {OUTAGE_SECONDS} s",
        f"slowest 503 {slowest:.2f} s; a new hint {time.monotonic() - ended:.1f} s after its end",
        f"503 within {REFUSAL_SECONDS} s",
        slowest <= REFUSAL_SECONDS,
    )
