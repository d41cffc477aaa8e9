"""A background thread that does one thing again and again."""

import logging
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from worker.errors import StoreUnavailableError

LOW_PRIORITY: Final = 10
"""On a shared host, hints get the processor first."""

log = logging.getLogger(__name__)


def attempt(action: Callable[[], object]) -> None:
    """Do something that will come round again, so that a failure needs only a log line."""
    try:
        action()
    except StoreUnavailableError as error:
        log.warning("The store is unavailable: %s", error)
    except Exception:
        log.exception("Background work failed")


def lower_this_threads_priority() -> None:
    if sys.platform == "linux":  # Elsewhere, a priority is the whole process's.
        with suppress(OSError):
            os.nice(LOW_PRIORITY)


class Repeater:
    """Calls `action` at once and then after every pause. Start it after any fork."""

    def __init__(self, name: str, pause_seconds: float, action: Callable[[], object]) -> None:
        self._stopped = threading.Event()
        self._thread = threading.Thread(
            target=self._repeat, args=(pause_seconds, action), name=name, daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _repeat(self, pause_seconds: float, action: Callable[[], object]) -> None:
        attempt(action)
        while not self._stopped.wait(pause_seconds):
            attempt(action)
