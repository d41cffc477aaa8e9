"""One client, one request at a time, against real gunicorn, Redis and Celery on loopback."""

import http.client
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any

import click
import orjson

from freecell import deal, solve, write_moves
from tests.support.deployment import BACK_ENDS, Deployment
from worker.stores.format import Result

WARM_UP = 20

TRACK_SIZES = {"main": 100, "crowded": 100_000}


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
    """Two tracks of different sizes are asked alternately, so that noise affects both alike."""
    rng, wins = random.Random(1), {}
    with service.store() as store:
        for track, size in TRACK_SIZES.items():
            daily = client.time(f"/v1/daily?track={track}")[1]
            day = date.fromisoformat(daily["date"])
            wins[track] = {"moves": write_moves(solve(deal(daily["deal"])).turns)}
            for first in range(0, size, 100):
                results = [
                    Result(day, f"{first + n:032x}", _time(rng), False, rng.randint(35, 150), track)
                    for n in range(100)
                ]
                store.results.add(results)
    timings: dict[str, list[float]] = defaultdict(list)
    for number in range(WARM_UP + 500):
        for track, size in TRACK_SIZES.items():
            result = wins[track] | {"player": str(number), "elapsed_ms": _time(rng)}
            receipt, _ = client.time(f"/v1/daily/{day}/results?track={track}", result)
            statistics, _ = client.time(f"/v1/daily/{day}/stats?track={track}")
            timings[f"A receipt, after {size:,} results"].append(receipt)
            timings[f"Statistics, after {size:,} results"].append(statistics)
    for name, milliseconds in sorted(timings.items()):
        yield name, milliseconds[WARM_UP:]


def _time(rng: random.Random) -> int:
    return 5000 + int(rng.lognormvariate(12.5, 0.7))


@click.command()
@click.option("--deals", default=1000, show_default=True, help="How many deals to ask hints for.")
def main(deals: int) -> None:
    """Print the milliseconds that answers take over HTTP, on each back end."""
    click.echo("| Back end | Request | p50 | p99 |\n|---|---|---|---|")
    for back_end in BACK_ENDS:
        with (
            tempfile.TemporaryDirectory() as folder,
            Deployment(Path(folder), back_end, daily_tracks='{"crowded": {}}') as service,
            closing(Stopwatch(service.api.port)) as client,
        ):
            for name, milliseconds in (*hints(client, deals), *daily_statistics(client, service)):
                percentiles = statistics.quantiles(milliseconds, n=100)
                click.echo(
                    f"| {back_end} | {name} | {percentiles[49]:.2f} | {percentiles[98]:.1f} |"
                )


if __name__ == "__main__":
    main()
