"""The `batch` command, which solves the deals in a file."""

import sys
from functools import partial
from typing import Any

import click

from freecell.cli import options as shared
from freecell.cli.csv_rows import as_text
from freecell.cli.deal_entries import Entry, entry_error, read_deal
from freecell.cli.deal_files import read_deals
from freecell.cli.options import Options
from freecell.cli.output import ExitCode
from freecell.cli.progress import progress
from freecell.cli.result_rows import column_options, header, solve_rows
from freecell.coach.batches import in_chunks
from freecell.game.errors import FreeCellError
from freecell.search.cores import usable_cores
from freecell.search.limits import Effort
from freecell.search.pool import in_order


@click.command()
@click.argument("file")
@column_options
@shared.rules_and_language
@shared.effort(Effort.FAST)
@shared.time_limit
@shared.jobs
def batch(file: str, **options: Any) -> ExitCode:
    """Solve each deal in FILE, or - for standard input, and print CSV.

    FILE is a list of deal numbers, CSV with a column named deal, or JSON: an array, or an object on
    each line, with an id, a position or a deal, and any rules. The rows printed are
    id,verdict,length, in order. An invalid entry is reported on standard error and skipped.

    \b
    Example:
      echo '{"id": "first", "deal": 617}' | freecell batch - --rate
    """
    code, output = ExitCode.OK, sys.stdout.buffer
    entries, total = read_deals(file)
    with progress(total) as advance:
        output.write(header("id", options).encode())
        chunks = in_chunks(entries, Effort(options["effort"]), rate=options["rate"])
        work = partial(_answer, options=options)
        for chunk, (rows, errors) in in_order(work, chunks, options["jobs"] or usable_cores()):
            output.write(rows.encode())
            output.flush()
            for text in errors:
                click.echo(text, file=sys.stderr)
                code = ExitCode.BAD_INPUT
            advance(len(chunk))
    return code


def _answer(entries: list[Entry], options: Options) -> tuple[str, list[str]]:
    """Parse and solve a chunk of entries, and return its CSV rows and its error messages.

    Parsing a board costs about as much as solving it, so the pool's processes do both.
    """
    deals, errors, flags = [], [], shared.chosen_rules(options)
    for entry in entries:
        try:
            deals.append(read_deal(entry, flags))
        except FreeCellError as error:
            errors.append(entry_error(entry, error, options["lang"]))
    return solve_rows([(as_text(own.label), own.position) for own in deals], options), errors
