"""`ResultStore` in Redis: a sorted set a day, and another for its assisted games."""

from collections.abc import Iterator, Sequence
from datetime import date

from redis import ResponseError

from freecell.coach.own_deals import DailyDeal
from freecell.wire.tracks import MAIN_TRACK
from worker.errors import DayChangedError, StoreUnavailableError
from worker.stores.format import Result, Tally, day_key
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
        first = day_key(results[0].day, results[0].track)
        arguments: list[Argument] = [
            encoded_if_unchanged(self._redis, first, expected_deal) if expected_deal else b""
        ]
        for day, player, elapsed_ms, assisted, moves, track in results:
            count = "" if moves is None else moves
            arguments += [day_key(day, track), player, elapsed_ms, int(assisted), count]
        try:
            replies = self._redis.script("results", "add", *arguments)
        except StoreUnavailableError as error:
            # Redis may be full. Version 6.2 has no error code for that inside a script.
            if not isinstance(error.__cause__, ResponseError):
                raise
            self._space.free_up()
            replies = self._redis.script("results", "add", *arguments)
        if replies == b"changed":
            raise DayChangedError(first)
        return [
            result._replace(elapsed_ms=found[0], assisted=bool(found[1]), moves=found[2])
            if found
            else None
            for result, found in zip(results, replies, strict=True)
        ]

    def tally(
        self, day: date, assisted: bool, times_ms: Sequence[int], track: str = MAIN_TRACK
    ) -> Tally:
        group = day_key(day, track), int(assisted)
        reply = self._redis.script("results", "tally", *group, *times_ms)
        players, best_ms, middle_ms, faster, flat = reply
        by_moves = dict(zip(map(int, flat[::2]), map(int, flat[1::2]), strict=True))
        return Tally(players, best_ms, middle_ms, faster, by_moves)

    def count_in_a_row(self, players: Sequence[tuple[date, str]], track: str) -> int:
        pairs = (part for day, player in players for part in (day_key(day, track), player))
        return int(self._redis.script("results", "count_in_a_row", *pairs))

    def get(self, day: date, player: str, track: str) -> Result | None:
        found = self._redis.script("results", "get", day_key(day, track), player)
        return Result(day, player, found[0], bool(found[1]), found[2], track) if found else None

    def remove(self, result: Result) -> None:
        self._redis.script("results", "remove", day_key(result.day, result.track), result.player)

    def delete(self, day: date, track: str) -> int:
        return int(self._redis.script("results", "delete", day_key(day, track)))

    def of_day(self, day: date, track: str = MAIN_TRACK) -> Iterator[Result]:
        key = day_key(day, track)
        # A scan lets Redis serve others meanwhile, but may repeat a member. The moves are read
        # last, so that they cover every result that was read.
        groups = [
            dict(self._redis.zscan_iter(f"{PREFIX}times:{key}:{assisted}", count=1000))
            for assisted in (0, 1)
        ]
        scanned = self._redis.hscan_iter(f"{PREFIX}moves:{key}", count=1000)
        moves = {player: int(count) for player, count in scanned}
        for assisted, times in enumerate(groups):
            for player, ms in times.items():
                yield Result(
                    day, player.decode(), int(ms), bool(assisted), moves.get(player), track
                )
