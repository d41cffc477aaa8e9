"""Spreads work over processes, and gives its results back in order."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar, Final, TypeVar

AHEAD_PER_JOB: Final = 8
"""Only so many parts run ahead of the reader, so memory stays flat."""

_Part = TypeVar("_Part")
_Result = TypeVar("_Result")


class PoolProcess:
    """What a pool's process learns at its start."""

    should_stop: ClassVar[Callable[[], bool] | None] = None

    @classmethod
    def start(cls, should_stop: Callable[[], bool]) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent says when to stop.
        cls.should_stop = should_stop


def in_order(
    work: Callable[[_Part], _Result], parts: Iterable[_Part], jobs: int
) -> Iterator[tuple[_Part, _Result]]:
    """Processes, as the replay holds the GIL; with one job, this process."""
    if jobs <= 1:
        yield from ((part, work(part)) for part in parts)
        return
    # These take longer to import than a short scan takes to run.
    from concurrent.futures import Future, ProcessPoolExecutor  # noqa: PLC0415
    from multiprocessing import Event  # noqa: PLC0415

    stop = Event()
    running: deque[tuple[_Part, Future[_Result]]] = deque()
    pool = ProcessPoolExecutor(jobs, initializer=PoolProcess.start, initargs=(stop.is_set,))
    try:
        for part in parts:
            running.append((part, pool.submit(work, part)))
            if len(running) > jobs * AHEAD_PER_JOB:
                oldest, future = running.popleft()
                yield oldest, future.result()
        for part, future in running:
            yield part, future.result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
