"""The stock of solved deals, which lets a new game start without waiting for a search."""

import random
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Final, TypeAlias

from freecell import Difficulty, Limit, NoDealError, Rules
from freecell.coach.daily import RatedDeal, check_difficulty, draw
from freecell.wire import Answer, Json
from freecell.wire.deals import rated_deal_json
from worker.jobs.dispatcher import Dispatcher
from worker.jobs.payloads import DrawDeal, Restock
from worker.jobs.records import Caller, Job
from worker.jobs.runner import ShouldStop
from worker.shelves import Shelf
from worker.stores.ports import StockStore

RestockJobs: TypeAlias = list[tuple[str, Restock]]
"""Payloads, each with its deduplication key."""

DEFAULT_SHELVES: Final = tuple(Shelf(Rules(), difficulty) for difficulty in (None, *Difficulty))
"""Filled from the first start. Any other shelf is filled only as far as callers use it."""

MAX_SHELVES: Final = 500
DRAWS_PER_REQUEST: Final = 4
"""What a request orders for its shelf. A busy shelf fills up, and none costs endless work."""

DEALS_PER_JOB: Final = 25
JOBS_PER_SHELF: Final = 4
OTHER_JOBS_PER_ROUND: Final = 20
RESTOCK_SECONDS: Final = 1.0
MIN_RESERVE: Final = 5
MIN_STOCKED_RANGE: Final = 32_000  # A smaller range may not have enough deals to fill a shelf.
DRAW_LIMIT: Final = Limit(seconds=5)


class Stock:
    def __init__(self, store: StockStore, jobs: Dispatcher, size: int, memory_mb: int) -> None:
        self._jobs = jobs
        self._store = store
        self._size = size
        self._limit = replace(DRAW_LIMIT, memory_mb=memory_mb)

    def take(
        self, rules: Rules, difficulty: str | None, max_deal: int, caller: Caller
    ) -> Answer | Job:
        """A deal from the stock, or a job that finds one if the shelf is empty.

        The last quarter of a shelf is a reserve, whose deals are given out repeatedly until workers
        refill the shelf. A small shelf has no reserve, as its deals would repeat too often.
        """
        shelf = Shelf(rules, check_difficulty(rules, difficulty) if difficulty else None, max_deal)
        reserve = self._size // 4
        if stocked := self._store.take(shelf, reserve if reserve >= MIN_RESERVE else 0):
            self._order(shelf, DRAWS_PER_REQUEST)
            return rated_deal_json(stocked)
        return self._jobs.run(DrawDeal(shelf), caller)

    def restock_jobs(self) -> tuple[RestockJobs, RestockJobs]:
        """The jobs that the default shelves need, and the first few that the others need."""
        for shelf in DEFAULT_SHELVES:
            self._order(shelf, self._size)
        sizes, orders = self._store.sizes(), list(self._store.orders().items())
        random.shuffle(orders)  # So that no shelf is always last.
        others = {shelf: min(draws, self._size - sizes.get(shelf, 0)) for shelf, draws in orders}
        default = {shelf: others.pop(shelf, 0) for shelf in DEFAULT_SHELVES}
        return [*self._jobs_for(default)], [*islice(self._jobs_for(others), OTHER_JOBS_PER_ROUND)]

    def draw(self, payload: DrawDeal, should_stop: ShouldStop) -> Answer:
        """Runs on a worker. A shelf is created only once a deal for it has been found."""
        deal = self._draw_for(payload.shelf, should_stop)
        if payload.shelf.max_deal >= MIN_STOCKED_RANGE:
            self._order(payload.shelf, DRAWS_PER_REQUEST)
        return rated_deal_json(deal)

    def restock(self, payload: Restock, should_stop: ShouldStop) -> Json:
        """Runs on a worker."""
        shelf, added = payload.shelf, 0
        deadline = time.monotonic() + RESTOCK_SECONDS
        while added < payload.count and time.monotonic() < deadline:
            try:
                self._store.add(shelf, self._draw_for(shelf, should_stop))
            except NoDealError:  # Such deals are rare, or the host is busy.
                self._store.add(shelf, None)
                break
            added += 1
        return {"added": added}

    def _order(self, shelf: Shelf, draws: int) -> None:
        if self._size:
            self._store.order(shelf, draws, self._size, MAX_SHELVES + len(DEFAULT_SHELVES))

    def _draw_for(self, shelf: Shelf, should_stop: ShouldStop) -> RatedDeal:
        rules, difficulty, max_deal = shelf
        return draw(
            rules, difficulty, limit=self._limit, should_stop=should_stop, max_deal=max_deal
        )

    def _jobs_for(self, wanted: dict[Shelf, int]) -> Iterator[tuple[str, Restock]]:
        for number in range(JOBS_PER_SHELF):  # Every shelf gets some deals before any is full.
            for shelf, draws in wanted.items():
                count = min(draws - number * DEALS_PER_JOB, DEALS_PER_JOB)
                if count > 0:
                    yield f"{shelf.key}:{number}", Restock(shelf, count)
