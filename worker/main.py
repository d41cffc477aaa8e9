"""The `freecell-worker` command."""

import socket
import sys
from collections.abc import Sequence
from contextlib import closing

import click

from worker import bootstrap
from worker.brokers.celery import celery_queue
from worker.celery_worker.app import create_celery_app
from worker.features.health import Health
from worker.jobs.policy import POOLS, Queue
from worker.process.settings import Settings
from worker.process.startup import exit_on_plain_errors, start_up
from worker.process.supervisor import supervise


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--queue", type=click.Choice(list(POOLS)), help="Serve one queue.  [default: both]")
@click.option(
    "--concurrency",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Searches at once, for each queue.  [default: by the number of cores]",
)
@click.option("--beat", is_flag=True, help="Also keep the daily deals and the stock filled.")
@click.option("--check", is_flag=True, help="Only exit with 0 if a worker on this host is alive.")
@click.version_option(package_name="freecell-service")
@exit_on_plain_errors()
def main(queue: str | None, concurrency: int | None, beat: bool, check: bool) -> None:
    """Run the searches that freecell-server queues in the Redis at FREECELL_REDIS_URL."""
    settings = start_up(concurrency=concurrency)
    app = create_celery_app(settings)
    if check:
        _check_alive(settings, POOLS[queue] if queue else list(Queue))
    elif queue:
        worker = app.Worker(queues=list(map(celery_queue, POOLS[queue])), beat=beat)
        worker.start()
        sys.exit(worker.exitcode)
    else:
        bootstrap.check_store(settings)
        sys.exit(_run_both(concurrency, beat))


def _run_both(concurrency: int | None, beat: bool) -> int:
    """Run two Celery workers, because only the batch one should have a low CPU priority."""
    command = [sys.executable, "-P", "-m", "worker.main"]
    if concurrency:
        command.append(f"--concurrency={concurrency}")
    batch = ["--queue=batch", "--beat"] if beat else ["--queue=batch"]
    return supervise([[*command, "--queue=interactive"], [*command, *batch]])


def _check_alive(settings: Settings, queues: Sequence[Queue]) -> None:
    with closing(bootstrap.open_store(settings, upgrade=False)) as store:
        health = Health(store, settings.lease_seconds)
        names = [name for queue in queues for name in health.live_workers(queue)]
    if not any(name.startswith(f"{socket.gethostname()}:") for name in names):
        raise click.ClickException("No worker on this host has a fresh heartbeat and takes jobs")


if __name__ == "__main__":
    main(prog_name="freecell-worker")
