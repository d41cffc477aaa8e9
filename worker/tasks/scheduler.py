"""Queues the chores that keep the calendar and the stock ahead of the players."""

from typing import Final

from worker.jobs.record import Lane, Order
from worker.jobs.submitting import Dispatcher
from worker.stores.ports import Store
from worker.stores.signing import job_ids
from worker.tasks.dailies import DAILY, Dailies
from worker.tasks.stock import RESTOCK, Stock

SCHEDULE_SECONDS: Final = 3.0


def schedule(store: Store, jobs: Dispatcher, dailies: Dailies, stock: Stock) -> None:
    """A chore's id follows from its purpose, so any number of schedulers may run."""
    days = [(DAILY, *chore) for chore in dailies.chores()]
    deals = [(RESTOCK, *chore) for chore in stock.chores()]
    # What the first player will ask for comes first.
    chores = days[:1] + deals[:5] + days[1:] + deals[5:]
    if not chores:
        return
    ids = job_ids(store.secrets, *(purpose for _, purpose, _ in chores))
    for job_id, (kind, _, payload) in zip(ids, chores, strict=True):
        jobs.submit(Order(kind, Lane.CHORES, payload, id=job_id))
