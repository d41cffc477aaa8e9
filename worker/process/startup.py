"""The first steps of both commands."""

import ctypes
import logging
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Final

import click

from worker.errors import BackupError, SettingError, StoreUnavailableError
from worker.process.logs import log_as_json
from worker.process.settings import Settings

SWITCH_SECONDS: Final = 0.025
LARGE_BYTES: Final = 4 * 2**20
M_TRIM_THRESHOLD: Final = -1
M_MMAP_THRESHOLD: Final = -3


def start_up(**flags: Any) -> Settings:
    """Read the settings, which the flags that were given override, and set up the process."""
    _tune_for_many_threads()
    log_as_json()
    settings = Settings.from_environment()
    logging.getLogger().setLevel(settings.log_level)
    return replace(settings, **{name: value for name, value in flags.items() if value is not None})


@contextmanager
def plain_errors() -> Iterator[None]:
    """What an operator can mend ends the command with one line, not a traceback."""
    try:
        yield
    except (SettingError, StoreUnavailableError, BackupError) as error:
        raise click.ClickException(str(error)) from None


def _tune_for_many_threads() -> None:
    # Each thread that waits for the GIL wakes this often. In a flood, hundreds wait.
    sys.setswitchinterval(SWITCH_SECONDS)
    if platform.libc_ver()[0] == "glibc":
        # Left to adapt, it lets each thread keep up to 64 MB that a large search has freed.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
        mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BYTES)
