"""The stock of solved deals, which spares a new game the wait for a search."""

import math
import time
from collections.abc import Iterator
from typing import Final

from freecell import Limit, Rules
from freecell.coach import Difficulty
from freecell.coach.daily import check_difficulty, draw
from freecell.game.errors import NoDealError
from freecell.wire import Answer, Json
from freecell.wire.deals import rated_deal_json
from worker.jobs.record import Handler, Job, Lane, Order, ShouldStop
from worker.jobs.submitting import Caller, Dispatcher
from worker.stores.format import Shelf
from worker.stores.ports import StockStore

DRAW: Final = "draw"
RESTOCK: Final = "restock"

USUAL_SHELVES: Final = tuple(Shelf(Rules(), difficulty) for difficulty in (None, *Difficulty))
"""Kept filled from the first start. Any other shelf is, once a caller has drawn from it."""

DEALS_A_CHORE: Final = 25
CHORES_A_SHELF: Final = 4
CHORE_SECONDS: Final = 1.0
DRAW_LIMIT: Final = Limit(seconds=5)
"""No longer than an ordinary search may hold an interactive worker."""


class Stock:
    def __init__(self, store: StockStore, jobs: Dispatcher, size: int) -> None:
        self._jobs = jobs
        self._store = store
        self._size = size

    def take(self, rules: Rules, difficulty: str | None, caller: Caller) -> Answer | Job:
        """In a rush the last quarter of a shelf is dealt again, rather than make players wait.

        A new shelf that has yet to grow that far is dealt out, or its few deals would repeat.
        """
        shelf = Shelf(rules, check_difficulty(rules, difficulty) if difficulty else None)
        if stocked := self._store.take(shelf, reserve=math.ceil(self._size / 4)):
            return rated_deal_json(stocked)
        order = Order(DRAW, Lane.INTERACTIVE, shelf.to_json(), lang=caller.lang)
        return self._jobs.run(order, caller.wait)

    def chores(self) -> Iterator[tuple[str, Json]]:
        """A purpose and a payload for each `RESTOCK` job that is needed now."""
        sizes = dict.fromkeys(USUAL_SHELVES, 0) | self._store.sizes()
        for number in range(CHORES_A_SHELF):  # Each shelf gets its first deals before any is full.
            for shelf, size in sizes.items():
                count = min(self._size - size - number * DEALS_A_CHORE, DEALS_A_CHORE)
                if count > 0:
                    yield f"{RESTOCK}:{shelf.key}:{number}", {**shelf.to_json(), "count": count}

    def handlers(self) -> dict[str, Handler]:
        return {DRAW: self._draw, RESTOCK: self._restock}

    def _draw(self, payload: Json, should_stop: ShouldStop) -> Answer:
        """For a caller who found the shelf empty. Only a wish that was met opens a shelf."""
        shelf = Shelf.from_json(payload)
        deal = draw(*shelf, limit=DRAW_LIMIT, should_stop=should_stop)
        self._store.add(shelf, None)
        return rated_deal_json(deal)

    def _restock(self, payload: Json, should_stop: ShouldStop) -> Json:
        shelf = Shelf.from_json(payload)
        deadline = time.monotonic() + CHORE_SECONDS
        added = 0
        while added < payload["count"] and time.monotonic() < deadline:
            try:
                self._store.add(shelf, draw(*shelf, limit=DRAW_LIMIT, should_stop=should_stop))
            except NoDealError:  # A rare kind, or a busy host. The next round tries again.
                break
            added += 1
        return {"added": added}
