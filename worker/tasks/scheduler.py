"""Queues the chores that keep the calendar and the stock ahead of the players."""

from typing import Final

from worker.jobs.record import UNWATCHED_SECONDS, Lane, Order
from worker.jobs.submitting import Dispatcher
from worker.stores.ports import Store
from worker.stores.signing import job_ids
from worker.tasks.dailies import Dailies
from worker.tasks.stock import Stock

SCHEDULE_SECONDS: Final = 3.0


def schedule(store: Store, jobs: Dispatcher, dailies: Dailies, stock: Stock) -> None:
    """A chore's id follows from its purpose, so any number of schedulers may run."""
    days, (usual, others) = list(dailies.chores()), stock.chores()
    # What the first player will ask for comes first.
    pressing = days[:1] + usual[:5] + days[1:] + usual[5:]
    if not (chores := pressing + others):
        return
    ids = job_ids(store.secrets, *(f"{kind}:{purpose}" for kind, purpose, _ in chores))
    for number, (kind, _, payload) in enumerate(chores):
        head_start = UNWATCHED_SECONDS if number < len(pressing) else 0
        jobs.submit(Order(kind, Lane.CHORES, payload, id=ids[number], head_start=head_start))
