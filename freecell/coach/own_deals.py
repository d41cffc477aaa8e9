"""Daily deals that the caller supplies (its *own* deals), and calendars made from them."""

from __future__ import annotations

import random
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Final, NamedTuple

from freecell.coach.budget import ShouldStop
from freecell.coach.daily import DEFAULT_PATTERN, RatedDeal
from freecell.coach.rating import Difficulty, rate
from freecell.game.deals import deal
from freecell.game.errors import NoDealError
from freecell.game.position import Position
from freecell.game.rules import Rules
from freecell.search.limits import Limit
from freecell.words.messages import N_

_MAX_RATINGS_PER_DAY: Final = 2000
"""Without a pattern: how many deals to rate before giving up on the weekday's usual difficulty."""


class OwnDeal(NamedTuple):
    """A deal given as a number or a position (`start`). `label` is the caller's name for it."""

    start: int | Position
    rules: Rules
    label: str | int | None = None

    @property
    def position(self) -> Position:
        return deal(self.start, self.rules) if isinstance(self.start, int) else self.start


@dataclass(frozen=True, slots=True)
class DailyDeal:
    """A day's deal, solved and rated. `replaced` lists the deals that the day had before."""

    deal: OwnDeal
    difficulty: Difficulty
    cells_needed: int
    par: int
    score: int | None
    replaced: tuple[OwnDeal, ...] = ()

    @classmethod
    def of(cls, rated: RatedDeal) -> DailyDeal:
        own = OwnDeal(rated.number, rated.rules)
        return cls(own, rated.difficulty, rated.cells_needed, rated.par, rated.score)


def rate_own(own: OwnDeal, limit: Limit, should_stop: ShouldStop = None) -> DailyDeal | None:
    """Solve and rate a deal. None if no win is found, or if autoplay alone wins it."""
    rating = rate(own.position, limit, should_stop=should_stop)
    if not (rating.length and rating.difficulty and rating.cells_needed is not None):
        return None
    return DailyDeal(own, rating.difficulty, rating.cells_needed, rating.length, rating.score)


class OwnCalendar:
    """Like `Calendar`, but chooses from `deals`. Each is used once, and rated only when needed."""

    def __init__(
        self, deals: Sequence[OwnDeal], seed: str, pattern: Sequence[Difficulty] | None
    ) -> None:
        self._unrated = list(deals)
        random.Random(seed.encode(errors="surrogatepass")).shuffle(self._unrated)
        self._rated: defaultdict[Difficulty, deque[DailyDeal]] = defaultdict(deque)
        self._seen: set[str] = set()
        self._pattern = pattern
        self._possible = {
            level
            for rules in {own.rules for own in deals}
            for level in Difficulty
            if level.cells(rules)
        }

    def days(self, first: date, count: int) -> Iterator[tuple[date, DailyDeal]]:
        """Yield `count` days with their deals. Raises `NoDealError` when the deals run out."""
        for offset in range(count):
            day = first + timedelta(days=offset)
            if self._pattern:
                found = self._take([self._pattern[day.weekday()]], len(self._unrated))
            else:
                preferred = [DEFAULT_PATTERN[day.weekday()]]
                found = self._take(preferred, _MAX_RATINGS_PER_DAY)
                found = found or self._take(list(Difficulty), len(self._unrated))
            if found is None:
                template = N_("No fitting solvable deal is left for {date}; add deals to the file")
                raise NoDealError("no_deal_found", template, date=day.isoformat())
            yield day, found

    def _take(self, levels: Sequence[Difficulty], tries: int) -> DailyDeal | None:
        """Take an unused deal of one of the `levels`, rating up to `tries` more to find one."""
        tries = min(tries, len(self._unrated)) if self._possible & {*levels} else 0
        while tries and not any(self._rated[level] for level in levels):
            self._rate_next()
            tries -= 1
        fullest = max((self._rated[level] for level in levels), key=len)
        return fullest.popleft() if fullest else None

    def _rate_next(self) -> None:
        own = self._unrated.pop()
        key = own.position.key
        if key not in self._seen and (rated := rate_own(own, Limit(seconds=None))):
            self._rated[rated.difficulty].append(rated)
        self._seen.add(key)
