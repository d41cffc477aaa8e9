"""Solves a range of numbered deals, in parallel."""

from collections.abc import Iterator
from functools import partial
from typing import Final, NamedTuple

from freecell.game.deals import check_deal_number
from freecell.game.rules import CLASSIC, Rules
from freecell.kernel import engine
from freecell.referee.bridge import referee_for
from freecell.search.cores import usable_cores
from freecell.search.limits import Effort, Limit, Verdict
from freecell.search.pool import PARTS_PER_PROCESS, PoolProcess, in_order
from freecell.search.solver import DEFAULT_LIMIT, VERDICTS, open_search

_BATCH_SIZES: Final = {Effort.FAST: engine.MAX_DEALS_AT_ONCE, Effort.NORMAL: 16, Effort.BEST: 1}

_Outcomes = list[tuple[bool | None, int]]  # Each deal's verdict from the kernel, and its length.


class ScanRow(NamedTuple):
    """The result for one deal. `length` is None unless the deal was won."""

    deal: int
    verdict: Verdict
    length: int | None


def scan(  # noqa: PLR0913
    first: int,
    last: int,
    rules: Rules = CLASSIC,
    *,
    effort: Effort | str = Effort.FAST,
    limit: Limit = DEFAULT_LIMIT,
    jobs: int | None = None,
    replay: bool = True,
) -> Iterator[list[ScanRow]]:
    """Solve deals `first` to `last` inclusive, and yield their rows in order, in batches.

    `limit` applies to each deal. `jobs` is the number of processes, by default one for each usable
    core. With `replay=False` the referee does not check the wins.
    """
    check_deal_number(first)
    check_deal_number(last)
    effort = Effort(effort)
    jobs = jobs or usable_cores()
    deals = range(first, last + 1)
    size = max(min(_BATCH_SIZES[effort], len(deals) // (jobs * PARTS_PER_PROCESS)), 1)
    batches = (deals[start : start + size] for start in range(0, len(deals), size))
    solve_batch = partial(_solve_batch, rules=rules, effort=effort, limit=limit, replay=replay)
    return (_rows(*done) for done in in_order(solve_batch, batches, min(jobs, len(deals))))


def _solve_batch(
    batch: range, *, rules: Rules, effort: Effort, limit: Limit, replay: bool
) -> _Outcomes:
    search = open_search(rules, effort, limit, PoolProcess.should_stop)
    results = search.solve_deals(batch.start, len(batch))
    if replay:
        replay_deal = referee_for(rules).replay_deal
        for number, (won, steps, _) in zip(batch, results, strict=True):
            if won and not replay_deal(number, steps)[1]:
                raise RuntimeError(f"The kernel's line does not win deal {number}")
    return [(won, len(steps) // 2) for won, steps, _ in results]


def _rows(batch: range, outcomes: _Outcomes) -> list[ScanRow]:
    return [
        ScanRow(number, VERDICTS[won], length if won else None)
        for number, (won, length) in zip(batch, outcomes, strict=True)
    ]
