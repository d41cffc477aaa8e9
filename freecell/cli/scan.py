"""The `scan` command, which solves a range of deals."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

import click

from freecell.cli import options as shared
from freecell.cli.options import Options
from freecell.cli.progress import progress
from freecell.cli.result_rows import column_options, header, solve_rows
from freecell.game.deals import check_deal_number, deal
from freecell.game.rules import Rules
from freecell.search.cores import usable_cores
from freecell.search.limits import Effort, Limit
from freecell.search.pool import in_order
from freecell.search.scan import scan as scan_deals


@click.command()
@click.argument("first", type=int)
@click.argument("last", type=int)
@column_options
@shared.rules_and_language
@shared.effort(Effort.FAST)
@shared.time_limit
@shared.jobs
@click.option("--no-replay", is_flag=True, help="Skip checking the wins, to time the search.")
def scan(first: int, last: int, **options: Any) -> None:
    """Solve deals FIRST to LAST, and print CSV.

    The rows are deal,verdict,length, in order. The time limit is for each deal.

    \b
    Example, a table of deals for a game with no network:
      freecell scan 1 1000 --rate --solution > deals.csv
    """
    if last < first:
        raise click.UsageError("LAST must not be below FIRST.")
    check_deal_number(first)
    check_deal_number(last)
    deals, rules = range(first, last + 1), Rules(**shared.chosen_rules(options))
    find_rows = _full_rows if options["rate"] or options["solution"] else _verdict_rows
    sys.stdout.write(header("deal", options))
    sys.stdout.flush()
    with progress(len(deals)) as advance:
        for rows in find_rows(deals, rules, options):
            sys.stdout.write(rows)
            sys.stdout.flush()
            advance(rows.count("\n"))


def _verdict_rows(deals: range, rules: Rules, options: Options) -> Iterator[str]:
    """The quick way, in which the kernel deals the cards and no position reaches Python."""
    for rows in scan_deals(
        deals[0],
        deals[-1],
        rules,
        effort=options["effort"],
        limit=Limit(seconds=options["time_limit"]),
        jobs=options["jobs"],
        replay=not options["no_replay"],
    ):
        yield "".join(
            [f"{number},{verdict!s},{length or ''}\n" for number, verdict, length in rows]
        )


def _full_rows(deals: range, rules: Rules, options: Options) -> Iterator[str]:
    from freecell.coach.batches import in_chunks

    chunks = in_chunks(deals, Effort(options["effort"]), rate=options["rate"])
    work = partial(_solve_numbers, rules=rules, options=options)
    return (rows for _, rows in in_order(work, chunks, options["jobs"] or usable_cores()))


def _solve_numbers(numbers: list[int], rules: Rules, options: Options) -> str:
    return solve_rows([(number, deal(number, rules)) for number in numbers], options)
