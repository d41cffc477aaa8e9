"""Builds a back end from the settings. Nothing else chooses between Redis and SQLite.

A back end has threads and connections, so a forked process must build its own.
"""

import logging
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial

from freecell.wire import Answer
from freecell.wire.questions import Question
from worker.brokers.celery import CeleryBroker
from worker.brokers.threads import ThreadBroker
from worker.errors import StoreUnavailableError, UnusableStoreError
from worker.features.dailies import REMEMBER_SECONDS
from worker.features.dates import Clock, Dates, utc_now
from worker.features.health import Health, worker_name
from worker.features.housekeeping import Housekeeping
from worker.features.scheduler import SCHEDULE_SECONDS, schedule
from worker.features.searches import Searches
from worker.features.stock import Stock
from worker.features.tracks import Tracks
from worker.jobs import policy
from worker.jobs.dispatcher import Dispatcher
from worker.jobs.leases import RENEW_SECONDS, Shutdown
from worker.jobs.payloads import DrawDeal, MakeDaily, Payload, Restock, SetDaily
from worker.jobs.policy import Queue
from worker.jobs.runner import Runner, ShouldStop, WorkerContext
from worker.process.background import log_errors, periodically
from worker.process.counters import FLUSH_SECONDS, Counters
from worker.process.quotas import Quotas
from worker.process.redis_url import DEFAULT_CONNECTIONS, Connections, api_connections
from worker.process.settings import Settings
from worker.stores.ports import Store
from worker.stores.redis import redis_has_store, redis_store
from worker.stores.sqlite import FILE_NAME, sqlite_store

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class Backend:
    """Everything that the routes may call. It hides the store and the broker from them."""

    settings: Settings
    counters: Counters
    quotas: Quotas
    jobs: Dispatcher
    searches: Searches
    stock: Stock
    dates: Dates
    tracks: Tracks
    health: Health


@dataclass(frozen=True, slots=True, kw_only=True)
class WorkerBackend(Backend):
    """A `Backend` with what a worker needs besides."""

    store: Store
    broker: CeleryBroker | ThreadBroker

    def execute(self, payload: Payload, should_stop: ShouldStop) -> Answer:
        match payload:
            case Question():
                return self.searches.search(payload, should_stop)
            case DrawDeal():
                return self.stock.draw(payload, should_stop)
            case Restock():
                return self.stock.restock(payload, should_stop)
            case MakeDaily():
                return self.tracks.named(payload.track).dailies.make(payload, should_stop)
            case SetDaily():
                return self.tracks.named(payload.track).own_days.rate_and_store(
                    payload, should_stop
                )

    def worker_context(self, name: str) -> WorkerContext:
        return WorkerContext(
            name=name,
            settings=self.settings,
            jobs=self.store.jobs,
            broker=self.broker,
            counters=self.counters,
            quotas=self.quotas,
            execute=self.execute,
            record_activity=self.health.record_activity,
        )

    def schedule(self) -> None:
        schedule(self.store, self.jobs, self.tracks, self.stock)

    def housekeeping(self, queues: Iterable[Queue]) -> Housekeeping:
        slots = {queue: policy.concurrency(queue, self.settings.concurrency) for queue in queues}
        return Housekeeping(self.store, self.broker, self.counters, self.health, slots)


def open_store(
    settings: Settings, connections: int = DEFAULT_CONNECTIONS, *, upgrade: bool = True
) -> Store:
    """Without `upgrade`, a store of an older format raises `OlderFormatError` at its first use."""
    if settings.redis_url:
        return redis_store(settings.redis_url, connections=connections, upgrade=upgrade)
    return sqlite_store(settings.data_dir, upgrade=upgrade)


def has_store(settings: Settings) -> bool:
    """False if `open_store` would create a new, empty one."""
    if settings.redis_url:
        return redis_has_store(settings.redis_url)
    return (settings.data_dir / FILE_NAME).exists()


def check_store(settings: Settings, *, upgrade: bool = True) -> None:
    """Raise if the service cannot work with this store. A Redis that is down is only logged."""
    with closing(open_store(settings, upgrade=upgrade)) as store:
        try:
            store.check()
        except StoreUnavailableError as error:
            if isinstance(error, UnusableStoreError) or not settings.redis_url:
                raise
            log.warning("Starting without the store: %s", error)


@contextmanager
def connect(
    settings: Settings, clock: Clock = utc_now, connections: Connections | None = None
) -> Iterator[WorkerBackend]:
    """A back end that can submit jobs, but runs none."""
    url = settings.redis_url
    connections = connections or api_connections(url)
    with ExitStack() as stack:
        store = stack.enter_context(closing(open_store(settings, connections.store)))
        broker = CeleryBroker(url, connections.producers) if url else ThreadBroker()
        stack.callback(broker.close)
        counters, quotas = Counters(store.monitor), Quotas(store.monitor)
        stack.callback(counters.flush)
        stack.enter_context(periodically("counters", FLUSH_SECONDS, counters.flush))
        stack.enter_context(periodically("quotas", FLUSH_SECONDS, quotas.sync))
        jobs = Dispatcher(store.jobs, broker, settings)
        dates = Dates(settings, clock)
        yield WorkerBackend(
            settings=settings,
            store=store,
            broker=broker,
            counters=counters,
            quotas=quotas,
            jobs=jobs,
            searches=Searches(store, jobs, counters, settings.memory_mb),
            stock=Stock(store.stock, jobs, settings.stock_size, settings.memory_mb),
            dates=dates,
            tracks=Tracks(store, jobs, settings, dates),
            health=Health(store, settings.lease_seconds),
        )


@contextmanager
def start_runner(context: WorkerContext, shutdown: Shutdown) -> Iterator[Runner]:
    """A runner, with the thread that renews its leases."""
    runner = Runner(context, shutdown)
    with periodically("leases", RENEW_SECONDS, runner.renew_leases):
        yield runner


@contextmanager
def serve(settings: Settings, shutdown: Shutdown, clock: Clock = utc_now) -> Iterator[Backend]:
    """The API's back end. Without Redis, it includes the workers and the scheduler.

    On exit, running jobs have until the deadline of `shutdown`, or no time if it has none.
    """
    with connect(settings, clock) as backend, ExitStack() as stack:
        remember = backend.tracks.remember_open_dates
        stack.enter_context(periodically("today", REMEMBER_SECONDS, remember))
        if isinstance(backend.broker, ThreadBroker):
            stack.enter_context(_embedded_worker(backend, backend.broker, shutdown))
        else:
            purge = partial(backend.broker.purge_surplus, settings.queue_limit)
            stack.enter_context(periodically("purge", settings.lease_seconds, purge))
        yield backend


@contextmanager
def _embedded_worker(
    backend: WorkerBackend, broker: ThreadBroker, shutdown: Shutdown
) -> Iterator[None]:
    health, housekeeping = backend.health, backend.housekeeping(Queue)
    with ExitStack() as stack:
        runner = stack.enter_context(start_runner(backend.worker_context(worker_name()), shutdown))
        broker.start(runner.run_queue, housekeeping.concurrency)
        stack.callback(broker.close)
        stack.callback(shutdown.request, 0)
        with log_errors():  # So that the first request already finds a live worker.
            housekeeping.run()
            health.record_activity(Queue.INTERACTIVE)
        stack.callback(log_errors()(housekeeping.deregister))
        stack.enter_context(
            periodically("housekeeping", health.heartbeat_seconds, housekeeping.run)
        )
        stack.enter_context(periodically("scheduler", SCHEDULE_SECONDS, backend.schedule))
        yield
