"""What all commands share in their output: exit codes, JSON, warnings and errors."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any, Final

import click

from freecell.game.errors import FreeCellError
from freecell.words.language import say
from freecell.words.messages import N_, Message


class ExitCode(IntEnum):
    OK = 0
    NO = 1  # Unsolvable, or an illegal move.
    BAD_INPUT = 2  # The code that click uses for an invalid option.
    UNKNOWN = 3
    SYSTEM_FAILED = 4
    INTERRUPTED = 130  # The code that a shell reports for SIGINT.
    PIPE_CLOSED = 141  # The code that a shell reports for SIGPIPE.


# The messages of these errors name a field of the HTTP request, so the matching flag is added.
_OPTION_FOR: Final = {
    "rows_or_columns": "--layout rows|columns",
    "too_many_cells": "--cells",
    "take_back_not_allowed": "--take-back",
    "already_home": "--auto-moves listed",
}


def print_json(answer: Mapping[str, object], lang: str = "en") -> None:
    from freecell.wire.encoding import encode

    click.echo(encode(answer, lang), nl=False)


def print_warnings(answer: Mapping[str, Any], lang: str) -> None:
    for warning in answer["warnings"]:
        print_warning(warning["detail"], lang)


def print_warning(cause: Message, lang: str) -> None:
    sentence = Message(N_("Warning: {cause}"), {"cause": cause})
    click.echo(f"freecell: {say(sentence, lang)}", err=True)


def option_tip(code: str) -> Message | None:
    """A sentence that names the flag which fixes the error `code`, if there is such a flag."""
    option = _OPTION_FOR.get(code)
    return (
        Message(N_("On the command line, that is {option}"), {"option": option}) if option else None
    )


def report(error: FreeCellError, ctx: click.Context) -> None:
    """Print an error on standard error. With `--json`, also print its JSON on standard output."""
    from freecell.wire.jobs import error_json

    lang = ctx.meta.get("lang", "en")
    click.echo(f"freecell: {error.detail(lang)}", err=True)
    if tip := option_tip(error.code):
        click.echo(say(tip, lang), err=True)
    if ctx.meta.get("as_json"):
        print_json(error_json(error, lang), lang)
