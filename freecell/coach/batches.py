"""Solves or rates any number of positions, on all cores."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice
from typing import Final, TypeVar

from freecell.coach import rating
from freecell.coach.rating import Difficulty
from freecell.game.moves import Line
from freecell.game.position import Position
from freecell.search.cores import usable_cores
from freecell.search.limits import Effort, Limit, Verdict
from freecell.search.pool import PoolProcess, in_order
from freecell.search.solver import DEFAULT_LIMIT, open_search, run_search

_Item = TypeVar("_Item")
_CHUNK_SIZES: Final = {Effort.FAST: 200, Effort.NORMAL: 16, Effort.BEST: 1}
_RATED_CHUNK_SIZE: Final = 8


@dataclass(frozen=True, slots=True)
class BatchRow:
    """The result for one position. Each optional field is set only for a win, if asked for."""

    verdict: Verdict
    length: int | None
    cells_needed: int | None = None
    difficulty: Difficulty | None = None
    score: int | None = None
    par: int | None = None  # The length that `rate` gives.
    line: Line | None = None  # The win. With a rating, it has `par` moves.


def batch(  # noqa: PLR0913
    positions: Iterable[Position],
    effort: Effort | str = Effort.FAST,
    limit: Limit = DEFAULT_LIMIT,
    *,
    rate: bool = False,
    solution: bool = False,
    jobs: int | None = None,
) -> Iterator[BatchRow]:
    """Yield a row for each position, in order, using `jobs` processes (by default one per core).

    `limit` applies to each position. `positions` is read only a little ahead of the results.
    """
    work = partial(solve_chunk, effort=Effort(effort), limit=limit, rate=rate, solution=solution)
    chunks = in_chunks(positions, Effort(effort), rate=rate)
    return (row for _, rows in in_order(work, chunks, jobs or usable_cores()) for row in rows)


def in_chunks(items: Iterable[_Item], effort: Effort, *, rate: bool) -> Iterator[list[_Item]]:
    """Group `items` into chunks of about a tenth of a second of work each."""
    size = min(_CHUNK_SIZES[effort], _RATED_CHUNK_SIZE) if rate else _CHUNK_SIZES[effort]
    rest = iter(items)
    return iter(lambda: list(islice(rest, size)), [])


def solve_chunk(
    positions: Sequence[Position], *, effort: Effort, limit: Limit, rate: bool, solution: bool
) -> list[BatchRow]:
    """Solve one chunk in this process, reusing one search object for each set of rules."""
    should_stop = PoolProcess.should_stop or (lambda: False)
    search_for = cache(
        partial(
            open_search, effort=effort, limit=limit, should_stop=should_stop, in_stages=solution
        )
    )
    rows = []
    for position in positions:
        found = run_search(search_for(position.rules), position)
        row, line = BatchRow(found.verdict, found.length), found.line
        if rate and found.verdict is Verdict.SOLVABLE:
            rated = rating.rate(position, limit, should_stop=should_stop)
            measures = rated.cells_needed, rated.difficulty, rated.score, rated.length
            row, line = BatchRow(row.verdict, row.length, *measures), rated.line or line
        if solution and found.verdict is Verdict.SOLVABLE:
            row = replace(row, line=line)
        rows.append(row)
    return rows
