"""`DailyStore` in Redis."""

from datetime import date
from typing import Final

from freecell.coach.own_deals import DailyDeal
from worker.errors import DayChangedError
from worker.stores.format import decode_daily, encode_daily
from worker.stores.redis.client import PREFIX, Client

DAILIES: Final = f"{PREFIX}dailies"


class RedisDailies:
    def __init__(self, redis: Client) -> None:
        self._redis = redis

    def add(self, day: date, deal: DailyDeal) -> DailyDeal:
        return decode_daily(
            self._redis.script("add_once", DAILIES, day.isoformat(), encode_daily(deal))
        )

    def swap(self, day: date, old: DailyDeal | None, new: DailyDeal | None) -> bool:
        stored = encoded_if_unchanged(self._redis, day, old)
        encoded = encode_daily(new) if new else b""
        reply = self._redis.script("swap_daily", day.isoformat(), stored, encoded)
        if reply == b"changed":
            raise DayChangedError(day)
        return bool(reply == b"swapped")

    def get(self, day: date) -> DailyDeal | None:
        deal = self._redis.execute_command("HGET", DAILIES, day.isoformat())
        return decode_daily(deal) if deal else None

    def between(self, first: date, last: date) -> dict[date, DailyDeal]:
        stored = (
            date.fromisoformat(day.decode())
            for day in self._redis.execute_command("HKEYS", DAILIES)
        )
        days = sorted(day for day in stored if first <= day <= last)
        deals = self._redis.execute_command("HMGET", DAILIES, *map(str, days)) if days else []
        return dict(zip(days, map(decode_daily, deals), strict=True))


def encoded_if_unchanged(redis: Client, day: date, expected: DailyDeal | None) -> bytes:
    """The day's stored bytes, for a script to compare. Raises unless they hold `expected`."""
    stored: bytes = redis.execute_command("HGET", DAILIES, day.isoformat()) or b""
    if (decode_daily(stored) if stored else None) != expected:
        raise DayChangedError(day)
    return stored
