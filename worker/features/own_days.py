"""Lets the admin choose a day's deal, or drop it."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from freecell import Limit
from freecell.coach.own_deals import DailyDeal, rate_own
from freecell.wire import Answer
from worker.errors import DayChangedError, Failure, JobError
from worker.features.dailies import Dailies
from worker.jobs.payloads import SetDaily
from worker.jobs.runner import ShouldStop
from worker.stores.ports import Store


class OwnDays:
    def __init__(self, store: Store, dailies: Dailies, memory_mb: int) -> None:
        self._store = store
        self._dailies = dailies
        self._limit = Limit(seconds=None, memory_mb=memory_mb)

    def may_change(self, day: date, *, even_today: bool) -> bool:
        today = self._dailies.today()
        return day > today or (day == today and even_today)

    def drop(self, day: date) -> bool:
        """Delete the day's deal, so that the scheduler makes another. False if it had none."""
        while stored := self._store.dailies.get(day):
            with suppress(DayChangedError):
                return self._store.dailies.swap(day, stored, None)
        return False

    def rate_and_store(self, payload: SetDaily, should_stop: ShouldStop) -> Answer:
        """Runs on a worker."""
        daily = rate_own(payload.deal, self._limit, should_stop)
        if daily is None:
            raise JobError(Failure.NO_WIN_FOUND)
        while True:
            with suppress(DayChangedError):  # Another job changed the day, so read it again.
                self._replace_day(payload, daily)
                return self._dailies.describe(payload.day, daily)

    def _replace_day(self, payload: SetDaily, daily: DailyDeal) -> None:
        day = payload.day
        stored = self._store.dailies.get(day)
        if stored and replace(stored, replaced=()) == daily:  # A retry, or a job that ran twice.
            return
        # Remember a deal that players may have fetched: today's, or tomorrow's if midnight is near.
        if stored and (day - self._dailies.today()).days <= 1:
            daily = replace(daily, replaced=(*stored.replaced, stored.deal))
        allowed = self.may_change(day, even_today=payload.even_today)
        if not (allowed and self._store.dailies.swap(day, stored, daily)):
            raise JobError(Failure.DAY_LOCKED)
