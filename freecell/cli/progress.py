"""A progress bar on standard error, shown only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Final

_REDRAW_SECONDS: Final = 0.1


@contextmanager
def progress(total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that advances the bar by a number of items."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    with Progress(
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,  # Refreshing needs a thread, which is unsafe in a process that forks.
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task("", total=total)
        drawn = monotonic()

        def advance(count: int) -> None:
            nonlocal drawn
            bar.advance(task, count)
            if monotonic() - drawn > _REDRAW_SECONDS:
                bar.refresh()
                drawn = monotonic()

        yield advance
