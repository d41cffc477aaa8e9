"""Queues the chores that keep the calendar and the stock ahead of the players."""

from typing import Final

from worker.dailies import DAILY, Dailies
from worker.jobs import Lane, Order
from worker.stock import RESTOCK, Stock
from worker.submit import Dispatcher

SCHEDULE_SECONDS: Final = 3.0


def schedule(dispatcher: Dispatcher, dailies: Dailies, stock: Stock) -> None:
    """A chore's id follows from its purpose, so any number of schedulers may run."""
    days = [(DAILY, *chore) for chore in dailies.chores()]
    deals = [(RESTOCK, *chore) for chore in stock.chores()]
    # What the first player will ask for comes first.
    chores = days[:1] + deals[:5] + days[1:] + deals[5:]
    if not chores:
        return
    ids = dispatcher.ids_for(purpose for _, purpose, _ in chores)
    for job_id, (kind, _, payload) in zip(ids, chores, strict=True):
        dispatcher.submit(Order(kind, Lane.CHORES, payload, id=job_id))
