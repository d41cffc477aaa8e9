"""The `freecell-server` command."""

import logging
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO, Final

import click

from service.server import Server
from worker import bootstrap
from worker.errors import BackupError, OlderFormatError
from worker.features.dates import Dates, utc_now
from worker.process.settings import Settings
from worker.process.startup import exit_on_plain_errors, start_up
from worker.stores.backup import export_store, read_backup, read_lines
from worker.stores.ports import Store
from worker.stores.restore import import_backup, restore_backup
from worker.stores.sqlite import FILE_NAME

DATA_DIR: Final = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where SQLite keeps the data, if there is no Redis.  [default: ~/.local/share/freecell]",
)

log = logging.getLogger(__name__)


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--host", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=click.IntRange(1, 65535), metavar="PORT", help="[default: 8000]")
@DATA_DIR
@click.version_option(package_name="freecell-service")
@click.pass_context
@exit_on_plain_errors()
def main(context: click.Context, /, **flags: Any) -> None:
    """Serve the FreeCell API and its page.

    With FREECELL_REDIS_URL it uses Redis, and needs freecell-worker. Without, it uses threads
    and SQLite, and needs nothing else.
    """
    if context.invoked_subcommand is None:
        settings = start_up(**flags)
        if os.environ.get("PORT", "") not in ("", str(settings.port)):  # Hosting platforms set it.
            log.warning("PORT is ignored. Set FREECELL_PORT, and FREECELL_HOST=0.0.0.0")
        # The upgrade waits until the port is ours, as the old release may still be using both.
        with suppress(OlderFormatError):
            bootstrap.check_store(settings, upgrade=False)
        Server(settings).run()


@main.command("export")
@click.argument("file", default="-", type=click.Path(dir_okay=False, allow_dash=True))
@DATA_DIR
@exit_on_plain_errors()
def export_command(file: str, data_dir: Path | None) -> None:
    """Write the daily deals, results and secrets to FILE, or standard output, as JSON Lines."""
    settings = _settings(data_dir)
    if Path(file).resolve() == (settings.data_dir / FILE_NAME).resolve():
        raise BackupError(f"{file} is the store itself. Export to another file")
    with closing(_existing_store(settings)) as store, _output(file) as output:
        counts = export_store(store, output)
    _report("Exported", counts)


@main.command("import")
@click.argument("file", default="-", type=click.File("rb"))
@click.option(
    "--replace",
    is_flag=True,
    help="Restore over a store that is in use or was emptied. It overwrites secrets and days.",
)
@DATA_DIR
@exit_on_plain_errors()
def import_command(file: BinaryIO, replace: bool, data_dir: Path | None) -> None:
    """Add an export from FILE, or standard input. Without --replace, it overwrites nothing."""
    settings, backup = _settings(data_dir), read_backup(read_lines(file))
    is_new = not bootstrap.has_store(settings)
    with closing(bootstrap.open_store(settings, upgrade=is_new)) as store:
        if replace:
            dropped = restore_backup(store, backup)
            click.echo(f"Dropped: newer results {dropped}", err=True)
        else:
            import_backup(store, backup)
    _report("Imported", backup.counts)


@main.command()
@click.option("--before", required=True, type=click.DateTime(["%Y-%m-%d"]), metavar="DATE")
@DATA_DIR
@exit_on_plain_errors()
def prune(before: datetime, data_dir: Path | None) -> None:
    """Delete the results of the days before DATE, in every track. The days' deals stay."""
    settings = _settings(data_dir)
    # With local dates, players in the west are still a day behind.
    earliest_today = Dates(settings, utc_now).first_open()
    if before.date() > earliest_today:  # A mistyped year would delete every result.
        raise click.BadParameter(
            f"it would delete today's results. Give {earliest_today} or an earlier date",
            param_hint="--before",
        )
    with closing(_existing_store(settings)) as store:
        days = [(day, track) for day, track in store.dailies.all_days() if day < before.date()]
        deleted = sum(store.results.delete(day, track) for day, track in days)
    click.echo(f"Deleted: results {deleted}", err=True)


def _existing_store(settings: Settings) -> Store:
    if not bootstrap.has_store(settings):
        where = (
            "the Redis database of FREECELL_REDIS_URL" if settings.redis_url else settings.data_dir
        )
        raise BackupError(f"There is no store in {where}")
    return bootstrap.open_store(settings, upgrade=False)


def _settings(data_dir: Path | None) -> Settings:
    """Read the settings. --data-dir may come before the subcommand or after it."""
    return start_up(data_dir=data_dir or click.get_current_context().find_root().params["data_dir"])


@contextmanager
def _output(file: str) -> Iterator[BinaryIO]:
    """Open the export's file. It is written atomically, and only its owner can read it."""
    if file == "-":
        yield sys.stdout.buffer
        return
    target = Path(file)
    try:
        if target.exists() and not target.is_file():  # A pipe or a device cannot be replaced.
            with target.open("wb") as stream:
                yield stream
            return
        target = target.resolve()  # A link is followed, and not replaced.
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.touch(mode=0o600)
            with draft.open("wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
    except OSError as error:
        raise BackupError(f"Cannot write {file}: {error.strerror}") from None


def _report(done: str, counts: Counter[str]) -> None:
    click.echo(f"{done}: daily deals {counts['daily']}, results {counts['result']}", err=True)


if __name__ == "__main__":
    main(prog_name="freecell-server")
