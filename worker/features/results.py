"""Players' times for the daily deal, and the statistics over them."""

from datetime import date
from itertools import pairwise
from typing import Final

from freecell.coach.own_deals import DailyDeal
from freecell.wire.deals import ReceiptJson, StatisticsJson, TimesJson
from freecell.wire.limits import MAX_GAME_MS
from worker.stores.format import Result, Tally
from worker.stores.ports import Store
from worker.stores.signing import Secret, secret, sign

EDGE_MINUTES: Final = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 60)
EDGES_MS: Final = (*(minutes * 60_000 for minutes in EDGE_MINUTES), MAX_GAME_MS + 1)
"""The edges of the histogram's bars. A bar includes its lower edge but not its upper one."""


class Results:
    def __init__(self, store: Store) -> None:
        self._store = store

    def record(
        self, day: date, expected_deal: DailyDeal, player: str, elapsed_ms: int, assisted: bool
    ) -> ReceiptJson:
        """Store a verified win, unless the player has one that day. Raises `DayChangedError`."""
        # The day is hashed in, so that stored results cannot be linked from one day to the next.
        hashed = sign(secret(self._store.secrets, Secret.PLAYER_KEY), f"{day}:{player}")
        offered = Result(day, hashed, elapsed_ms, assisted)
        [earlier] = self._store.results.add([offered], expected_deal)
        counted = earlier or offered
        tallies = self._tallies(day, counted.elapsed_ms + 1)
        own = tallies[counted.assisted]
        others, slower = own.players - 1, own.players - own.faster[-1]
        return {
            "accepted": earlier is None,
            "elapsed_ms": counted.elapsed_ms,
            "assisted": counted.assisted,
            "stats": {
                **_statistics(day, *tallies),
                # Rounded down, so that 100 means faster than everybody.
                "faster_than_percent": 1000 * slower // others / 10 if others else None,
            },
        }

    def statistics(self, day: date) -> StatisticsJson:
        return _statistics(day, *self._tallies(day))

    def _tallies(self, day: date, *more_ms: int) -> list[Tally]:
        times_ms = (*EDGES_MS, *more_ms)
        return [self._store.results.tally(day, assisted, times_ms) for assisted in (False, True)]


def _statistics(day: date, unassisted: Tally, assisted: Tally) -> StatisticsJson:
    return {"date": day, **_summary(unassisted), "assisted": _summary(assisted)}


def _summary(tally: Tally) -> TimesJson:
    edges = zip(EDGES_MS, tally.faster, strict=False)
    return {
        "players": tally.players,
        "median_ms": sum(tally.middle_ms) // 2 if tally.players else None,
        "best_ms": tally.best_ms,
        "histogram": [
            {"from_ms": from_ms, "to_ms": to_ms, "players": up_to - below}
            for (from_ms, below), (to_ms, up_to) in pairwise(edges)
        ],
    }
