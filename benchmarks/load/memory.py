"""Memory goes back after a large search, and stays flat over many jobs."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Final

import click

from benchmarks.load.caller import Caller
from benchmarks.load.report import Plan, Row
from benchmarks.load.servers import deployed
from benchmarks.load.usage import megabytes, peak_megabytes, pids_of, resident_megabytes
from freecell import Rules, deal
from freecell.notation import write_moves
from freecell.search.solver import solve
from freecell.wire import Json
from tests.faults.trial import ENDLESS, hopeless

CAP_MB: Final = 64
SEARCHES_AT_THE_CAP: Final = 5
KEPT_SHARE: Final = 0.1

CALLERS: Final = 4
READINGS: Final = 10
FLAT_GROWTH: Final = 0.05
MIX: Final = {
    "hint": 50,
    "solve": 20,
    "rescue": 20,
    "cancelled": 5,
    "rate": 2,
    "analyze": 2,
    "review": 1,
}
GAMES: Final = ("freecell", "freecell", "bakers_game", "eight_off")


def at_the_cap(back_end: str, _: Plan) -> Iterator[Row]:
    options = {"memory_mb": CAP_MB, "concurrency": 1, "workers": [["--queue=batch"]]}
    with deployed(back_end, **options) as service, Caller(service.api.port) as caller:
        pids = (service.workers[0] if service.redis else service.api).children()
        caller.expect(200, "POST", "/v1/solve", {"deal": 1, "time_limit": 120})
        resting = {pid: resident_megabytes(pid) for pid in pids}
        vast = hopeless(0, 120) | {"wait": 25}
        verdicts = {
            caller.expect(200, "POST", "/v1/solve", vast).body["verdict"]
            for _ in range(SEARCHES_AT_THE_CAP)
        }
        pid = max(pids, key=peak_megabytes)  # The one that searched.
        before, peak, after = resting[pid], peak_megabytes(pid), resident_megabytes(pid)
    yield Row(
        f"{SEARCHES_AT_THE_CAP} searches at a cap of {CAP_MB} MB",
        f"{', '.join(verdicts)}; the process has {before:.0f} MB before,"
        f" {peak:.0f} at the peak, {after:.0f} after",
        f"`unknown`, and at most {KEPT_SHARE:.0%} of the cap kept",
        verdicts == {"unknown"} and after - before <= CAP_MB * KEPT_SHARE,
    )


def over_many_jobs(back_end: str, plan: Plan) -> Iterator[Row]:
    step = plan.jobs // READINGS
    readings = []
    with deployed(back_end) as service, ThreadPoolExecutor(CALLERS) as pool:
        parts = [service.api, *service.workers]
        pids = pids_of(parts)
        for first in range(1, step * READINGS, step):
            shares = (range(first + nth, first + step, CALLERS) for nth in range(CALLERS))
            list(pool.map(partial(_run_jobs, service.api.port), shares))
            time.sleep(1)  # For the searches that were cancelled last.
            readings.append(megabytes(pids))
            click.echo(f"MB by process: {[round(megabytes([pid])) for pid in pids]}", err=True)
        if pids_of(parts) != pids:
            raise click.ClickException("A process was replaced, which would hide its growth")
        store = _store_megabytes(service)

    settled = READINGS // 5  # By then the caches are full.
    half = (READINGS + settled) // 2
    growth = max(readings[half:]) / max(readings[settled:half]) - 1
    yield Row(
        f"MB of all processes after each {step:,} mixed jobs",
        f"{', '.join(f'{reading:.0f}' for reading in readings)}; growth {growth:+.1%}",
        f"the last four within {FLAT_GROWTH:.0%} of the four before",
        growth <= FLAT_GROWTH,
    )
    yield Row("The store at the end, before anything has expired", f"{store:.0f} MB")


def _run_jobs(port: int, deals: range) -> None:
    with Caller(port) as caller:
        for number in deals:
            rng = random.Random(number)
            [kind] = rng.choices(list(MIX), list(MIX.values()))
            if kind == "cancelled":
                job = caller.expect(202, "POST", "/v1/solve", ENDLESS | {"wait": 0})
                caller.expect(200, "DELETE", f"/v1/jobs/{job.body['id']}")
                continue
            answer = caller.send("POST", f"/v1/{kind}", _question(kind, number, rng))
            if answer.status == 202:
                answer = caller.send("GET", f"/v1/jobs/{answer.body['id']}?wait=25")
            if "verdict" not in answer.body.get("result", answer.body):
                raise click.ClickException(f"{kind} of deal {number}: {answer.body}")


def _question(kind: str, number: int, rng: random.Random) -> Json:
    game = rng.choice(GAMES)
    body = {
        "deal": number,
        "rules": {"game": game},
        "effort": "normal" if rng.random() < 0.1 else "fast",
        "time_limit": 0.5,
        "wait": 0 if rng.random() < 0.1 else 25,
        "lang": rng.choice(["en", "ru"]),
    }
    if kind == "review":
        body["history"] = write_moves(solve(deal(number, Rules(game)), "fast").turns[:5])
    return body


def _store_megabytes(service: Any) -> float:
    if service.redis:
        return float(service.redis.call("INFO")["used_memory"] / 2**20)
    return float(
        sum(file.stat().st_size for file in service.settings["data_dir"].iterdir()) / 2**20
    )
