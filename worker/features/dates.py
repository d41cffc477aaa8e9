"""When a date begins and ends for the daily deal: in one time zone, or wherever a player is."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from typing import Final, TypeAlias
from zoneinfo import ZoneInfo

from worker.process.settings import Settings

Clock: TypeAlias = Callable[[], datetime]

# These names have the opposite sign to their offsets.
FIRST_ZONE: Final = ZoneInfo("Etc/GMT-14")
LAST_ZONE: Final = ZoneInfo("Etc/GMT+12")


def utc_now() -> datetime:
    return datetime.now(UTC)


class Dates:
    """A date is *open* from when it begins anywhere until it has ended everywhere.

    Without local dates there is only the service's zone, so exactly one date is open.
    """

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._clock = clock
        self._is_local = settings.daily_local_dates
        self._usual_zone = settings.timezone
        self.grace = timedelta(hours=settings.daily_grace_hours)  # For results, after a date ends.

    def zone_for(self, players_zone: ZoneInfo | None) -> ZoneInfo:
        """The zone whose midnight ends a player's day."""
        return players_zone if players_zone and self._is_local else self._usual_zone

    def today(self, players_zone: ZoneInfo | None = None) -> date:
        return self._clock().astimezone(self.zone_for(players_zone)).date()

    def first_open(self) -> date:
        return self.today(LAST_ZONE)

    def last_open(self) -> date:
        return self.today(FIRST_ZONE)

    def is_open(self, day: date) -> bool:
        return self.first_open() <= day <= self.last_open()

    def end_of(self, day: date, players_zone: ZoneInfo | None = None) -> datetime:
        """The midnight at which the day ends. It is in UTC, so arithmetic ignores summer time."""
        following = day + timedelta(days=1)
        return datetime.combine(following, time(), self.zone_for(players_zone)).astimezone(UTC)

    def time_left(self, day: date, players_zone: ZoneInfo | None = None) -> timedelta:
        return self.end_of(day, players_zone) - self._clock()

    def closes_at(self, day: date) -> datetime:
        return self.end_of(day, LAST_ZONE) + self.grace

    def takes_results(self, day: date) -> bool:
        return day <= self.last_open() and self._clock() < self.closes_at(day)
