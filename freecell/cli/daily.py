"""The `daily` command, which writes a calendar of daily deals."""

import os
import secrets
from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import Any, Final

import click

from freecell.cli import options as shared
from freecell.cli.csv_rows import as_text, csv_row
from freecell.cli.deal_entries import entry_error, read_deal
from freecell.cli.deal_files import read_deals
from freecell.cli.output import ExitCode, print_json
from freecell.cli.progress import progress
from freecell.coach import Difficulty
from freecell.coach.daily import Calendar
from freecell.coach.own_deals import DailyDeal, OwnCalendar, OwnDeal
from freecell.game.deals import LAST_DEAL, LAST_DRAWN_DEAL
from freecell.game.errors import FreeCellError
from freecell.game.rules import Rules
from freecell.wire import Answer
from freecell.wire.deals import day_json
from freecell.wire.tracks import MAIN_TRACK, Track, read_tracks
from freecell.words.language import say
from freecell.words.messages import N_, Message

_CSV_FIELDS: Final[tuple[str, ...]] = ("date", "deal", "difficulty", "cells_needed", "par")


@click.command()
@click.option(
    "--from",
    "start",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The first day.  [default: today in UTC]",
)
@click.option(
    "--days",
    type=click.IntRange(min=1),
    default=30,
    show_default=True,
    metavar="N",
    help="How many days to write.",
)
@click.option(
    "--seed",
    envvar="FREECELL_DAILY_SEED",
    show_envvar=True,
    help="The secret that chooses the deals. Without one, a new one is made and shown.",
)
@click.option(
    "--pattern",
    metavar="LIST",
    help="Seven difficulties (easy, medium, hard or expert), Monday first, separated by commas.",
)
@click.option(
    "--track",
    default=MAIN_TRACK,
    metavar="NAME",
    help="Write this track of FREECELL_DAILY_TRACKS, with its rules and pattern.",
)
@click.option(
    "--max-deal",
    type=click.IntRange(1, LAST_DEAL),
    metavar="N",
    envvar="FREECELL_DAILY_MAX_DEAL",
    show_envvar=True,
    help=f"The highest deal number to give.  [default: {LAST_DRAWN_DEAL}; none with --deals]",
)
@click.option(
    "--deals", metavar="FILE", help="Choose from your own deals, in any file format of batch."
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["json", "csv"]),
    default="json",
    show_default=True,
    help="The output's format.",
)
@shared.rules_and_language
@shared.as_json
def daily(start: datetime | None, days: int, form: str, **options: Any) -> ExitCode:
    """Write a calendar of solved and rated daily deals.

    The same seed, rules and pattern give the same calendar.
    """
    first = (start or datetime.now(UTC)).date()
    if days - 1 > (date.max - first).days:
        raise click.UsageError("The calendar cannot run past the year 9999.")
    if options["as_json"] and form != "json":
        raise click.UsageError("Choose one of --json and --format csv.")
    seed = secrets.token_hex(16) if options["seed"] is None else options["seed"]
    track = _track(options)
    pattern = options["pattern"].replace(",", " ").split() if options["pattern"] else track.pattern
    # Built even with --deals, because it validates the seed and the pattern.
    max_deal = options["max_deal"] or LAST_DRAWN_DEAL
    numbered = Calendar(seed and track.seed(seed), track.rules, pattern, max_deal=max_deal)
    made: Iterator[tuple[date, DailyDeal]] = (
        (day, DailyDeal.of(rated)) for day, rated in numbered.days(first, days)
    )
    code, fields = ExitCode.OK, _CSV_FIELDS
    if options["deals"] is not None:
        deals, code = _read_own_deals(options)
        calendar = OwnCalendar(deals, track.seed(seed), list(map(Difficulty, pattern or ())))
        made = calendar.days(first, days)
        fields += ("score", "label")
    if options["seed"] is None:
        note = Message(N_("To get this calendar again, add --seed {seed}"), {"seed": seed})
        click.echo(say(note, options["lang"]), err=True)

    entries: list[Answer] = []
    with progress(days) as advance:
        for day, daily_deal in made:
            entries.append(day_json(day, daily_deal, track.name))
            advance(1)
    if form == "json":
        print_json({"days": entries})
    else:
        shown = ({**entry, "label": as_text(entry["label"])} for entry in entries)
        rows = [fields, *([entry[name] for name in fields] for entry in shown)]
        click.echo("".join(map(csv_row, rows)).encode(), nl=False)
    return code


def _track(options: shared.Options) -> Track:
    """The track that --track names. The flags override its rules."""
    name, flags = options["track"], shared.chosen_rules(options)
    if name == MAIN_TRACK:
        return Track(name, Rules(**flags))
    try:
        tracks = read_tracks(os.environ.get("FREECELL_DAILY_TRACKS") or "{}", Rules(**flags))
    except ValueError as error:
        raise click.UsageError(f"FREECELL_DAILY_TRACKS: {error}") from None
    if name not in tracks:
        raise click.BadParameter("FREECELL_DAILY_TRACKS has no such track", param_hint="--track")
    return tracks[name]._replace(rules=tracks[name].rules.replace(**flags))


def _read_own_deals(options: shared.Options) -> tuple[list[OwnDeal], ExitCode]:
    """Read the --deals file. Invalid entries are reported and skipped, and set the exit code."""
    deals, code = [], ExitCode.OK
    entries, _ = read_deals(options["deals"])
    for entry in entries:
        try:
            deals.append(read_deal(entry, shared.chosen_rules(options)))
        except FreeCellError as error:
            click.echo(entry_error(entry, error, options["lang"]), err=True)
            code = ExitCode.BAD_INPUT
    highest = options["max_deal"] or LAST_DEAL
    return [own for own in deals if not isinstance(own.start, int) or own.start <= highest], code
