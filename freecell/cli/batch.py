"""The command that solves a file of a game's own deals."""

import sys
from functools import partial
from typing import Any, Final

import click

from freecell.cli import options as shared
from freecell.cli.deal_files import FileLine, complaint, open_deals, read_deal
from freecell.cli.endings import ExitCode
from freecell.cli.options import Options
from freecell.cli.progress import progress
from freecell.cli.tables import as_text, csv_row
from freecell.coach.batches import in_parts, solve_part
from freecell.game.errors import FreeCellError
from freecell.search.cores import usable_cores
from freecell.search.limits import Effort, Limit
from freecell.search.pool import in_order

_COLUMNS: Final = ("verdict", "length")
_RATED_COLUMNS: Final = (*_COLUMNS, "cells_needed", "difficulty", "score")


@click.command()
@click.argument("file")
@click.option("--rate", is_flag=True, help="Also rate each deal that can be won.")
@shared.rules_and_language
@shared.effort(Effort.FAST)
@shared.time_limit
@shared.jobs
def batch(file: str, **options: Any) -> ExitCode:
    """Solve each deal in FILE, or - for standard input, and print CSV.

    Each line of FILE is a JSON object with an id, a position or a deal, and any rules. The rows
    are id,verdict,length, in order. A bad line is named on standard error, and the rest go on.

    \b
    Example:
      echo '{"id": "first", "deal": 617}' | freecell batch - --rate
    """
    code, output = ExitCode.OK, sys.stdout.buffer
    with open_deals(file) as (lines, total), progress(total) as advance:
        output.write(csv_row(["id", *(_RATED_COLUMNS if options["rate"] else _COLUMNS)]).encode())
        parts = in_parts(lines, Effort(options["effort"]), rate=options["rate"])
        work = partial(_answer, options=options)
        for part, (rows, complaints) in in_order(work, parts, options["jobs"] or usable_cores()):
            output.write(rows.encode())
            output.flush()
            for text in complaints:
                click.echo(text, file=sys.stderr)
                code = ExitCode.BAD_INPUT
            advance(len(part))
    return code


def _answer(lines: list[FileLine], options: Options) -> tuple[str, list[str]]:
    """Reading a board costs about as much as solving it, so the pool's processes do both."""
    deals, complaints, flags = [], [], shared.chosen_rules(options)
    for line in lines:
        try:
            deals.append(read_deal(line, flags))
        except FreeCellError as error:
            complaints.append(complaint(line, error, options["lang"]))
    found = solve_part(
        [own.position for own in deals],
        effort=Effort(options["effort"]),
        limit=Limit(seconds=options["time_limit"]),
        rate=options["rate"],
    )
    columns = _RATED_COLUMNS if options["rate"] else _COLUMNS
    rows = (
        csv_row([as_text(own.label), *(getattr(row, name) for name in columns)])
        for own, row in zip(deals, found, strict=True)
    )
    return "".join(rows), complaints
