"""Days whose deal an admin chooses, or drops."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Final

from freecell import Limit
from freecell.coach.own_deals import DailyDeal, OwnDeal, rate_own
from freecell.wire import Answer, Json
from freecell.wire.deals import read_own_deal, write_own_deal
from worker.errors import DayChangedError, JobFailedError
from worker.jobs.record import Failure, Handler, Job, Lane, ShouldStop
from worker.jobs.submitting import Caller, Dispatcher
from worker.stores.ports import Store
from worker.tasks.dailies import Dailies

SET_DAILY: Final = "set_daily"


class OwnDays:
    def __init__(self, store: Store, jobs: Dispatcher, dailies: Dailies, memory_mb: int) -> None:
        self._store = store
        self._jobs = jobs
        self._dailies = dailies
        self._limit = Limit(seconds=None, memory_mb=memory_mb)

    def is_open(self, day: date, *, even_today: bool) -> bool:
        today = self._dailies.today()
        return day > today or (day == today and even_today)

    def set(self, day: date, own: OwnDeal, caller: Caller, *, even_today: bool) -> Job:
        payload = {"date": day.isoformat(), "even_today": even_today, **write_own_deal(own)}
        return self._jobs.run(caller.order(SET_DAILY, [Lane.BATCH], payload), caller.wait)

    def drop(self, day: date) -> bool:
        """Whether it had a deal. The scheduler then makes another."""
        while stored := self._store.dailies.get(day):
            with suppress(DayChangedError):
                return self._store.dailies.swap(day, stored, None)
        return False

    def handlers(self) -> dict[str, Handler]:
        return {SET_DAILY: self._rate_and_store}

    def _rate_and_store(self, payload: Json, should_stop: ShouldStop) -> Answer:
        day = date.fromisoformat(payload["date"])
        daily = rate_own(read_own_deal(payload), self._limit, should_stop)
        if daily is None:
            raise JobFailedError(Failure.NO_WIN_FOUND)
        while True:
            with suppress(DayChangedError):
                self._store_over(self._store.dailies.get(day), daily, day, payload["even_today"])
                return self._dailies.describe(day, daily)

    def _store_over(
        self, stored: DailyDeal | None, daily: DailyDeal, day: date, even_today: bool
    ) -> None:
        if stored and replace(stored, replaced=()) == daily:  # A retry, or a job that ran twice.
            return
        # Players may hold copies of today's deal, and a coming day may turn into today meanwhile.
        seen = stored and (day - self._dailies.today()).days <= 1
        earlier = (*stored.replaced, stored.deal) if stored and seen else ()
        if not (
            self.is_open(day, even_today=even_today)
            and self._store.dailies.swap(day, stored, replace(daily, replaced=earlier))
        ):
            raise JobFailedError(Failure.DAY_LOCKED)
