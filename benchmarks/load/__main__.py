"""Runs the chosen parts, and prints each as a table."""

from typing import Final

import click

from benchmarks.load import (
    costs,
    fairness,
    faults,
    hosted_redis,
    latency,
    memory,
    overload,
    shares,
    stored,
)
from benchmarks.load.report import Part, Plan, table_lines
from benchmarks.load.servers import BACK_ENDS

PARTS: Final[dict[str, Part]] = {
    "stored": stored.measure,
    "new": latency.beside_a_job_that_does_nothing,
    "batch": latency.beside_a_full_batch_queue,
    "hard": fairness.beside_hard_work,
    "duplicates": fairness.identical_questions,
    "expensive": fairness.expensive_look_ups,
    "address": shares.beside_one_address,
    "nginx": shares.behind_nginx,
    "refusals": shares.refusals,
    "scheduler": shares.scheduler_round,
    "small": hosted_redis.small_redis,
    "connections": hosted_redis.connections,
    "failover": hosted_redis.failover,
    "overload": overload.measure,
    "routes": overload.other_routes,
    "costs": costs.measure,
    "faults": faults.measure,
    "cap": memory.at_the_cap,
    "memory": memory.over_many_jobs,
}


@click.command(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--back-end", type=click.Choice(BACK_ENDS), help="Only this one.  [default: both]")
@click.option("--seconds", default=2, type=click.IntRange(1), help="Of one round.")
@click.option(
    "--rounds", default=5, type=click.IntRange(1), help="For each thing that is compared."
)
@click.option("--jobs", default=50_000, type=click.IntRange(100), help="Of the part `memory`.")
def main(
    parts: tuple[str, ...], back_end: str | None, seconds: int, rounds: int, jobs: int
) -> None:
    """Measure the given parts, or all, on real processes on loopback. Linux only."""
    plan = Plan(seconds, rounds, jobs)
    for name in parts or PARTS:
        click.echo(f"\n## {name}\n")
        back_ends = [back_end] if back_end else BACK_ENDS
        rows = ((chosen, row) for chosen in back_ends for row in PARTS[name](chosen, plan))
        for line in table_lines(rows):
            click.echo(line)


if __name__ == "__main__":
    main()
