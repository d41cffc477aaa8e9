"""The deal of the day: which day it is, and generating each day's deal in advance."""

import logging
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from itertools import takewhile
from typing import Final, TypeAlias

from freecell.coach.daily import Calendar
from freecell.coach.own_deals import DailyDeal, OwnDeal
from freecell.wire import Json
from freecell.wire.deals import DailyJson, day_json
from freecell.wire.limits import MAX_WAIT
from worker.jobs.dispatcher import Caller, Dispatcher
from worker.jobs.payloads import MakeDaily
from worker.jobs.runner import ShouldStop
from worker.process.settings import Settings
from worker.stores.ports import Store
from worker.stores.signing import Secret, job_ids, secret

Clock: TypeAlias = Callable[[], datetime]

GRACE: Final = timedelta(hours=1)
"""How long after midnight a game still counts for the day before."""

YEAR: Final = timedelta(days=366)
REMEMBER_SECONDS: Final = 5.0

log = logging.getLogger(__name__)


def utc_now() -> datetime:
    return datetime.now(UTC)


class Dailies:
    def __init__(self, store: Store, jobs: Dispatcher, settings: Settings, clock: Clock) -> None:
        self._jobs = jobs
        self._store = store
        self._settings = settings
        self._clock = clock
        self._seen: dict[date, tuple[OwnDeal, ...]] = {}

    def today(self) -> date:
        return self._clock().astimezone(self._settings.timezone).date()

    def end_of(self, day: date) -> datetime:
        """The midnight at which the day ends. It is in UTC, so arithmetic ignores summer time."""
        following = day + timedelta(days=1)
        return datetime.combine(following, time(), self._settings.timezone).astimezone(UTC)

    def time_left(self, day: date) -> timedelta:
        return self.end_of(day) - self._clock()

    def takes_results(self, day: date) -> bool:
        return day <= self.today() and self.time_left(day) + GRACE > timedelta()

    def get(self, day: date) -> DailyDeal | None:
        """The day's deal, unless the day is in the future.

        If the scheduler has not made today's deal, all who ask for it wait for the same job.
        """
        today = self.today()
        daily = self._store.dailies.get(day) if day <= today else None
        if daily or day != today:
            return self._remember(day, daily)
        [job_id] = job_ids(self._store.secrets, f"overdue:{day}")
        job = self._jobs.run(MakeDaily(day, overdue=True), Caller(MAX_WAIT), job_id)
        daily = self._store.dailies.get(day)
        if daily is None and job.state.ended:
            self._jobs.delete_if_ended(job_id)  # So that the next request tries again.
        return self._remember(day, daily)

    def remember_today(self) -> None:
        """Read today's deal, so that this process still knows it if the store loses it."""
        today = self.today()
        self._remember(today, self._store.dailies.get(today))

    def earlier_deals(self, day: date, daily: DailyDeal) -> set[OwnDeal]:
        """The deals that players may have fetched for `day` before `daily` replaced them."""
        return {*daily.replaced, *self._seen.get(day, ())} - {daily.deal}

    def _remember(self, day: date, daily: DailyDeal | None) -> DailyDeal | None:
        """Note the deal in memory, and log an error if the store lost an earlier one."""
        seen = self._seen.get(day, ())
        if daily and daily.deal not in seen and self.takes_results(day):
            if seen and seen[-1] not in daily.replaced:
                log.error(
                    "The store has LOST the daily deal of %s, and the day now has another."
                    " Its results and its seed are probably lost too; restore a backup",
                    day,
                )
            recent = {it: deals for it, deals in self._seen.items() if self.takes_results(it)}
            self._seen = recent | {day: (*seen, daily.deal)}
        return daily

    def describe(self, day: date, daily: DailyDeal) -> DailyJson:
        zone = self._settings.timezone
        next_at = self.end_of(day).astimezone(zone)
        return {**day_json(day, daily), "timezone": zone.key, "next_at": next_at}

    def coming(self, days: int) -> dict[date, DailyDeal]:
        """The stored deals of the next `days` days, starting with today."""
        today = self.today()
        return self._store.dailies.between(today, today + timedelta(days=days - 1))

    def days_ready(self) -> int:
        """How many days from today on have their deal, without a gap."""
        today = self.today()
        stored = enumerate(self._store.dailies.between(today, date.max))
        return len(list(takewhile(lambda nth: (nth[1] - today).days == nth[0], stored)))

    def missing_days(self) -> list[tuple[str, MakeDaily]]:
        """A payload for each coming day that has no deal yet, with its deduplication key."""
        today, ready = self.today(), self.coming(self._settings.days_ahead)
        days = (today + timedelta(days=ahead) for ahead in range(self._settings.days_ahead))
        return [(str(day), MakeDaily(day)) for day in days if day not in ready]

    def make(self, payload: MakeDaily, should_stop: ShouldStop) -> Json:
        """Runs on a worker. The result leaves out the deal, which may still be a secret."""
        day = payload.day
        around = self._store.dailies.between(day - YEAR, day + YEAR)
        if day not in around:
            seed = self._settings.daily_seed or self._stored_seed()
            rules, pattern = self._settings.daily_rules, self._settings.daily_pattern
            calendar = Calendar(seed, rules, pattern, max_deal=self._settings.daily_max_deal)
            used = {it.deal.start for it in around.values() if isinstance(it.deal.start, int)}
            rated = calendar.deal_for(
                day, avoid=used, should_stop=should_stop, memory_mb=self._settings.memory_mb
            )
            self._store.dailies.add(day, DailyDeal.of(rated))
        return {"date": day}

    def _stored_seed(self) -> str:
        if Secret.DAILY_SEED not in self._store.secrets.all():
            log.warning(
                "The store has no seed for the daily deals, so a new one is made. Unless this is"
                " the first start, the seed was LOST and the deals change; restore a backup"
            )
        return secret(self._store.secrets, Secret.DAILY_SEED)
