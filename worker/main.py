"""The `freecell-worker` command."""

import os
import socket
import sys
from contextlib import closing
from typing import Final

import click

from worker import bootstrap
from worker.celery_worker import run_worker
from worker.errors import SettingError
from worker.jobs.record import Lane
from worker.process.background import LOW_PRIORITY
from worker.process.settings import Settings
from worker.process.startup import plain_errors, start_up
from worker.process.supervisor import supervise
from worker.tasks.health import Health

LANES: Final = {
    "interactive": [Lane.INTERACTIVE, Lane.SECOND_TURN, Lane.LAST_TURN],
    "batch": [Lane.BATCH, Lane.CHORES],
}


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--queue", type=click.Choice(list(LANES)), help="Serve one queue.  [default: both]")
@click.option(
    "--concurrency",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Searches at once, for each queue.  [default: by the number of cores]",
)
@click.option("--beat", is_flag=True, help="Also keep the daily deals and the stock filled.")
@click.option("--check", is_flag=True, help="Only exit with 0 if a worker on this host is alive.")
@click.version_option(package_name="freecell-service")
@plain_errors()
def main(queue: str | None, concurrency: int | None, beat: bool, check: bool) -> None:
    """Run the searches that freecell-server queues in the Redis at FREECELL_REDIS_URL."""
    settings = start_up(concurrency=concurrency)
    if not settings.redis_url:
        raise SettingError(
            "FREECELL_REDIS_URL is not set. Without Redis, freecell-server needs no worker."
        )
    if check:
        _check_alive(settings, LANES[queue] if queue else list(Lane))
        return
    bootstrap.check_store(settings)
    if queue is None:
        sys.exit(_run_both(concurrency, beat))
    lanes = LANES[queue]
    if Lane.BATCH in lanes:
        os.nice(LOW_PRIORITY)
    sys.exit(run_worker(settings, settings.redis_url, lanes, beat=beat))


def _run_both(concurrency: int | None, beat: bool) -> int:
    """A pool for each queue: only the batch one is to run at a low priority."""
    command = [sys.executable, "-P", "-m", "worker.main"]
    if concurrency:
        command.append(f"--concurrency={concurrency}")
    batch = ["--queue=batch", "--beat"] if beat else ["--queue=batch"]
    return supervise([[*command, "--queue=interactive"], [*command, *batch]])


def _check_alive(settings: Settings, lanes: list[Lane]) -> None:
    with closing(bootstrap.open_store(settings)) as store:
        names = [name for lane in lanes for name in Health(store).live_workers(lane)]
    if not any(name.startswith(f"{socket.gethostname()}:") for name in names):
        raise click.ClickException("No worker on this host has a fresh heartbeat and takes jobs")


if __name__ == "__main__":
    main(prog_name="freecell-worker")
