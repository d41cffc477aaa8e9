"""One client, one request at a time, against real gunicorn, Redis and Celery on loopback."""

import http.client
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any

import click
import orjson

from tests.support.deployment import BACK_ENDS, Deployment
from worker.stores.format import Result

WARM_UP = 20


class Stopwatch:
    """A client that keeps its connection, as a game's server would."""

    def __init__(self, port: int) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port)

    def time(self, path: str, body: object = None) -> tuple[float, Any]:
        """The milliseconds, and the answer."""
        data = None if body is None else orjson.dumps(body)
        started = time.perf_counter()
        self._connection.request("POST" if data else "GET", path, data)
        response = self._connection.getresponse()
        answer = response.read()
        elapsed = time.perf_counter() - started
        if response.status != 200:
            raise click.ClickException(f"{path}: {response.status} {answer.decode()}")
        return elapsed * 1000, orjson.loads(answer)

    def close(self) -> None:
        self._connection.close()


def hints(client: Stopwatch, deals: int) -> Iterator[tuple[str, list[float]]]:
    """Each deal gets a first hint, which is a search, and a second, which continues its line."""
    probes, searched, searching, stored = [], [], [], []
    for number in range(1, WARM_UP + deals + 1):
        probes.append(client.time("/healthz")[0])
        elapsed, first = client.time("/v1/hint", {"deal": number})
        searched.append(elapsed)
        searching.append(first["search"]["milliseconds"])
        elapsed, second = client.time("/v1/hint", {"position": first["position_after"]})
        if first["search"]["cached"] or not second["search"]["cached"]:
            raise click.ClickException(f"Deal {number} did not take the paths to be measured")
        stored.append(elapsed)
    yield "GET /healthz", probes[WARM_UP:]
    yield "A hint from a stored line", stored[WARM_UP:]
    yield "A new hint", searched[WARM_UP:]
    yield "… of which the search", searching[WARM_UP:]


def daily_statistics(client: Stopwatch, service: Deployment) -> Iterator[tuple[str, list[float]]]:
    """Two days of different sizes are asked about alternately, so that noise affects both alike."""
    rng = random.Random(1)
    today = date.fromisoformat(client.time("/v1/daily")[1]["date"])
    days = {100: date(2020, 1, 1), 100_000: date(2020, 1, 2)}
    with service.store() as store:
        for size, day in days.items():
            store.dailies.add(day, store.dailies.get(today))
            for first in range(0, size, 100):
                times = (5000 + int(rng.lognormvariate(12.5, 0.7)) for _ in range(100))
                store.results.add(
                    [Result(day, f"{first + n:032x}", ms, False) for n, ms in enumerate(times)]
                )
    timings: dict[int, list[float]] = {size: [] for size in days}
    for _ in range(WARM_UP + 500):
        for size, day in days.items():
            timings[size].append(client.time(f"/v1/daily/{day}/stats")[0])
    for size, milliseconds in timings.items():
        yield f"Statistics of {size:,} results", milliseconds[WARM_UP:]


@click.command()
@click.option("--deals", default=1000, show_default=True, help="How many deals to ask hints for.")
def main(deals: int) -> None:
    """Print the milliseconds that answers take over HTTP, on each back end."""
    click.echo("| Back end | Request | p50 | p99 |\n|---|---|---|---|")
    for back_end in BACK_ENDS:
        with (
            tempfile.TemporaryDirectory() as folder,
            Deployment(Path(folder), back_end) as service,
            closing(Stopwatch(service.api.port)) as client,
        ):
            for name, milliseconds in (*hints(client, deals), *daily_statistics(client, service)):
                percentiles = statistics.quantiles(milliseconds, n=100)
                click.echo(
                    f"| {back_end} | {name} | {percentiles[49]:.2f} | {percentiles[98]:.1f} |"
                )


if __name__ == "__main__":
    main()
