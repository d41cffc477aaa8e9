"""The first steps of both commands."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import click

from worker.errors import BackupError, SettingError, StoreUnavailableError
from worker.logs import log_as_json
from worker.process_tuning import tune_process
from worker.settings import Settings


def start_up(**flags: Any) -> Settings:
    """Read the settings, which the flags that were given override, and set up the process."""
    tune_process()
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
