"""The options that commands share."""

import math
import os
from collections.abc import Callable
from typing import Any, Final, TypeAlias, TypeVar

import click

from freecell.language import LANGUAGES
from freecell.rules import MAX_CELLS, Autoplay, Game
from freecell.search import Effort, Limit

Options: TypeAlias = dict[str, Any]
_Command = TypeVar("_Command", bound=Callable[..., object])


def together(*decorators: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    def decorate(command: _Command) -> _Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def chosen_rules(options: Options) -> Options:
    """The `rules` fields that were set by a flag."""
    names = ("game", "cells", "take_back", "autoplay")
    return {name: options[name] for name in names if options[name] is not None}


def _locale_language() -> str:
    locale = next(filter(None, map(os.environ.get, ["LC_ALL", "LC_MESSAGES", "LANG"])), "")
    return locale[:2] if locale[:2] in LANGUAGES else "en"


def _remember(ctx: click.Context, option: click.Parameter, value: object) -> object:
    """An error is worded after its command has ended."""
    ctx.meta[str(option.name)] = value
    return value


def _limit(_ctx: click.Context, _option: click.Parameter, seconds: float) -> Limit:
    if not (math.isfinite(seconds) and seconds > 0):
        raise click.BadParameter("must be a number of seconds above 0")
    return Limit(seconds=seconds)


rules_and_language: Final = together(
    click.option(
        "--game", type=click.Choice([game.value for game in Game]), help="[default: freecell]"
    ),
    click.option(
        "--cells",
        type=click.IntRange(0, MAX_CELLS),
        metavar="N",
        help="Free cells; 4 unless told, 8 in Eight Off.",
    ),
    click.option(
        "--take-back/--no-take-back",
        default=None,
        help="Let a card return from a foundation to a column.",
    ),
    click.option(
        "--autoplay",
        type=click.Choice([mode.value for mode in Autoplay]),
        help="Whether harmless cards go home by themselves.  [default: safe]",
    ),
    click.option(
        "--lang",
        type=click.Choice(LANGUAGES),
        default=_locale_language,
        callback=_remember,
        help="The language of answers and errors.  [default: the locale's]",
    ),
)

as_json: Final = click.option(
    "--json", "as_json", is_flag=True, callback=_remember, help="Print the HTTP API's answer."
)

time_limit: Final = click.option(
    "--time-limit",
    "limit",
    type=float,
    default=Limit().seconds,
    show_default=True,
    metavar="SECONDS",
    callback=_limit,
    help="How long a game may be searched.",
)


def effort(default: Effort) -> Callable[[_Command], _Command]:
    return click.option(
        "--effort",
        type=click.Choice([level.value for level in Effort]),
        default=default.value,
        show_default=True,
        help="The first win, a short one, or the shortest found within the time limit.",
    )
