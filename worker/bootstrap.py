"""The wiring: the one place that chooses a back end. Call it after any fork."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from freecell.search.cores import usable_cores
from worker.errors import StoreUnavailableError, UnfitStoreError
from worker.jobs.leases import RENEW_SECONDS, Closing
from worker.jobs.ports import Queue
from worker.jobs.record import Handler, Lane
from worker.jobs.runner import Runner, Workplace
from worker.jobs.submitting import Dispatcher
from worker.jobs.turns import Slots
from worker.process.allowances import Allowances
from worker.process.background import Repeater, attempt
from worker.process.counters import FLUSH_SECONDS, Counters
from worker.process.settings import Settings
from worker.queues.celery import CeleryQueue
from worker.queues.threads import ThreadQueue
from worker.stores.ports import Store
from worker.stores.redis import redis_store
from worker.stores.sqlite import FILE_NAME, sqlite_store
from worker.tasks.dailies import WATCH_SECONDS, Clock, Dailies, utc_now
from worker.tasks.health import Health
from worker.tasks.own_days import OwnDays
from worker.tasks.results import Results
from worker.tasks.scheduler import SCHEDULE_SECONDS, schedule
from worker.tasks.searches import Searches
from worker.tasks.stock import Stock
from worker.tasks.upkeep import UPKEEP_SECONDS, Upkeep

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class Backend:
    """The one entry point for routes. Stores and queues lie behind it."""

    settings: Settings
    counters: Counters
    allowances: Allowances
    jobs: Dispatcher
    searches: Searches
    stock: Stock
    dailies: Dailies
    own_days: OwnDays
    results: Results
    health: Health


@dataclass(frozen=True, slots=True, kw_only=True)
class WorkerBackend(Backend):
    """With all else that running jobs takes."""

    store: Store
    queue: Queue

    def handlers(self) -> Mapping[str, Handler]:
        tasks = self.searches, self.stock, self.dailies, self.own_days
        return {kind: run for task in tasks for kind, run in task.handlers().items()}

    def workplace(self, handlers: Mapping[str, Handler]) -> Workplace:
        return Workplace(
            self.store.jobs, self.queue, handlers, self.counters, self.allowances, self.health.pulse
        )

    def schedule(self) -> None:
        schedule(self.store, self.jobs, self.dailies, self.stock)

    def upkeep(self, lanes: Sequence[Lane]) -> Upkeep:
        return Upkeep(self.store, self.queue, self.counters, lanes)


def open_store(settings: Settings) -> Store:
    if settings.redis_url:
        return redis_store(settings.redis_url)
    return sqlite_store(settings.data_dir)


def has_store(settings: Settings) -> bool:
    """False where `open_store` would make a new, empty one."""
    return bool(settings.redis_url) or (settings.data_dir / FILE_NAME).exists()


def check_store(settings: Settings) -> None:
    """Raise if it is no use starting. A Redis that is not up yet is worth waiting for."""
    store = open_store(settings)
    try:
        store.check()
    except StoreUnavailableError as error:
        if isinstance(error, UnfitStoreError) or not settings.redis_url:
            raise
        log.warning("Starting without the store: %s", error)
    finally:
        store.close()


def concurrency(settings: Settings, lane: Lane) -> int:
    """How many jobs run at once. Few long ones do, so that each has a core for its time limit."""
    cores = usable_cores()
    if lane is Lane.INTERACTIVE:
        return settings.concurrency or min(2 * cores, 16)
    usual = min(max(cores // 2, 1), 4)
    if lane in {Lane.BATCH, Lane.CHORES}:
        return settings.concurrency or usual
    return min(settings.concurrency or usual, max(cores // 2, 1))


@contextmanager
def connect(settings: Settings, clock: Clock = utc_now) -> Iterator[WorkerBackend]:
    """A back end that runs no jobs yet."""
    with ExitStack() as stack:
        store = open_store(settings)
        stack.callback(store.close)
        queue: Queue = ThreadQueue()
        if settings.redis_url:
            queue = CeleryQueue(settings.redis_url)
            stack.callback(queue.close)
        counters = Counters(store.monitor)
        stack.callback(counters.flush)
        stack.callback(Repeater("counters", FLUSH_SECONDS, counters.flush).stop)
        allowances = Allowances(store.monitor)
        stack.callback(Repeater("allowances", FLUSH_SECONDS, allowances.settle).stop)
        jobs = Dispatcher(store.jobs, queue, settings.queue_limit, settings.threads)
        dailies = Dailies(store, jobs, settings, clock)
        yield WorkerBackend(
            settings=settings,
            store=store,
            queue=queue,
            counters=counters,
            allowances=allowances,
            jobs=jobs,
            searches=Searches(store, jobs, counters, settings.memory_mb),
            stock=Stock(store.stock, jobs, settings.stock_size, settings.memory_mb),
            dailies=dailies,
            own_days=OwnDays(store, jobs, dailies, settings.memory_mb),
            results=Results(store),
            health=Health(store),
        )


@contextmanager
def running(
    backend: WorkerBackend, closing: Closing, slots: Slots | None = None
) -> Iterator[Runner]:
    """A runner whose leases are kept."""
    runner = Runner(backend.workplace(backend.handlers()), closing, slots)
    keeper = Repeater("leases", RENEW_SECONDS, runner.keep_alive)
    try:
        yield runner
    finally:
        keeper.stop()


@contextmanager
def serve(settings: Settings, closing: Closing, clock: Clock = utc_now) -> Iterator[Backend]:
    """The API's back end. Without Redis it brings its own workers and scheduler.

    On leaving, running jobs have until the time announced to `closing`, or none.
    """
    with ExitStack() as stack:
        backend = stack.enter_context(connect(settings, clock))
        stack.callback(Repeater("dailies", WATCH_SECONDS, backend.dailies.watch).stop)
        if isinstance(backend.queue, ThreadQueue):
            runner = stack.enter_context(running(backend, closing))
            backend.queue.start(
                runner.run_next, {lane: concurrency(settings, lane) for lane in Lane}
            )
            stack.callback(backend.queue.stop)
            stack.callback(closing.announce, 0)
            upkeep = backend.upkeep(list(Lane))
            attempt(upkeep.round)  # So that the first request finds the workers alive.
            backend.health.pulse(Lane.INTERACTIVE)
            stack.callback(attempt, upkeep.leave)
            stack.callback(Repeater("upkeep", UPKEEP_SECONDS, upkeep.round).stop)
            stack.callback(Repeater("scheduler", SCHEDULE_SECONDS, backend.schedule).stop)
        yield backend
