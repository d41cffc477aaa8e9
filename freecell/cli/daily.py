"""The command that writes a calendar of daily deals."""

import secrets
from datetime import UTC, date, datetime
from typing import Any, Final

import click

from freecell.cli import options as shared
from freecell.cli.endings import print_json
from freecell.cli.progress import progress
from freecell.coach.daily import Calendar
from freecell.game.rules import Rules
from freecell.wire.deals import rated_deal_json
from freecell.words.language import say
from freecell.words.messages import N_, Message

_CSV_FIELDS: Final = ("date", "deal", "difficulty", "cells_needed", "par")


@click.command()
@click.option(
    "--from",
    "start",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The first day; today in UTC unless told.",
)
@click.option("--days", type=click.IntRange(min=1), default=30, show_default=True, metavar="N")
@click.option(
    "--seed",
    envvar="FREECELL_DAILY_SEED",
    show_envvar=True,
    help="The secret that chooses the deals. Without one, a new one is made and shown.",
)
@click.option(
    "--pattern",
    metavar="LIST",
    help="Seven of easy, medium, hard and expert, Monday first, with commas between.",
)
@click.option(
    "--format", "form", type=click.Choice(["json", "csv"]), default="json", show_default=True
)
@shared.rules_and_language
@shared.as_json
def daily(start: datetime | None, days: int, form: str, **options: Any) -> None:
    """Write a calendar of solved and rated daily deals.

    The same seed, rules and pattern give the same calendar.
    """
    first = (start or datetime.now(UTC)).date()
    if days - 1 > (date.max - first).days:
        raise click.UsageError("The calendar cannot run past the year 9999.")
    if options["as_json"] and form != "json":
        raise click.UsageError("Choose one of --json and --format csv.")
    seed = secrets.token_hex(16) if options["seed"] is None else options["seed"]
    pattern = options["pattern"] and options["pattern"].replace(",", " ").split()
    calendar = Calendar(seed, Rules(**shared.chosen_rules(options)), pattern)
    if options["seed"] is None:
        note = Message(N_("To get this calendar again, add --seed {seed}"), {"seed": seed})
        click.echo(say(note, options["lang"]), err=True)

    entries = []
    with progress(days) as advance:
        for day, rated in calendar.days(first, days):
            entries.append({"date": day.isoformat(), **rated_deal_json(rated)})
            advance(1)
    if form == "json":
        print_json({"days": entries})
        return
    click.echo(",".join(_CSV_FIELDS))
    for entry in entries:
        click.echo(",".join(str(entry[name]) for name in _CSV_FIELDS))
