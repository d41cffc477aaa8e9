"""Chooses deals that are solved and rated: one for each day, or one at random."""

import hmac
import math
import random
import time
from collections import deque
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Final, NamedTuple

from freecell.coach.budget import Budget, ShouldStop
from freecell.coach.rating import Difficulty, rate_within, wins_with
from freecell.game.deals import LAST_DEAL, LAST_DRAWN_DEAL, deal
from freecell.game.errors import InvalidGameError, NoDealError
from freecell.game.fields import whole_number_template
from freecell.game.position import Position
from freecell.game.rules import CLASSIC, Rules
from freecell.search.limits import Limit
from freecell.words.messages import N_

DEFAULT_PATTERN: Final = tuple(
    map(Difficulty, ["easy", "easy", "medium", "medium", "hard", "hard", "expert"])
)
"""The difficulty of each weekday, Monday first."""

DRAW_LIMIT: Final = Limit(seconds=20)

_DAY_LIMIT: Final = Limit(seconds=None, positions=20_000_000)
MAX_CANDIDATES: Final = 10_000
MAX_NARROW_CANDIDATES: Final = 150_000  # With 4 columns, only one deal in 11,500 can be won.
SCREENING_POSITIONS: Final = 3000
_CYCLE_DAYS: Final = 367  # Longer than any year.


class RatedDeal(NamedTuple):
    """A deal whose win was found and replayed. `par` is that win's length."""

    number: int
    rules: Rules
    difficulty: Difficulty
    cells_needed: int
    par: int
    score: int | None = None


class Calendar:
    """The deal of each day, which nobody can work out without `seed`.

    `pattern` names a difficulty for each weekday, Monday first. Without a pattern, a day follows
    `DEFAULT_PATTERN` if the rules have deals of that difficulty, and otherwise takes any solvable
    deal. No deal's number is above `max_deal`.
    """

    def __init__(
        self,
        seed: str,
        rules: Rules = CLASSIC,
        pattern: Sequence[Difficulty | str] | None = None,
        *,
        max_deal: int = LAST_DRAWN_DEAL,
    ) -> None:
        if not seed:
            raise InvalidGameError("invalid_seed", N_("The seed must not be empty"))
        self._secret = seed.encode(errors="surrogatepass")
        self._rules = rules
        self._pattern = None if pattern is None else read_pattern(pattern, rules)
        self._max_deal = _check_max_deal(max_deal)
        self._side = math.isqrt(max_deal) + 1  # The shuffle splits a number into two below this.

    def deal_for(
        self,
        day: date,
        *,
        avoid: Container[int] = (),
        should_stop: ShouldStop = None,
        memory_mb: int = _DAY_LIMIT.memory_mb,
    ) -> RatedDeal:
        """The deal for `day`, skipping the deal numbers in `avoid`. It is the same on every call.

        Raises `NoDealError` if no suitable deal is found within the budget.
        """

        def find(difficulty: Difficulty | None, budget: Budget) -> RatedDeal:
            numbers = (number for number in self._candidates(day) if number not in avoid)
            return _find(numbers, self._rules, difficulty, budget, self._max_deal)

        limit = replace(_DAY_LIMIT, memory_mb=memory_mb)
        budget = Budget(limit, should_stop)
        if self._pattern:
            return find(self._pattern[day.weekday()], budget)
        preferred = DEFAULT_PATTERN[day.weekday()]
        if preferred.cells(self._rules):
            try:
                return find(preferred, budget)
            except NoDealError:
                if budget.stopped:
                    raise
        return find(None, Budget(limit, should_stop))

    def days(self, first: date, count: int) -> Iterator[tuple[date, RatedDeal]]:
        """Yield `count` days starting at `first`, each with its deal."""
        recent: deque[int] = deque(maxlen=_CYCLE_DAYS)
        for offset in range(count):
            day = first + timedelta(days=offset)
            rated = self.deal_for(day, avoid=recent)
            recent.append(rated.number)
            yield day, rated

    def _candidates(self, day: date) -> Iterator[int]:
        """Deal numbers for `day`, in the order to try them.

        The seed shuffles all the deals and divides them among the days of a 367-day cycle. So
        independent workers can make the days in any order, and no deal repeats within a year.
        If a day's share runs out, it borrows from the next day's. That happens only if few deals
        in the range are suitable.
        """
        for borrowed in range(_CYCLE_DAYS):
            share = range((day.toordinal() + borrowed) % _CYCLE_DAYS, self._side**2, _CYCLE_DAYS)
            start = self._hash(f"start {day.toordinal()}")
            for step in range(len(share)):
                number = self._shuffle(share[(start + step) % len(share)])
                if 1 <= number <= self._max_deal:
                    yield number

    def _shuffle(self, number: int) -> int:
        """A secret one-to-one mapping of the numbers below `_side` squared: a Feistel network."""
        left, right = divmod(number, self._side)
        for layer in range(8):
            left, right = right, (left + self._hash(f"layer {layer} {right}")) % self._side
        return left * self._side + right

    def _hash(self, text: str) -> int:
        return int.from_bytes(hmac.digest(self._secret, text.encode(), "sha256"))


