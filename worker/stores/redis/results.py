"""`ResultStore` in Redis: a sorted set a day, and another for its assisted games."""

from collections.abc import Iterator, Sequence
from datetime import date

from freecell.coach.own_deals import DailyDeal
from worker.errors import DayChangedError, StoreUnavailableError
from worker.stores.format import Result, Tally
from worker.stores.redis.client import PREFIX, Argument, Client
from worker.stores.redis.dailies import encoded_if_unchanged
from worker.stores.redis.space import Space


class RedisResults:
    def __init__(self, redis: Client, space: Space) -> None:
        self._redis = redis
        self._space = space

    def add(
        self, results: Sequence[Result], expected_deal: DailyDeal | None = None
    ) -> list[Result | None]:
        arguments: list[Argument] = [
            encoded_if_unchanged(self._redis, results[0].day, expected_deal)
            if expected_deal
            else b""
        ]
        for day, player, elapsed_ms, assisted in results:
            arguments += [day.isoformat(), player, elapsed_ms, int(assisted)]
        try:
            replies = self._redis.script("add_results", *arguments)
        except StoreUnavailableError as error:
            if "maxmemory" not in str(error):
                raise
            self._space.free_up()
            replies = self._redis.script("add_results", *arguments)
        if replies == b"changed":
            raise DayChangedError(results[0].day)
        return [
            result._replace(elapsed_ms=earlier[0], assisted=bool(earlier[1])) if earlier else None
            for result, earlier in zip(results, replies, strict=True)
        ]

    def tally(self, day: date, assisted: bool, times_ms: Sequence[int]) -> Tally:
        return Tally(*self._redis.script("tally", _times(day, assisted), *times_ms))

    def of_day(self, day: date) -> Iterator[Result]:
        for assisted in (False, True):
            # A scan lets Redis serve others meanwhile, but may repeat a member.
            times = dict(self._redis.zscan_iter(_times(day, assisted), count=1000))
            for player, elapsed_ms in times.items():
                yield Result(day, player.decode(), int(elapsed_ms), assisted)


def _times(day: date, assisted: bool) -> str:
    return f"{PREFIX}times:{day}:{assisted:d}"
