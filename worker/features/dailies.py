"""The deals of one track: giving a day's deal, and generating each one in advance."""

import logging
from datetime import date, timedelta
from itertools import takewhile
from typing import Final
from zoneinfo import ZoneInfo

from freecell.coach.daily import Calendar, RatedDeal, draw
from freecell.coach.own_deals import DailyDeal, OwnDeal
from freecell.wire import Json
from freecell.wire.deals import DailyJson, day_json
from freecell.wire.limits import MAX_WAIT
from freecell.wire.tracks import EXAMPLE_TRACK, Track
from worker.features.dates import Dates
from worker.jobs.dispatcher import Dispatcher
from worker.jobs.payloads import MakeDaily
from worker.jobs.records import Caller
from worker.jobs.runner import ShouldStop
from worker.process.settings import Settings
from worker.stores.format import day_key
from worker.stores.ports import Store
from worker.stores.signing import Secret, job_ids, secret

YEAR: Final = timedelta(days=366)
REMEMBER_SECONDS: Final = 5.0

log = logging.getLogger(__name__)


class Dailies:
    def __init__(
        self, track: Track, store: Store, jobs: Dispatcher, settings: Settings, dates: Dates
    ) -> None:
        self.name = track.name
        self.track = track
        self._jobs = jobs
        self._store = store
        self._settings = settings
        self._dates = dates
        self._seen: dict[date, tuple[OwnDeal, ...]] = {}

    def get(self, day: date) -> DailyDeal | None:
        """The day's deal, unless the day has not begun anywhere.

        If the scheduler has not made an open date's deal, all who ask for it wait for the same job.
        """
        daily = self._stored(day) if day <= self._dates.last_open() else None
        if daily or not self._dates.is_open(day):
            return self._remember(day, daily)
        [job_id] = job_ids(self._store.secrets, f"overdue:{day_key(day, self.name)}")
        payload = MakeDaily(day, self.name, overdue=True)
        caller = Caller(wait=MAX_WAIT)
        with self._jobs.threads.hold(caller.name):
            job = self._jobs.run(payload, caller, job_id)
        daily = self._stored(day)
        if daily is None and job.state.ended:
            self._jobs.delete_if_ended(job_id)  # So that the next request tries again.
        return self._remember(day, daily)

    def remember_open_dates(self) -> None:
        """Read the open dates' deals, so that this process still knows them if the store fails."""
        for day in _days(self._dates.first_open(), self._dates.last_open()):
            self._remember(day, self._stored(day))

    def earlier_deals(self, day: date, daily: DailyDeal) -> set[OwnDeal]:
        """The deals that players may have fetched for `day` before `daily` replaced them."""
        return {*daily.replaced, *self._seen.get(day, ())} - {daily.deal}

    def describe(
        self, day: date, daily: DailyDeal, players_zone: ZoneInfo | None = None
    ) -> DailyJson:
        zone = self._dates.zone_for(players_zone)
        next_at = self._dates.end_of(day, zone).astimezone(zone)
        return {
            **day_json(day, daily, self.name),
            "timezone": zone.key,
            "next_at": next_at,
            "closes_at": self._dates.closes_at(day).astimezone(zone),
        }

    def coming(self, days: int) -> dict[date, DailyDeal]:
        """The stored deals of `days` days, starting with the first open date."""
        first = self._dates.first_open()
        return self._store.dailies.between(first, first + timedelta(days=days - 1), self.name)

    def days_ready(self) -> int:
        """How many days from the last open date on have their deal, without a gap, up to 367."""
        first = self._dates.last_open()
        stored = enumerate(self._store.dailies.between(first, first + YEAR, self.name))
        return len(list(takewhile(lambda nth: (nth[1] - first).days == nth[0], stored)))

    def missing_days(self) -> list[tuple[str, MakeDaily]]:
        """A payload for each coming day that has no deal yet, with its deduplication key."""
        if not self._settings.days_ahead:
            return []
        first = self._dates.first_open()
        last = self._dates.last_open() + timedelta(days=self._settings.days_ahead - 1)
        ready = self._store.dailies.between(first, last, self.name)
        return [
            (day_key(day, self.name), MakeDaily(day, self.name))
            for day in _days(first, last)
            if day not in ready
        ]

    def make(self, payload: MakeDaily, should_stop: ShouldStop) -> Json:
        """Runs on a worker. The result leaves out the deal, which may still be a secret."""
        day = payload.day
        if not self._stored(day):
            self._store.dailies.add(day, DailyDeal.of(self._choose(day, should_stop)), self.name)
        return {"date": day}

    def _stored(self, day: date) -> DailyDeal | None:
        return self._store.dailies.get(day, self.name)

    def _choose(self, day: date, should_stop: ShouldStop) -> RatedDeal:
        if self.name == EXAMPLE_TRACK:
            return draw(max_deal=1, should_stop=should_stop)
        settings, (_, rules, pattern) = self._settings, self.track
        seed = self.track.seed(settings.daily_seed or self._stored_seed())
        calendar = Calendar(seed, rules, pattern, max_deal=settings.daily_max_deal)
        around = self._store.dailies.between(day - YEAR, day + YEAR, self.name)
        used = {daily.deal.start for daily in around.values() if isinstance(daily.deal.start, int)}
        return calendar.deal_for(
            day, avoid=used, should_stop=should_stop, memory_mb=settings.memory_mb
        )

    def _remember(self, day: date, daily: DailyDeal | None) -> DailyDeal | None:
        """Note the deal in memory, and log an error if the store lost an earlier one."""
        seen, takes_results = self._seen.get(day, ()), self._dates.takes_results
        if daily and daily.deal not in seen and takes_results(day):
            if seen and seen[-1] not in daily.replaced:
                log.error(
                    "The store has LOST the daily deal of %s, and the day now has another."
                    " Its results are probably lost too; restore a backup with import --replace",
                    day_key(day, self.name),
                )
            recent = {
                known_day: deals
                for known_day, deals in self._seen.items()
                if takes_results(known_day)
            }
            self._seen = recent | {day: (*seen, daily.deal)}
        return daily

    def _stored_seed(self) -> str:
        if Secret.DAILY_SEED not in self._store.secrets.all():
            log.info("This store is new, so it gets a new seed for the daily deals")
        return secret(self._store.secrets, Secret.DAILY_SEED)


def _days(first: date, last: date) -> list[date]:
    return [first + timedelta(days=ahead) for ahead in range((last - first).days + 1)]