def draw(
    rules: Rules = CLASSIC,
    difficulty: Difficulty | str | None = None,
    *,
    limit: Limit = DRAW_LIMIT,
    should_stop: ShouldStop = None,
    max_deal: int = LAST_DRAWN_DEAL,
) -> RatedDeal:
    """A random solvable deal up to `max_deal`. Raises `NoDealError` if none is found in `limit`."""
    wanted = None if difficulty is None else check_difficulty(rules, difficulty)
    numbers = _in_random_order(_check_max_deal(max_deal))
    return _find(numbers, rules, wanted, Budget(limit, should_stop), max_deal)


def _in_random_order(max_deal: int) -> Iterator[int]:
    """Yield each number from 1 to `max_deal` once, without shuffling the whole range first."""
    source, drawn = random.SystemRandom(), set[int]()
    while len(drawn) < max_deal:
        if (number := source.randint(1, max_deal)) not in drawn:
            drawn.add(number)
            yield number


def _check_max_deal(max_deal: int) -> int:
    if type(max_deal) is int and 1 <= max_deal <= LAST_DEAL:
        return max_deal
    usual = N_("{field} must be a whole number from {minimum} to {maximum}")
    template = whole_number_template(max_deal, range(1, LAST_DEAL + 1), usual)
    raise InvalidGameError(
        "invalid_field", template, field="max_deal", minimum=1, maximum=LAST_DEAL
    )


def check_difficulty(rules: Rules, difficulty: Difficulty | str) -> Difficulty:
    """Parse a difficulty. Raises `InvalidGameError` if unknown, or impossible under `rules`."""
    if difficulty not in list(Difficulty):
        raise InvalidGameError(
            "invalid_difficulty",
            N_("A difficulty is {choices:or}"),
            choices=[choice.value for choice in Difficulty],
        )
    wanted = Difficulty(difficulty)
    if not wanted.cells(rules):
        raise InvalidGameError(
            "impossible_difficulty",
            N_("No deal is {difficulty} with {cells:# cell|# cells}; choose {choices:or}"),
            difficulty=wanted.value,
            cells=rules.cells,
            choices=[choice.value for choice in Difficulty if choice.cells(rules)],
        )
    return wanted


def read_pattern(pattern: Sequence[Difficulty | str], rules: Rules) -> list[Difficulty]:
    """Parse and check a weekly pattern of seven difficulties."""
    if len(pattern) != len(DEFAULT_PATTERN):
        raise InvalidGameError(
            "invalid_pattern",
            N_("A weekly pattern has 7 difficulties, Monday first, not {found}"),
            found=len(pattern),
        )
    return [check_difficulty(rules, difficulty) for difficulty in pattern]


def _find(
    numbers: Iterable[int],
    rules: Rules,
    difficulty: Difficulty | None,
    budget: Budget,
    max_deal: int,
) -> RatedDeal:
    """The first of `numbers` that is solvable, and has `difficulty` if one is given."""
    is_narrow = rules.columns < CLASSIC.columns
    takes_any = difficulty in (None, Difficulty.EXPERT)  # A rare win needs every cell.
    most = MAX_NARROW_CANDIDATES if is_narrow and takes_any else MAX_CANDIDATES
    for tried, number in enumerate(numbers, start=1):
        position = deal(number, rules)
        if _passes_screening(position, difficulty, budget):
            rating = rate_within(position, budget, retry_undecided=False)
            if rating.difficulty and difficulty in (None, rating.difficulty):
                assert rating.cells_needed is not None
                assert rating.length is not None
                found = number, rules, rating.difficulty, rating.cells_needed, rating.length
                return RatedDeal(*found, rating.score)
        if budget.spent or tried == most:
            template = N_(
                "No such solvable deal turned up in {tried:# try|# tries}; "
                "allow more cells or another difficulty"
            )
            raise NoDealError("no_deal_found", template, tried=tried)
        # Screening is mostly Python. With no pause, two draws starve other threads of the GIL.
        time.sleep(1e-6)
    template = N_(
        "Deals 1 to {max_deal} have too few solvable ones of this kind; "
        "raise max_deal, or allow another difficulty"
    )
    raise NoDealError("too_few_deals", template, max_deal=max_deal)


def _passes_screening(position: Position, difficulty: Difficulty | None, budget: Budget) -> bool:
    """Reject most unsuitable deals with two short searches, which cost far less than a rating."""
    rules = position.rules
    cells = difficulty.cells(rules) if difficulty else [rules.dealt_to_cells, rules.cells]
    # It must not win easily with fewer cells than the difficulty has, and must win with the most.
    too_easy = cells[0] > rules.dealt_to_cells and wins_with(
        position, cells[0] - 1, SCREENING_POSITIONS, budget
    )
    return not too_easy and wins_with(position, cells[-1], SCREENING_POSITIONS, budget)
