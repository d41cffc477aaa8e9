"""The `scan` command, which solves a range of deals."""

import sys
from typing import Any

import click

from freecell.cli import options as shared
from freecell.cli.progress import progress
from freecell.game.rules import Rules
from freecell.search.limits import Effort, Limit
from freecell.search.scan import scan as scan_deals


@click.command()
@click.argument("first", type=int)
@click.argument("last", type=int)
@shared.rules_and_language
@shared.effort(Effort.FAST)
@shared.time_limit
@shared.jobs
@click.option("--no-replay", is_flag=True, help="Skip checking the wins, to time the search.")
def scan(first: int, last: int, **options: Any) -> None:
    """Solve deals FIRST to LAST, and print CSV.

    The rows are deal,verdict,length, in order. The time limit is for each deal.
    """
    if last < first:
        raise click.UsageError("LAST must not be below FIRST.")
    batches = scan_deals(
        first,
        last,
        Rules(**shared.chosen_rules(options)),
        effort=options["effort"],
        limit=Limit(seconds=options["time_limit"]),
        jobs=options["jobs"],
        replay=not options["no_replay"],
    )
    click.echo("deal,verdict,length")
    with progress(last - first + 1) as advance:
        for rows in batches:
            lines = [f"{deal},{verdict!s},{length or ''}\n" for deal, verdict, length in rows]
            sys.stdout.write("".join(lines))
            sys.stdout.flush()
            advance(len(rows))
