"""What a hint costs each part at full load, and what follows for a million hints an hour."""

from collections.abc import Iterator
from typing import Any, Final

from benchmarks.load.report import Plan, Row
from benchmarks.load.servers import RATE_LIMITED, deployed
from benchmarks.load.stored import MANY, store_lines
from benchmarks.load.usage import cpu_seconds, pids_of
from benchmarks.load.wrk import FROM_A_STORED_LINE, Load, new_hints
from worker.jobs.records import RETENTION_SECONDS

HINTS_A_SECOND: Final = 1_000_000 / 3600
LINES: Final = "freecell:line:*"
OVERHEAD_BYTES: Final = 56
"""Not in MEMORY USAGE: a key's expiry entry, and its slots in two tables that are half empty."""


def measure(back_end: str, plan: Plan) -> Iterator[Row]:
    with deployed(back_end, **RATE_LIMITED) as service:
        bodies = store_lines(service, MANY)
        stored = Load(f"{service.url}/v1/hint", service.folder / "many", bodies, FROM_A_STORED_LINE)
        new = new_hints(service.url, service.folder, 10**6)
        for name, load in (("stored", stored), ("new", new)):
            load.warm_up()
            costs = _milliseconds_each(service, load, plan.seconds * plan.rounds)
            yield Row(f"Processor time of a {name} hint, ms", _by_part(costs, 1))
            yield Row("… cores for a million an hour", _by_part(costs, HINTS_A_SECOND / 1000))
            if service.redis:
                yield Row("… a second that fill Redis's one core", f"{1000 / costs['Redis']:,.0f}")
        if service.redis:
            size = _bytes_each(service.redis, new, plan.seconds * 2)
            yield Row("Redis's memory for a new hint", f"{size:.0f} bytes")
            yield Row(
                "… for a million an hour",
                f"{size * HINTS_A_SECOND * RETENTION_SECONDS / 2**20:.0f} MB",
            )


def _milliseconds_each(service: Any, load: Load, seconds: int) -> dict[str, float]:
    parts = {"API": pids_of([service.api])}
    if service.redis:
        parts |= {"workers": pids_of(service.workers), "Redis": [service.redis.pid]}
    before = {name: cpu_seconds(pids) for name, pids in parts.items()}
    answers = load.run_round(seconds).answers
    return {
        name: (cpu_seconds(pids) - before[name]) * 1000 / answers for name, pids in parts.items()
    }


def _bytes_each(redis: Any, load: Load, seconds: int) -> float:
    """By the sizes of the lines that it leaves, since Redis's total also moves with its buffers."""
    before = set(redis.call("KEYS", LINES))
    answers = load.run_round(seconds).answers
    added = set(redis.call("KEYS", LINES)) - before
    return float(sum(redis.call("MEMORY USAGE", key) + OVERHEAD_BYTES for key in added) / answers)


def _by_part(milliseconds: dict[str, float], factor: float) -> str:
    return ", ".join(f"{name} {cost * factor:.2f}" for name, cost in milliseconds.items())
