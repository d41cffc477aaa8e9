"""The stock of solved deals, which spares a new game the wait for a search."""

import random
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Final

from freecell import Limit, Rules
from freecell.coach import Difficulty
from freecell.coach.daily import check_difficulty, draw
from freecell.game.errors import NoDealError
from freecell.wire import Answer, Json
from freecell.wire.deals import rated_deal_json
from worker.jobs.record import TURN_SECONDS, Chore, Handler, Job, Lane, ShouldStop
from worker.jobs.submitting import Caller, Dispatcher
from worker.stores.format import Shelf
from worker.stores.ports import StockStore

DRAW: Final = "draw"
RESTOCK: Final = "restock"

USUAL_SHELVES: Final = tuple(Shelf(Rules(), difficulty) for difficulty in (None, *Difficulty))
"""Kept filled from the first start. Any other shelf is, once a caller has drawn from it."""

MOST_SHELVES: Final = 500
DEALS_A_CHORE: Final = 25
CHORES_A_SHELF: Final = 4
OTHER_CHORES_A_ROUND: Final = 20
CHORE_SECONDS: Final = 1.0
FEWEST_DEALT_AGAIN: Final = 5
DRAW_LIMIT: Final = Limit(seconds=5)
WISH_HEAD_START: Final = -10
"""A wish has a first turn, as most are met in it, but any number of them let a hint go first."""
FIRST_TURNS: Final = 4
"""For wishes, in a second and in each API process. Any more go straight to the batch queue."""


class Stock:
    def __init__(self, store: StockStore, jobs: Dispatcher, size: int, memory_mb: int) -> None:
        self._jobs = jobs
        self._store = store
        self._size = size
        self._limit = replace(DRAW_LIMIT, memory_mb=memory_mb)
        self._first_turns, self._counted_at = float(FIRST_TURNS), time.monotonic()

    def take(self, rules: Rules, difficulty: str | None, caller: Caller) -> Answer | Job:
        """In a rush the last quarter of a shelf is dealt again, rather than make players wait.

        A shelf that is small, or has yet to grow that far, is dealt out: its deals would repeat.
        """
        shelf = Shelf(rules, check_difficulty(rules, difficulty) if difficulty else None)
        quarter = self._size // 4
        if stocked := self._store.take(shelf, quarter if quarter >= FEWEST_DEALT_AGAIN else 0):
            return rated_deal_json(stocked)
        lanes = [Lane.INTERACTIVE, Lane.BATCH] if self._spares_first_turn() else [Lane.BATCH]
        order = caller.order(DRAW, lanes, shelf.to_json(), head_start=WISH_HEAD_START)
        return self._jobs.run(order, caller.wait)

    def _spares_first_turn(self) -> bool:
        """Drawing is mostly Python, which keeps the hints of the same process waiting."""
        now = time.monotonic()
        turns = min(self._first_turns + (now - self._counted_at) * FIRST_TURNS, FIRST_TURNS)
        self._first_turns, self._counted_at = turns - (turns >= 1), now
        return turns >= 1

    def chores(self) -> tuple[list[Chore], list[Chore]]:
        """Those that are needed now: all of the usual shelves', and the first of the others'."""
        sizes = self._store.sizes()
        usual = {shelf: sizes.pop(shelf, 0) for shelf in USUAL_SHELVES}
        # At random, or shelves that cannot be filled would keep the rest waiting.
        others = dict(random.sample(list(sizes.items()), len(sizes)))
        return [*self._chores_of(usual)], [*islice(self._chores_of(others), OTHER_CHORES_A_ROUND)]

    def _chores_of(self, sizes: dict[Shelf, int]) -> Iterator[Chore]:
        for number in range(CHORES_A_SHELF):  # Each shelf gets its first deals before any is full.
            for shelf, size in sizes.items():
                count = min(self._size - size - number * DEALS_A_CHORE, DEALS_A_CHORE)
                if count > 0:
                    payload = {**shelf.to_json(), "count": count}
                    yield Chore(RESTOCK, f"{shelf.key}:{number}", payload)

    def handlers(self) -> dict[str, Handler]:
        return {DRAW: self._draw, RESTOCK: self._restock}

    def _draw(self, payload: Json, should_stop: ShouldStop) -> Answer:
        """For a caller who found the shelf empty. Only a wish that was met opens a shelf."""
        shelf = Shelf.from_json(payload)
        began = time.thread_time()

        def should_stop_politely() -> bool:
            if time.thread_time() - began > TURN_SECONDS[Lane.INTERACTIVE]:
                self._jobs.give_way()
            return should_stop()

        deal = draw(*shelf, limit=self._limit, should_stop=should_stop_politely)
        if len(self._store.sizes()) < MOST_SHELVES:
            self._store.add(shelf, None)
        return rated_deal_json(deal)

    def _restock(self, payload: Json, should_stop: ShouldStop) -> Json:
        shelf = Shelf.from_json(payload)
        deadline = time.monotonic() + CHORE_SECONDS
        added = 0
        while added < payload["count"] and time.monotonic() < deadline:
            try:
                self._store.add(shelf, draw(*shelf, limit=self._limit, should_stop=should_stop))
            except NoDealError:  # A rare kind, or a busy host. The next round tries again.
                break
            added += 1
        return {"added": added}
