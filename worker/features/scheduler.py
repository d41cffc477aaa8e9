"""Queues the chores: the jobs that keep the calendar and the stock filled."""

from contextlib import suppress
from typing import Final

from worker.errors import JobError
from worker.features.stock import DEFAULT_SHELVES, Stock
from worker.features.tracks import Tracks
from worker.jobs.dispatcher import Dispatcher
from worker.jobs.payloads import Payload
from worker.jobs.policy import Queue
from worker.jobs.records import JobSpec
from worker.stores.ports import Store
from worker.stores.signing import job_ids

SCHEDULE_SECONDS: Final = 3.0


def schedule(store: Store, jobs: Dispatcher, tracks: Tracks, stock: Stock) -> None:
    """A job's id comes from a deduplication key, so any number of schedulers may run at once."""
    tracks.clear_example()
    days = [day for dailies in tracks.scheduled for day in dailies.missing_days()]
    days.sort(key=lambda missing: missing[1].day)
    default, others = stock.restock_jobs()
    # What the first player asks for comes first: today's deals, and a deal of each difficulty.
    todays, shelves = len(tracks.scheduled), len(DEFAULT_SHELVES)
    wanted: list[tuple[str, Payload]] = [*days[:todays], *default[:shelves]]
    wanted += [*days[todays:], *default[shelves:]]
    if others and not store.jobs.backlog(Queue.CHORES).depth:  # They never pile up before those.
        wanted += others
    if not wanted:
        return
    ids = job_ids(store.secrets, *(f"{payload.kind}:{key}" for key, payload in wanted))
    with suppress(JobError):  # The queue is full, so the rest waits for a later round.
        for job_id, (_, payload) in zip(ids, wanted, strict=True):
            jobs.submit(JobSpec(payload, job_id))
