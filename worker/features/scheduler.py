"""Queues the maintenance jobs that keep the calendar and the stock filled."""

from contextlib import suppress
from typing import Final

from worker.errors import JobError
from worker.features.dailies import Dailies
from worker.features.stock import DEFAULT_SHELVES, Stock
from worker.jobs.dispatcher import Dispatcher
from worker.jobs.payloads import Payload
from worker.jobs.records import JobSpec
from worker.stores.ports import Store
from worker.stores.signing import job_ids

SCHEDULE_SECONDS: Final = 3.0


def schedule(store: Store, jobs: Dispatcher, dailies: Dailies, stock: Stock) -> None:
    """A job's id comes from a deduplication key, so any number of schedulers may run at once."""
    days, (default, others) = dailies.missing_days(), stock.restock_jobs()
    # What the first player asks for comes first: today's deal, and a deal of each difficulty.
    shelves = len(DEFAULT_SHELVES)
    urgent: list[tuple[str, Payload]] = [*days[:1], *default[:shelves]]
    urgent += [*days[1:], *default[shelves:]]
    if not (wanted := [*urgent, *others]):
        return
    ids = job_ids(store.secrets, *(f"{payload.kind}:{key}" for key, payload in wanted))
    # Urgent jobs are marked as watched, so that they sort first.
    with suppress(JobError):  # The queue is full, so the rest waits for a later round.
        for number, (_, payload) in enumerate(wanted):
            jobs.submit(JobSpec(payload, ids[number]), watched=number < len(urgent))
