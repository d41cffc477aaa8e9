"""Hints from stored lines, beside an empty Flask route under the same gunicorn."""

import random
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count
from statistics import median
from typing import Any, Final

from benchmarks.load.report import Plan, Row
from benchmarks.load.servers import RATE_LIMITED, deployed, second_api
from benchmarks.load.wrk import FROM_A_STORED_LINE, Load
from freecell import deal
from freecell.coach import Coach
from freecell.wire import Json
from freecell.wire.parts import position_json

FLOOR: Final = 1 / 3
MANY: Final = 4000


def store_lines(service: Any, positions: int) -> list[Json]:
    """Bodies that ask about different positions along wins, which are then in the store."""
    bodies: dict[str, Json] = {}
    with service.store() as store:
        coach = Coach(store.lines)
        for number in count(1):
            for move in coach.rescue(deal(number), count=200).moves:
                if not move.turn.before.can_finish:
                    bodies[move.turn.before.key] = {"position": position_json(move.turn.before)}
            if len(bodies) >= positions:
                break
    return random.Random(1).sample(list(bodies.values()), positions)


def measure(back_end: str, plan: Plan) -> Iterator[Row]:
    with ExitStack() as stack:
        service = stack.enter_context(deployed(back_end))
        bodies = store_lines(service, MANY)

        def hints(name: str, asked: list[Json], **settings: object) -> Load:
            url = stack.enter_context(second_api(service, None, **settings)).client.url
            return Load(f"{url}/v1/hint", service.folder / name, asked, FROM_A_STORED_LINE)

        bare = stack.enter_context(second_api(service, "empty"))
        empty = Load(f"{bare.client.url}/healthz", service.folder / "empty")
        loads = {
            "no rate limits": hints("free", bodies),
            "rate limits on": hints("limited", bodies, **RATE_LIMITED),
        }
        rates: dict[Load, list[float]] = {load: [] for load in (empty, *loads.values())}
        for load in rates:
            load.warm_up(1000)
        for _ in range(plan.rounds):
            for load, measured in rates.items():
                measured.append(load.run_round(plan.seconds).rate)

    yield Row("An empty route", f"{median(rates[empty]):,.0f} a second")
    for name, load in loads.items():
        ratios = [ours / bare for ours, bare in zip(rates[load], rates[empty], strict=True)]
        yield Row(
            f"Stored hints: {name}",
            f"{median(rates[load]):,.0f} a second,"
            f" ratio {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
            f"at least {FLOOR:.2f}",
            median(ratios) >= FLOOR,
        )
