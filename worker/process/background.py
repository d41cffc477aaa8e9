"""Periodic work on background threads."""

import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Final

from worker.errors import StoreUnavailableError

LOW_PRIORITY: Final = 10
"""The `nice` value of batch work, so that hints on the same host get the CPU first."""

log = logging.getLogger(__name__)


@contextmanager
def log_errors() -> Iterator[None]:
    """Log an exception instead of raising it. For work that is tried again later anyway."""
    try:
        yield
    except StoreUnavailableError as error:
        log.warning("The store is unavailable: %s", error)
    except Exception:
        log.exception("Background work failed")


def lower_thread_priority() -> None:
    if sys.platform == "linux":  # Elsewhere, a priority applies to the whole process.
        with suppress(OSError):
            os.nice(LOW_PRIORITY)


@contextmanager
def periodically(name: str, pause_seconds: float, action: Callable[[], object]) -> Iterator[None]:
    """Call `action` on a thread, at once and after every pause. Enter this after any fork."""
    stopped = threading.Event()

    def repeat() -> None:
        while True:
            with log_errors():
                action()
            if stopped.wait(pause_seconds):
                return

    thread = threading.Thread(target=repeat, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
