"""The options that commands share."""

import math
import os
from collections.abc import Callable
from typing import Any, Final, TypeAlias, TypeVar, get_args

import click

from freecell.game.rules import CLASSIC, OPTIONS, depends_on_game
from freecell.search.limits import Effort, Limit
from freecell.words.catalogues import best_language, languages

Options: TypeAlias = dict[str, Any]
_Command = TypeVar("_Command", bound=Callable[..., object])


def combined(*decorators: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    """Combine several click decorators into one."""

    def decorate(command: _Command) -> _Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def chosen_rules(options: Options) -> Options:
    """The `rules` fields that were set by a flag."""
    return {name: options[name] for name in OPTIONS if options[name] is not None}


class _LanguageChoice(click.Choice[str]):
    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(best_language(value) or value, param, ctx)


def _locale_language() -> str:
    locale = next(filter(None, map(os.environ.get, ["LC_ALL", "LC_MESSAGES", "LANG"])), "")
    return best_language(locale) or "en"


def _remember(ctx: click.Context, option: click.Parameter, value: object) -> object:
    """Save an option in `ctx.meta`, so that the error handler can use it after the command."""
    ctx.meta[str(option.name)] = value
    return value


def _seconds(_ctx: click.Context, _option: click.Parameter, seconds: float) -> float:
    if not (math.isfinite(seconds) and seconds > 0):
        raise click.BadParameter("must be a number of seconds above 0")
    return seconds


def _rule_flag(name: str) -> Callable[[_Command], _Command]:
    """The flag for one option of `Rules`, derived from the option's annotation."""
    kind, about, *bounds = get_args(OPTIONS[name])
    flag = name.replace("_", "-")
    if kind is bool:
        return click.option(f"--{flag}/--no-{flag}", default=None, help=f"{about}.")
    if kind is int:
        numbers = click.IntRange(bounds[0][0], bounds[0][-1])
        return click.option(f"--{flag}", type=numbers, metavar="N", help=f"{about}.")
    choices = click.Choice([choice.value for choice in kind])
    default = "" if depends_on_game(name) else f"  [default: {getattr(CLASSIC, name)}]"
    return click.option(f"--{flag}", type=choices, help=f"{about}.{default}")


rules_and_language: Final = combined(
    *map(_rule_flag, OPTIONS),
    click.option(
        "--lang",
        type=_LanguageChoice(languages()),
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
    type=float,
    default=Limit().seconds,
    show_default=True,
    metavar="SECONDS",
    callback=_seconds,
    help="How long a game may be searched.",
)


jobs: Final = click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="How many processes to use.  [default: one per core]",
)


def effort(default: Effort) -> Callable[[_Command], _Command]:
    return click.option(
        "--effort",
        type=click.Choice([level.value for level in Effort]),
        default=default.value,
        show_default=True,
        help="The first win, a short one, or the shortest found within the time limit.",
    )
