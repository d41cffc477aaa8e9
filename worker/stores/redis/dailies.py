"""`DailyStore` in Redis."""

from datetime import date, timedelta
from typing import Final

from freecell.coach.own_deals import DailyDeal
from freecell.wire.tracks import MAIN_TRACK
from worker.errors import DayChangedError
from worker.stores.format import day_key, decode_daily, encode_daily, read_day_key
from worker.stores.ports import Swapped
from worker.stores.redis.client import PREFIX, Client

DAILIES: Final = f"{PREFIX}dailies"
CHANGES_ASKED: Final = f"{PREFIX}changes_asked"


class RedisDailies:
    def __init__(self, redis: Client) -> None:
        self._redis = redis

    def add(self, day: date, deal: DailyDeal, track: str = MAIN_TRACK) -> DailyDeal:
        key = day_key(day, track)
        return decode_daily(self._redis.script("add_once", DAILIES, key, encode_daily(deal)))

    def next_change(self, day: date, track: str) -> int:
        return int(self._redis.execute_command("HINCRBY", CHANGES_ASKED, day_key(day, track), 1))

    def swap(
        self, day: date, old: DailyDeal | None, new: DailyDeal | None, track: str, change: int
    ) -> Swapped:
        key = day_key(day, track)
        stored = encoded_if_unchanged(self._redis, key, old)
        encoded = stored if new == old else encode_daily(new) if new else b""
        reply = self._redis.script("swap_daily", key, stored, encoded, change)
        if reply == b"changed":
            raise DayChangedError(key)
        return Swapped(reply.decode())

    def get(self, day: date, track: str = MAIN_TRACK) -> DailyDeal | None:
        deal = self._redis.execute_command("HGET", DAILIES, day_key(day, track))
        return decode_daily(deal) if deal else None

    def between(self, first: date, last: date, track: str = MAIN_TRACK) -> dict[date, DailyDeal]:
        days = [first + timedelta(days=ahead) for ahead in range((last - first).days + 1)]
        keys = [day_key(day, track) for day in days]
        deals = self._redis.execute_command("HMGET", DAILIES, *keys) if keys else []
        return {day: decode_daily(deal) for day, deal in zip(days, deals, strict=True) if deal}

    def all_days(self) -> list[tuple[date, str]]:
        keys = self._redis.execute_command("HKEYS", DAILIES)
        return sorted((read_day_key(key.decode()) for key in keys), key=lambda day: day[::-1])

    def delete(self, day: date, track: str) -> None:
        self._redis.execute_command("HDEL", DAILIES, day_key(day, track))


def encoded_if_unchanged(redis: Client, key: str, expected: DailyDeal | None) -> bytes:
    """The day's stored bytes, for a script to compare. Raises unless they hold `expected`."""
    stored: bytes = redis.execute_command("HGET", DAILIES, key) or b""
    if (decode_daily(stored) if stored else None) != expected:
        raise DayChangedError(key)
    return stored
