"""The CSV table that `scan` and `batch` print."""

from collections.abc import Sequence
from typing import Final

import click

from freecell.cli.csv_rows import csv_row
from freecell.cli.options import Options, combined
from freecell.game.position import Position
from freecell.search.limits import Effort, Limit

_RATED_COLUMNS: Final = ("cells_needed", "difficulty", "score", "par")

column_options: Final = combined(
    click.option("--rate", is_flag=True, help="Also rate each deal that can be won."),
    click.option(
        "--solution",
        is_flag=True,
        help="Add each win in standard notation. With --rate it has par moves.",
    ),
)


def header(first_column: str, options: Options) -> str:
    return csv_row([first_column, *_fields(options), *["solution"] * options["solution"]])


def solve_rows(deals: Sequence[tuple[object, Position]], options: Options) -> str:
    """Solve each (name, position) in this process, and return their rows."""
    # A plain `scan` does not need these, and starts sooner without them.
    from freecell.coach.batches import solve_chunk
    from freecell.notation.standard import write_moves

    found = solve_chunk(
        [position for _, position in deals],
        effort=Effort(options["effort"]),
        limit=Limit(seconds=options["time_limit"]),
        rate=options["rate"],
        solution=options["solution"],
    )
    rows = []
    for (name, position), row in zip(deals, found, strict=True):
        values = [name, *(getattr(row, field) for field in _fields(options))]
        if options["solution"]:
            values.append(write_moves(position.turns(row.line or ())))
        rows.append(csv_row(values))
    return "".join(rows)


def _fields(options: Options) -> list[str]:
    return ["verdict", "length", *(_RATED_COLUMNS if options["rate"] else ())]
