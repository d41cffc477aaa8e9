"""The store's counters and gauges as Prometheus metrics."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import accumulate
from typing import Final

from prometheus_client import Metric as Family
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from freecell.wire.tracks import MAIN_TRACK
from worker.bootstrap import Backend
from worker.errors import StoreUnavailableError
from worker.jobs.policy import Queue
from worker.process.counters import BUCKETS, SUM, Metric

COUNTERS: Final = {
    Metric.REQUESTS: ("HTTP requests answered", ["route", "method", "status"]),
    Metric.VERDICTS: ("Verdicts given, from searches and stored lines", ["kind", "verdict"]),
    Metric.STORED_LINES: ("Requests that a stored line did or did not answer", ["outcome"]),
    Metric.JOBS: ("Jobs that a worker brought to an end", ["kind", "state"]),
    Metric.REAPED_JOBS: ("Times that a running job lost its worker", []),
}
HISTOGRAMS: Final = {
    Metric.REQUEST_SECONDS: ("Time to answer a request, any wait included", ["route"]),
    Metric.SEARCH_SECONDS: ("Time that a worker spent on a search", ["kind"]),
}


class ServiceCollector(Collector):
    """Every API process reports the same totals: those of the whole service."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def collect(self) -> Iterator[Family]:
        try:
            families = [*self._gauges(), *_counted(self._backend.counters.totals())]
        except StoreUnavailableError:
            families = []
        up = False
        with suppress(StoreUnavailableError):
            if families:
                self._backend.health.check_store()
                up = True
        yield GaugeMetricFamily("freecell_store_up", "1 if the store can take a hint", int(up))
        yield from families

    def _gauges(self) -> Iterator[Family]:
        health = self._backend.health
        backlogs = {queue: health.backlog(queue) for queue in Queue}
        depths = {queue: backlog.depth for queue, backlog in backlogs.items()}
        ages = {queue: backlog.oldest_seconds for queue, backlog in backlogs.items()}
        workers = {queue: len(health.live_workers(queue)) for queue in Queue}
        yield _gauge("queue_depth", "Jobs that wait for a worker", "queue", depths)
        yield _gauge("oldest_job_age_seconds", "Age of the job at the front", "queue", ages)
        yield _gauge("live_workers", "Workers that take jobs", "queue", workers)
        yield _gauge("stock_deals", "Solved deals in stock", "shelf", health.stock_sizes())
        ready = {dailies.name: dailies.days_ready() for dailies in self._backend.tracks.scheduled}
        about = "Days in a row, from today on, that have their deal"
        yield GaugeMetricFamily("freecell_daily_days_ready", about, ready[MAIN_TRACK])
        yield _gauge("track_days_ready", about, "track", ready)


def _gauge(
    name: str, meaning: str, label: str, values: Mapping[Queue, float] | Mapping[str, float]
) -> Family:
    family = GaugeMetricFamily(f"freecell_{name}", meaning, labels=[label])
    for label_value, value in values.items():
        family.add_metric([label_value], value)
    return family


def _counted(totals: Mapping[tuple[str, ...], float]) -> Iterator[Family]:
    series: dict[str, dict[tuple[str, ...], float]] = defaultdict(dict)
    series[Metric.REAPED_JOBS][()] = 0  # Start at 0, so that alerts see the first increase.
    for (metric, *values), amount in sorted(totals.items()):
        series[metric][tuple(values)] = amount

    for metric, (meaning, labels) in COUNTERS.items():
        counter = CounterMetricFamily(f"freecell_{metric}", meaning, labels=labels)
        for label_values, amount in series[metric].items():
            counter.add_metric(label_values, amount)
        yield counter
    for metric, (meaning, labels) in HISTOGRAMS.items():
        yield _histogram(f"freecell_{metric}", meaning, labels, series[metric])


def _histogram(
    name: str, meaning: str, labels: list[str], amounts: Mapping[tuple[str, ...], float]
) -> Family:
    family = HistogramMetricFamily(name, meaning, labels=labels)
    bounds = [*(str(float(bound)) for bound in BUCKETS), "+Inf"]
    for values in dict.fromkeys(series[:-1] for series in amounts):
        counts = accumulate(amounts.get((*values, str(index)), 0) for index in range(len(bounds)))
        family.add_metric(values, list(zip(bounds, counts, strict=True)), amounts[*values, SUM])
    return family
