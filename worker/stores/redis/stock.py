"""`StockStore` in Redis."""

from freecell.coach.daily import RatedDeal
from worker.shelves import Shelf
from worker.stores.format import decode_deal, encode_deal
from worker.stores.redis.client import PREFIX, Client


class RedisStock:
    def __init__(self, redis: Client) -> None:
        self._redis = redis

    def order(self, shelf: Shelf, draws: int, max_draws: int, max_shelves: int) -> None:
        self._redis.script("stock", "order", shelf.encode(), draws, max_draws, max_shelves)

    def add(self, shelf: Shelf, deal: RatedDeal | None) -> None:
        deals = [encode_deal(deal)] if deal else []
        self._redis.script("stock", "add", shelf.encode(), *deals)

    def take(self, shelf: Shelf, reserve: int) -> RatedDeal | None:
        deal = self._redis.script("stock", "take", shelf.encode(), reserve)
        return decode_deal(deal) if deal else None

    def sizes(self) -> dict[Shelf, int]:
        rows = self._redis.script("stock", "sizes")
        return {Shelf.decode(shelf): size for shelf, size in rows}

    def orders(self) -> dict[Shelf, int]:
        stored = self._redis.execute_command("HGETALL", f"{PREFIX}orders")
        return {Shelf.decode(shelf): int(draws) for shelf, draws in stored.items()}
