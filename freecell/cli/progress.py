"""A progress bar on standard error, if somebody is watching it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Final

_REDRAW_SECONDS: Final = 0.1


@contextmanager
def progress(total: int | None) -> Iterator[Callable[[int], None]]:
    """Gives a function that takes how many more items are done. A pipe has no known `total`."""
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
        auto_refresh=False,  # A scan forks, and a forking process must have no other thread.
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
