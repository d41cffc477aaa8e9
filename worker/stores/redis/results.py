"""`ResultStore` in Redis: a sorted set a day, and another for its assisted games."""

from collections.abc import Iterator, Sequence
from datetime import date

from freecell.coach.own_deals import DailyDeal
from worker.errors import DayChangedError, StoreUnavailableError
from worker.stores.format import Result, Tally
from worker.stores.redis.connection import PREFIX, Argument, Connection, pairs
from worker.stores.redis.dailies import stored_if_still
from worker.stores.redis.room import Room


class RedisResults:
    def __init__(self, connection: Connection, room: Room) -> None:
        self._connection = connection
        self._room = room

    def add(self, results: Sequence[Result], won: DailyDeal | None = None) -> list[Result | None]:
        arguments: list[Argument] = [
            stored_if_still(self._connection, results[0].day, won) if won else b""
        ]
        for day, player, elapsed_ms, assisted in results:
            arguments += [day.isoformat(), player, elapsed_ms, int(assisted)]
        try:
            replies = self._connection.script("add_results", *arguments)
        except StoreUnavailableError as error:
            if "maxmemory" not in str(error):
                raise
            self._room.make()
            replies = self._connection.script("add_results", *arguments)
        if replies == b"changed":
            raise DayChangedError(results[0].day)
        return [
            result._replace(elapsed_ms=earlier[0], assisted=bool(earlier[1])) if earlier else None
            for result, earlier in zip(results, replies, strict=True)
        ]

    def tally(self, day: date, assisted: bool, times_ms: Sequence[int]) -> Tally:
        return Tally(*self._connection.script("tally", _times(day, assisted), *times_ms))

    def of_day(self, day: date) -> Iterator[Result]:
        for assisted in (False, True):
            for player, elapsed_ms in self._scan(_times(day, assisted)).items():
                yield Result(day, player, int(elapsed_ms), assisted)

    def _scan(self, key: str) -> dict[str, bytes]:
        """In pieces, so that Redis serves others meanwhile. A scan may repeat a member."""
        times: dict[str, bytes] = {}
        cursor = b"0"
        while True:
            cursor, piece = self._connection.call("ZSCAN", key, cursor, "COUNT", 1000)
            times |= pairs(piece)
            if cursor == b"0":
                return times


def _times(day: date, assisted: bool) -> str:
    return f"{PREFIX}times:{day}:{assisted:d}"
