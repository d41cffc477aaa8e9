"""Runs a function over a stream of inputs in a process pool, and yields the results in order."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar, Final, TypeVar

PARTS_PER_PROCESS: Final = 8
"""How many parts are queued ahead for each process. The cap keeps memory use constant."""

_Part = TypeVar("_Part")
_Result = TypeVar("_Result")


class PoolProcess:
    """State that is set once in each pool process. Outside a pool, `should_stop` is None."""

    should_stop: ClassVar[Callable[[], bool] | None] = None

    @classmethod
    def start(cls, should_stop: Callable[[], bool]) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent process handles Ctrl-C.
        cls.should_stop = should_stop


def in_order(
    work: Callable[[_Part], _Result], parts: Iterable[_Part], jobs: int
) -> Iterator[tuple[_Part, _Result]]:
    """Yield `(part, work(part))` for each of `parts`, in order, using `jobs` processes.

    It uses processes, not threads, because replaying a win holds the GIL. With one job, the work
    runs in the calling process.
    """
    if jobs <= 1:
        yield from ((part, work(part)) for part in parts)
        return
    # Imported here because these imports take longer than a short scan does.
    from concurrent.futures import Future, ProcessPoolExecutor  # noqa: PLC0415
    from multiprocessing import Event  # noqa: PLC0415

    stop = Event()
    running: deque[tuple[_Part, Future[_Result]]] = deque()
    pool = ProcessPoolExecutor(jobs, initializer=PoolProcess.start, initargs=(stop.is_set,))
    try:
        for part in parts:
            running.append((part, pool.submit(work, part)))
            if len(running) > jobs * PARTS_PER_PROCESS:
                oldest, future = running.popleft()
                yield oldest, future.result()
        for part, future in running:
            yield part, future.result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
