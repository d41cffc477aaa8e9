"""Start-up code that the API's and the workers' entry points share."""

import ctypes
import logging
import os
import platform
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Final

import click

from worker.errors import BackupError, SettingError, StoreUnavailableError
from worker.process.logs import log_as_json
from worker.process.settings import Settings

GIL_SWITCH_SECONDS: Final = 0.025
MMAP_THRESHOLD_BYTES: Final = 2**20  # Larger blocks go back to the system when they are freed.
M_TRIM_THRESHOLD: Final = -1
M_MMAP_THRESHOLD: Final = -3
M_ARENA_MAX: Final = -8

log = logging.getLogger(__name__)


def start_up(**flags: Any) -> Settings:
    """Set up the process, and return the settings. Flags override the environment."""
    _tune_for_many_threads()
    log_as_json()
    _warn_of_env_file()
    settings = Settings.from_environment()
    logging.getLogger().setLevel(settings.log_level)
    return replace(settings, **{name: value for name, value in flags.items() if value is not None})


@contextmanager
def exit_on_plain_errors(exit_code: int = 1) -> Iterator[None]:
    """End the process with one line, not a traceback, for errors that an operator can fix."""
    try:
        yield
    except (SettingError, StoreUnavailableError, BackupError) as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(exit_code)


def _warn_of_env_file() -> None:
    with suppress(OSError):
        names = re.findall(rb"(?m)^[^#\n]*?\b(FREECELL_\w+) *=", Path(".env").read_bytes())
        if unset := [name.decode() for name in names if name not in os.environb]:
            log.warning("The file .env is not read, so %s is not set. Export it", unset[0])


def _tune_for_many_threads() -> None:
    # Every thread that waits for the GIL wakes at this interval, and under overload hundreds wait.
    sys.setswitchinterval(GIL_SWITCH_SECONDS)
    if platform.libc_ver()[0] == "glibc":
        # With its adaptive thresholds, malloc keeps up to 64 MB of freed memory for each thread.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_MMAP_THRESHOLD, MMAP_THRESHOLD_BYTES)
        mallopt(M_TRIM_THRESHOLD, 2 * MMAP_THRESHOLD_BYTES)
        # malloc gives threads separate heaps (arenas), and each keeps its freed memory. Share one.
        mallopt(M_ARENA_MAX, 1)
