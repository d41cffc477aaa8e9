"""Players' results in one track, with their ranks, their streaks and the statistics."""

from bisect import bisect
from collections.abc import Mapping
from datetime import date, timedelta
from itertools import accumulate, pairwise
from typing import Final, NamedTuple

from freecell.coach.own_deals import DailyDeal
from freecell.wire.deals import ReceiptJson, StatisticsJson, TimesJson
from freecell.wire.limits import MAX_GAME_MS
from worker.stores.format import Result, Tally, day_key
from worker.stores.ports import Store
from worker.stores.signing import player_key, sign

EDGE_MINUTES: Final = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 60)
EDGES_MS: Final = (*(minutes * 60_000 for minutes in EDGE_MINUTES), MAX_GAME_MS + 1)
"""The edges of the histogram's bars. A bar includes its lower edge but not its upper one."""

FIRST_STREAK_DAYS: Final = 4  # The days to look up at once. It doubles while a streak goes on.


class Win(NamedTuple):
    """A game that was replayed to its end. `player` is the id that the caller sent."""

    player: str
    elapsed_ms: int
    assisted: bool
    moves: int


class Results:
    def __init__(self, store: Store, track: str, daily_seed: str | None = None) -> None:
        self._store = store
        self._daily_seed = daily_seed
        self._track = track

    def record(self, day: date, expected_deal: DailyDeal, win: Win) -> ReceiptJson:
        """Store a win, unless the player has one that day. Raises `DayChangedError`."""
        key = player_key(self._store.secrets, self._daily_seed)
        hashed = self._hash(key, day, win.player)
        offered = Result(day, hashed, win.elapsed_ms, win.assisted, win.moves, self._track)
        [earlier] = self._store.results.add([offered], expected_deal)
        return self._receipt(key, win.player, earlier or offered, accepted=earlier is None)

    def receipt(self, day: date, player: str) -> ReceiptJson | None:
        """The current receipt of a result that is already stored."""
        key = player_key(self._store.secrets, self._daily_seed)
        stored = self._store.results.get(day, self._hash(key, day, player), self._track)
        return self._receipt(key, player, stored, accepted=False) if stored else None

    def statistics(self, day: date) -> StatisticsJson:
        return _statistics(day, *self._tallies(day))

    def _receipt(self, key: str, player: str, counted: Result, *, accepted: bool) -> ReceiptJson:
        day = counted.day
        tallies = self._tallies(day, counted.elapsed_ms, counted.elapsed_ms + 1)
        own = tallies[counted.assisted]
        *_, faster, not_slower = own.faster
        others, slower = own.players - 1, own.players - not_slower
        return {
            "accepted": accepted,
            "elapsed_ms": counted.elapsed_ms,
            "assisted": counted.assisted,
            "rank": faster + 1,
            # Later days count too, because with local dates one of them may have been won first.
            "streak": 1 + sum(self._in_a_row(key, player, day, step) for step in (-1, 1)),
            "stats": {
                **_statistics(day, *tallies),
                # Rounded down, so that 100 means faster than everybody.
                "faster_than_percent": 1000 * slower // others / 10 if others else None,
            },
        }

    def _hash(self, key: str, day: date, player: str) -> str:
        """The day is hashed in, so that stored results cannot be linked from day to day."""
        return sign(key, f"{day_key(day, self._track)}:{player}")

    def _in_a_row(self, key: str, player: str, day: date, step: int) -> int:
        """How many days in a row the player has won before `day` (`step` -1) or after it (1)."""
        total, size = 0, FIRST_STREAK_DAYS
        while True:
            days = (day + timedelta(days=step * (total + 1 + ahead)) for ahead in range(size))
            players = [(each, self._hash(key, each, player)) for each in days]
            found = self._store.results.count_in_a_row(players, self._track)
            total += found
            if found < size:
                return total
            size *= 2

    def _tallies(self, day: date, *more_ms: int) -> list[Tally]:
        times_ms, results = (*EDGES_MS, *more_ms), self._store.results
        return [results.tally(day, assisted, times_ms, self._track) for assisted in (False, True)]


def _statistics(day: date, unassisted: Tally, assisted: Tally) -> StatisticsJson:
    return {"date": day, **_summary(unassisted), "assisted": _summary(assisted)}


def _summary(tally: Tally) -> TimesJson:
    edges = zip(EDGES_MS, tally.faster, strict=False)
    return {
        "players": tally.players,
        "median_ms": sum(tally.middle_ms) // 2 if tally.players else None,
        "best_ms": tally.best_ms,
        "fewest_moves": min(tally.players_by_moves, default=None),
        "median_moves": _median(tally.players_by_moves),
        "histogram": [
            {"from_ms": from_ms, "to_ms": to_ms, "players": up_to - below}
            for (from_ms, below), (to_ms, up_to) in pairwise(edges)
        ],
    }


def _median(counts: Mapping[int, int]) -> int | None:
    """The median, rounded down, of values that are given with how often each occurs."""
    if not counts:
        return None
    values = sorted(counts)
    totals = list(accumulate(counts[value] for value in values))
    middle = ((totals[-1] - 1) // 2, totals[-1] // 2)
    return sum(values[bisect(totals, rank)] for rank in middle) // 2
