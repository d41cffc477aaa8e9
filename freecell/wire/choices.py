"""Lists every game and rule option with a title for players, to build a settings screen from."""

from typing import Annotated, Final, TypeAlias, TypedDict

from freecell.game.options import Autoplay, Build, EmptyColumns, Game, Runs
from freecell.game.rules import DEFAULTS, OPTIONS, choices_of
from freecell.words.messages import N_, Message

_GAMES: Final = {
    Game.FREECELL: N_("FreeCell"),
    Game.BAKERS_GAME: N_("Baker’s Game"),
    Game.EIGHT_OFF: N_("Eight Off"),
    Game.FORECELL: N_("ForeCell"),
    Game.SEAHAVEN_TOWERS: N_("Seahaven Towers"),
}
_COMMON_OPTIONS: Final = ("cells", "take_back", "autoplay", "runs")
_TITLES: Final[dict[str, tuple[str, dict[object, str]]]] = {
    "cells": (N_("Free cells"), dict.fromkeys(choices_of("cells"), N_("{count:# cell|# cells}"))),
    "take_back": (
        N_("Cards on a foundation"),
        {False: N_("Cards stay home"), True: N_("Cards may come back")},
    ),
    "autoplay": (
        N_("Cards that go home by themselves"),
        {
            Autoplay.OFF: N_("No autoplay"),
            Autoplay.ACES: N_("Autoplay of aces"),
            Autoplay.ACES_AND_TWOS: N_("Autoplay of aces and twos"),
            Autoplay.SAFE: N_("Autoplay of safe cards"),
            Autoplay.TWO_AHEAD: N_("Autoplay up to two ranks ahead"),
            Autoplay.SAFE_OR_TWO_AHEAD: N_("Autoplay if safe or up to two ahead"),
            Autoplay.ALL: N_("Autoplay of every card"),
        },
    ),
    "runs": (
        N_("How many cards move at once"),
        {
            Runs.STANDARD: N_("Each empty column doubles a run"),
            Runs.LINEAR: N_("Each empty column adds one more run"),
            Runs.ADDITIVE: N_("Each empty column adds one card"),
            Runs.CELLS: N_("Only free cells lengthen a run"),
            Runs.SINGLE: N_("One card at a time"),
            Runs.UNLIMITED: N_("Runs of any length"),
        },
    ),
    "columns": (
        N_("Columns"),
        dict.fromkeys(choices_of("columns"), N_("{count:# column|# columns}")),
    ),
    "build": (
        N_("How columns are built"),
        {Build.ALTERNATE: N_("Build in alternating colours"), Build.SUIT: N_("Build by suit")},
    ),
    "empty_columns": (
        N_("Empty columns"),
        {
            EmptyColumns.ANY: N_("Any card fills an empty column"),
            EmptyColumns.KINGS: N_("Only a king fills an empty column"),
        },
    ),
    "dealt_to_cells": (
        N_("Cards dealt to cells"),
        dict.fromkeys(choices_of("dealt_to_cells"), N_("{count:# card|# cards} dealt to cells"))
        | {0: N_("No cards dealt to cells")},
    ),
    "autoplay_at_start": (
        N_("When autoplay starts"),
        {False: N_("Autoplay waits for the first move"), True: N_("Autoplay starts at once")},
    ),
}

Value: TypeAlias = str | int | bool


class ChoiceJson(TypedDict):
    value: Value
    title: Annotated[Message, "It can be shown without its option's title"]


class OptionJson(TypedDict):
    name: Annotated[str, "Its field in `rules`"]
    title: Message
    usual: Annotated[Value, "The default in this game"]
    choices: list[ChoiceJson]


class GameOptionsJson(TypedDict):
    game: Game
    title: Message
    options: list[OptionJson]


class ChoicesJson(TypedDict):
    games: Annotated[list[GameOptionsJson], "The first is the default"]


def choices_json(*, everything: bool = False) -> ChoicesJson:
    """Every game with its common options. `everything` adds the rarer ones."""
    names = [name for name in (OPTIONS if everything else _COMMON_OPTIONS) if name != "game"]
    return {
        "games": [
            {
                "game": game,
                "title": Message(_GAMES[game], {}),
                "options": [_option(name, game) for name in names],
            }
            for game in Game
        ]
    }


def values_of(name: str, game: Game) -> list[Value]:
    """Every value that the option `name` can have in `game`, if the others keep their defaults."""
    return [value for value in choices_of(name) if name != "cells" or value >= game.fewest_cells]


def _option(name: str, game: Game) -> OptionJson:
    return {
        "name": name,
        "title": Message(_TITLES[name][0], {}),
        "usual": DEFAULTS[game][name],
        "choices": [
            {"value": value, "title": _title(name, value)} for value in values_of(name, game)
        ],
    }


def _title(name: str, value: Value) -> Message:
    return Message(_TITLES[name][1][value], {"count": value})
