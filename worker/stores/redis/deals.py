"""`StockStore` and `DailyStore` in Redis."""

from datetime import date
from typing import Final

from freecell.coach.daily import RatedDeal
from worker.stores.format import Shelf, decode_deal, encode_deal
from worker.stores.redis.connection import PREFIX, Connection

DAILIES: Final = f"{PREFIX}dailies"


class RedisStock:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, shelf: Shelf, deal: RatedDeal | None) -> None:
        deals = [encode_deal(deal)] if deal else []
        self._connection.script("stock", "add", shelf.encode(), *deals)

    def take(self, shelf: Shelf, reserve: int) -> RatedDeal | None:
        deal = self._connection.script("stock", "take", shelf.encode(), reserve)
        return decode_deal(deal) if deal else None

    def sizes(self) -> dict[Shelf, int]:
        rows = self._connection.script("stock", "sizes")
        return {Shelf.decode(shelf): size for shelf, size in rows}


class RedisDailies:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, day: date, deal: RatedDeal) -> RatedDeal:
        return decode_deal(
            self._connection.script("add_once", DAILIES, day.isoformat(), encode_deal(deal))
        )

    def get(self, day: date) -> RatedDeal | None:
        deal = self._connection.call("HGET", DAILIES, day.isoformat())
        return decode_deal(deal) if deal else None

    def between(self, first: date, last: date) -> dict[date, RatedDeal]:
        stored = (
            date.fromisoformat(day.decode()) for day in self._connection.call("HKEYS", DAILIES)
        )
        days = sorted(day for day in stored if first <= day <= last)
        deals = self._connection.call("HMGET", DAILIES, *map(str, days)) if days else []
        return dict(zip(days, map(decode_deal, deals), strict=True))
