"""Solves whole ranges of deals, on all cores."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, Final, NamedTuple

from freecell.game.deals import check_deal_number, deal
from freecell.game.rules import CLASSIC, Rules
from freecell.kernel import bridge, engine
from freecell.search.limits import Effort, Limit, Verdict
from freecell.search.solver import DEFAULT_LIMIT, VERDICTS, confirm_win, open_search

_BATCH_SIZES: Final = {Effort.FAST: engine.MOST_DEALS_AT_ONCE, Effort.NORMAL: 16, Effort.BEST: 1}
_BATCHES_AHEAD_PER_JOB: Final = 8

_Outcomes = list[tuple[bool | None, int]]  # The kernel's verdict, and the length.


class ScanRow(NamedTuple):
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
    """Rows for deals `first` to `last`, in order, a batch at a time. `limit` is for each deal."""
    check_deal_number(first)
    check_deal_number(last)
    effort = Effort(effort)
    jobs = jobs or usable_cores()
    deals = range(first, last + 1)
    size = max(min(_BATCH_SIZES[effort], len(deals) // (jobs * _BATCHES_AHEAD_PER_JOB)), 1)
    batches = (deals[start : start + size] for start in range(0, len(deals), size))
    solve_batch = partial(_solve_batch, rules=rules, effort=effort, limit=limit, replay=replay)
    if min(jobs, len(deals)) <= 1:
        return (_rows(batch, solve_batch(batch)) for batch in batches)
    return _in_processes(solve_batch, batches, min(jobs, len(deals)))


class _Worker:
    """What a pool's process learns at its start."""

    should_stop: ClassVar[Callable[[], bool] | None] = None

    @classmethod
    def start(cls, should_stop: Callable[[], bool]) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent says when to stop.
        cls.should_stop = should_stop


def _in_processes(
    solve_batch: Callable[[range], _Outcomes], batches: Iterator[range], jobs: int
) -> Iterator[list[ScanRow]]:
    """Processes, as the replay holds the GIL. Few batches run ahead, so memory stays flat."""
    # These take longer to import than a short scan takes to run.
    from concurrent.futures import Future, ProcessPoolExecutor  # noqa: PLC0415
    from multiprocessing import Event  # noqa: PLC0415

    stop = Event()
    running: deque[tuple[range, Future[_Outcomes]]] = deque()
    pool = ProcessPoolExecutor(jobs, initializer=_Worker.start, initargs=(stop.is_set,))
    try:
        for batch in batches:
            running.append((batch, pool.submit(solve_batch, batch)))
            if len(running) > jobs * _BATCHES_AHEAD_PER_JOB:
                oldest, future = running.popleft()
                yield _rows(oldest, future.result())
        for batch, future in running:
            yield _rows(batch, future.result())
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _solve_batch(
    batch: range, *, rules: Rules, effort: Effort, limit: Limit, replay: bool
) -> _Outcomes:
    search = open_search(rules, effort, limit, _Worker.should_stop)
    results = search.solve_deals(batch.start, len(batch))
    if replay:
        for number, (won, steps, _) in zip(batch, results, strict=True):
            if won:
                confirm_win(deal(number, rules), bridge.read_line(steps))
    return [(won, len(steps) // 2) for won, steps, _ in results]


def _rows(batch: range, outcomes: _Outcomes) -> list[ScanRow]:
    return [
        ScanRow(number, VERDICTS[won], length if won else None)
        for number, (won, length) in zip(batch, outcomes, strict=True)
    ]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
