"""Lets the admin choose a day's deal, or drop it.

Each change gets a number when it is asked for, and never overwrites a change with a higher one.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from freecell import Limit
from freecell.coach.own_deals import DailyDeal, OwnDeal, rate_own
from freecell.wire import Answer
from worker.errors import DayChangedError, Failure, JobError
from worker.features.dailies import Dailies
from worker.features.dates import Dates
from worker.jobs.payloads import SetDaily
from worker.jobs.runner import ShouldStop
from worker.stores.ports import DailyStore, Swapped


class OwnDays:
    def __init__(self, store: DailyStore, dailies: Dailies, dates: Dates, memory_mb: int) -> None:
        self._store = store
        self._dailies = dailies
        self._track = dailies.name
        self._dates = dates
        self._limit = Limit(seconds=None, memory_mb=memory_mb)

    def accept(self, day: date, deal: OwnDeal, *, even_today: bool) -> SetDaily:
        """The payload for the job that sets a day. Raises `JobError` if the day is locked."""
        stored = self._store.get(day, self._track)
        is_past = day < self._dates.first_open()
        is_retry = is_past and stored and stored.deal == deal
        if not (is_retry or self._may_change(day, stored, even_today=even_today)):
            raise JobError(Failure.DAY_LOCKED)
        change = self._store.next_change(day, self._track)
        # A past day was empty just now, so a deal that the job finds there is an earlier change's.
        return SetDaily(day, deal, even_today or is_past, self._track, change)

    def drop(self, day: date) -> bool:
        """Delete a coming day's deal, so that the scheduler makes another. False if it had none."""
        if day <= self._dates.last_open():
            raise JobError(Failure.DAY_LOCKED)
        change = self._store.next_change(day, self._track)
        while True:
            with suppress(DayChangedError):
                stored = self._store.get(day, self._track)
                self._swap(day, stored, None, change)
                return stored is not None

    def rate_and_store(self, payload: SetDaily, should_stop: ShouldStop) -> Answer:
        """Runs on a worker."""
        daily = rate_own(payload.deal, self._limit, should_stop)
        if daily is None:
            raise JobError(Failure.NO_WIN_FOUND)
        while True:
            with suppress(DayChangedError):  # Another job changed the day, so read it again.
                self._replace_day(payload, daily)
                return self._dailies.describe(payload.day, daily)

    def _may_change(self, day: date, stored: DailyDeal | None, *, even_today: bool) -> bool:
        if day < self._dates.first_open():
            return stored is None  # A past day can be filled, but not replaced.
        return even_today or day > self._dates.last_open()

    def _replace_day(self, payload: SetDaily, daily: DailyDeal) -> None:
        day = payload.day
        stored = self._store.get(day, self._track)
        if stored and replace(stored, replaced=()) == daily:  # A retry, or a job that ran twice.
            daily = stored
        elif not (payload.even_today or self._may_change(day, stored, even_today=False)):
            raise JobError(Failure.DAY_LOCKED)
        elif stored and (day - self._dates.last_open()).days <= 1:
            # Players may have fetched this deal: its date is open, or opens at the next midnight.
            daily = replace(daily, replaced=(*stored.replaced, stored.deal))
        self._swap(day, stored, daily, payload.change)

    def _swap(self, day: date, old: DailyDeal | None, new: DailyDeal | None, change: int) -> None:
        swapped = self._store.swap(day, old, new, self._track, change)
        if swapped is not Swapped.DONE:
            raise JobError(Failure.DAY_LOCKED if swapped is Swapped.PLAYED else Failure.SUPERSEDED)
