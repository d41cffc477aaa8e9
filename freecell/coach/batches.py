"""Solves or rates any number of positions, on all cores."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import Final, TypeVar

from freecell.coach import rating
from freecell.coach.rating import Difficulty
from freecell.game.position import Position
from freecell.search.cores import usable_cores
from freecell.search.limits import Effort, Limit, Verdict
from freecell.search.pool import PoolProcess, in_order
from freecell.search.solver import DEFAULT_LIMIT, open_search, run_search

_Item = TypeVar("_Item")
_PART_SIZES: Final = {Effort.FAST: 200, Effort.NORMAL: 16, Effort.BEST: 1}


@dataclass(frozen=True, slots=True)
class BatchRow:
    """The last three are there only for a win that was rated."""

    verdict: Verdict
    length: int | None
    cells_needed: int | None = None
    difficulty: Difficulty | None = None
    score: int | None = None


def batch(
    positions: Iterable[Position],
    effort: Effort | str = Effort.FAST,
    limit: Limit = DEFAULT_LIMIT,
    *,
    rate: bool = False,
    jobs: int | None = None,
) -> Iterator[BatchRow]:
    """A row for each position, in order. `limit` is for each, and few are read ahead."""
    work = partial(solve_part, effort=Effort(effort), limit=limit, rate=rate)
    parts = in_parts(positions, Effort(effort), rate=rate)
    return (row for _, rows in in_order(work, parts, jobs or usable_cores()) for row in rows)


def in_parts(items: Iterable[_Item], effort: Effort, *, rate: bool) -> Iterator[list[_Item]]:
    """Each is about a tenth of a second of work."""
    size, rest = min(_PART_SIZES[effort], 8) if rate else _PART_SIZES[effort], iter(items)
    return iter(lambda: list(islice(rest, size)), [])


def solve_part(
    positions: Sequence[Position], *, effort: Effort, limit: Limit, rate: bool
) -> list[BatchRow]:
    should_stop = PoolProcess.should_stop or (lambda: False)
    search_for = cache(partial(open_search, effort=effort, limit=limit, should_stop=should_stop))
    rows = []
    for position in positions:
        solution = run_search(search_for(position.rules), position)
        row = BatchRow(solution.verdict, solution.length)
        if rate and solution.verdict is Verdict.SOLVABLE:
            rated = rating.rate(position, limit, should_stop=should_stop)
            row = BatchRow(
                row.verdict, row.length, rated.cells_needed, rated.difficulty, rated.score
            )
        rows.append(row)
    return rows
