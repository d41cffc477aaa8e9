"""Queues the chores: the jobs that keep the calendar and the stock filled."""

from contextlib import suppress
from typing import Final

from worker.errors import JobError
from worker.features.stock import DEFAULT_SHELVES, Stock
from worker.features.tracks import Tracks
from worker.jobs.dispatcher import Dispatcher
from worker.jobs.payloads import Payload
from worker.jobs.records import JobSpec
from worker.stores.ports import Store
from worker.stores.signing import job_ids

SCHEDULE_SECONDS: Final = 3.0


def schedule(store: Store, jobs: Dispatcher, tracks: Tracks, stock: Stock) -> None:
    """A job's id comes from a deduplication key, so any number of schedulers may run at once."""
    days = [day for dailies in tracks.scheduled for day in dailies.missing_days()]
    days.sort(key=lambda missing: missing[1].day)
    default, others = stock.restock_jobs()
    # What the first player asks for comes first: today's deals, and a deal of each difficulty.
    todays, shelves = len(tracks.scheduled), len(DEFAULT_SHELVES)
    urgent: list[tuple[str, Payload]] = [*days[:todays], *default[:shelves]]
    urgent += [*days[todays:], *default[shelves:]]
    if not (wanted := [*urgent, *others]):
        return
    ids = job_ids(store.secrets, *(f"{payload.kind}:{key}" for key, payload in wanted))
    # Urgent jobs are marked as watched, so that they sort first.
    with suppress(JobError):  # The queue is full, so the rest waits for a later round.
        for number, (_, payload) in enumerate(wanted):
            jobs.submit(JobSpec(payload, ids[number]), watched=number < len(urgent))
