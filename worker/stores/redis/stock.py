"""`StockStore` in Redis."""

from freecell.coach.daily import RatedDeal
from worker.stores.format import Shelf, decode_deal, encode_deal
from worker.stores.redis.connection import Connection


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
