"""Lists every game and rule option with a title for players, to build a settings screen from."""

from typing import Annotated, Final, TypeAlias, TypedDict, get_args

from freecell.game.rules import MAX_CELLS, OPTIONS, Autoplay, Game, Rules, Runs
from freecell.words.messages import N_, Message

_GAMES: Final = {
    Game.FREECELL: N_("FreeCell"),
    Game.BAKERS_GAME: N_("Baker’s Game"),
    Game.EIGHT_OFF: N_("Eight Off"),
    Game.FORECELL: N_("ForeCell"),
}
_TITLES: Final[dict[str, tuple[str, dict[object, str]]]] = {
    "cells": (N_("Free cells"), dict.fromkeys(range(MAX_CELLS + 1), N_("{count:# cell|# cells}"))),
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


def choices_json() -> ChoicesJson:
    return {
        "games": [
            {
                "game": game,
                "title": Message(_GAMES[game], {}),
                "options": [_option(name, game) for name in OPTIONS if name != "game"],
            }
            for game in Game
        ]
    }


def values_of(name: str, game: Game) -> list[Value]:
    """Every value that the option `name` can have in `game`."""
    kind = get_args(OPTIONS[name])[0]
    if kind is int:
        return [*range(game.fewest_cells, MAX_CELLS + 1)]
    return [False, True] if kind is bool else [*kind]


def _option(name: str, game: Game) -> OptionJson:
    return {
        "name": name,
        "title": Message(_TITLES[name][0], {}),
        "usual": getattr(Rules(game), name),
        "choices": [{"value": it, "title": _title(name, it)} for it in values_of(name, game)],
    }


def _title(name: str, value: Value) -> Message:
    return Message(_TITLES[name][1][value], {"count": value})
