"""The rules of a game: a preset, with any of its options changed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from types import MappingProxyType
from typing import Annotated, Any, Final, Self, get_args

from freecell.game.cards import KING, Card
from freecell.game.errors import InvalidGameError
from freecell.game.fields import whole_number_template
from freecell.game.options import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_DEALT_TO_CELLS,
    MIN_COLUMNS,
    PRESETS,
    Autoplay,
    Build,
    EmptyColumns,
    Game,
    Runs,
)
from freecell.words.messages import N_

_RUN_LIMITS: Final[dict[Runs, Callable[[int, int], int]]] = {
    Runs.STANDARD: lambda cells, columns: (cells + 1) << columns,
    Runs.LINEAR: lambda cells, columns: (cells + 1) * (columns + 1),
    Runs.ADDITIVE: lambda cells, columns: cells + columns + 1,
    Runs.CELLS: lambda cells, _: cells + 1,
    Runs.SINGLE: lambda *_: 1,
    Runs.UNLIMITED: lambda *_: KING,
}
_AUTOPLAY_UP_TO_RANK: Final = {
    Autoplay.OFF: 0,
    Autoplay.ACES: 1,
    Autoplay.ACES_AND_TWOS: 2,
    Autoplay.ALL: KING,
}


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Rules:
    """A game with its options. `Rules()` is classic FreeCell.

    Each `Annotated` field is an option. The JSON fields, the query parameters, the command's flags
    and the offline package's options are generated from these fields. An option that is left out
    takes its default, which for some depends on the game.
    """

    game: Annotated[Game, "The preset that gives the other options their defaults"]
    cells: Annotated[int, "Free cells; 4 by default, and 8 in Eight Off", range(MAX_CELLS + 1)]
    take_back: Annotated[bool, "A foundation's top card may return to a column"]
    autoplay: Annotated[Autoplay, "Which cards go home by themselves"]
    runs: Annotated[Runs, "What limits the cards in one move"]
    columns: Annotated[
        int, "Columns; 8 by default, and 10 in Seahaven Towers", range(MIN_COLUMNS, MAX_COLUMNS + 1)
    ]
    build: Annotated[Build, "What may lie on a card in a column; the default depends on the game"]
    empty_columns: Annotated[
        EmptyColumns, "What may fill an empty column; the default depends on the game"
    ]
    dealt_to_cells: Annotated[
        int,
        "How many of a deal's last cards start in cells; the default depends on the game",
        range(MAX_DEALT_TO_CELLS + 1),
    ]
    autoplay_at_start: Annotated[bool, "Autoplay runs before the first move, not only after moves"]
    builds_by_suit: bool = field(repr=False, compare=False)
    key: str = field(repr=False, compare=False)
    """A short string that identifies these rules. It is the same in every release."""

    def __init__(  # noqa: PLR0913
        self,
        game: Game | str = Game.FREECELL,
        *,
        cells: int | None = None,
        take_back: bool = False,
        autoplay: Autoplay | str = Autoplay.SAFE,
        runs: Runs | str = Runs.STANDARD,
        columns: int | None = None,
        build: Build | str | None = None,
        empty_columns: EmptyColumns | str | None = None,
        dealt_to_cells: int | None = None,
        autoplay_at_start: bool = True,
    ) -> None:
        given = {
            "game": game,
            "cells": cells,
            "take_back": take_back,
            "autoplay": autoplay,
            "runs": runs,
            "columns": columns,
            "build": build,
            "empty_columns": empty_columns,
            "dealt_to_cells": dealt_to_cells,
            "autoplay_at_start": autoplay_at_start,
        }
        preset = PRESETS[_read_option("game", game)]
        for name, value in given.items():
            chosen = getattr(preset, name, None) if value is None else value
            object.__setattr__(self, name, _read_option(name, chosen))
        _check_cells_hold_the_deal(self)
        object.__setattr__(self, "builds_by_suit", self.build is Build.SUIT)
        parts = (
            ("" if name in _ALWAYS_STORED else f"{name}=") + format(value)
            for name, value in (stable_options(self) | {"take_back": int(take_back)}).items()
        )
        object.__setattr__(self, "key", ":".join(parts))

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in stable_options(self).items())
        return f"Rules({options})"

    def replace(self, **changes: Any) -> Self:
        """A copy of these rules, with the options in `changes` replaced.

        With a new `game`, `cells` is kept. Each other option that had the old preset's value takes
        the new preset's.
        """
        return type(self)(**stable_options(self) | changes)

    def fits(self, card: Card, onto: Card | None) -> bool:
        """Whether `card` may go on `onto` in a column, where None is an empty column."""
        if onto is None:
            return card.rank == KING or self.empty_columns is EmptyColumns.ANY
        if card.rank + 1 != onto.rank:
            return False
        return card.suit is onto.suit if self.builds_by_suit else card.is_red != onto.is_red

    def run_limit(self, free_cells: int, spare_columns: int) -> int:
        """The most cards that can move at once.

        `spare_columns` counts the empty columns, except the one that the cards move to.
        """
        usable_columns = spare_columns if self.empty_columns is EmptyColumns.ANY else 0
        return _RUN_LIMITS[self.runs](free_cells, usable_columns)

    def is_harmless(self, card: Card, foundations: Sequence[int]) -> bool:
        """Whether no card could still need to lie on `card`, which is next to go home."""
        if card.rank <= 2 or self.builds_by_suit:
            return True
        clubs, diamonds, hearts, spades = foundations
        other_colour = min(clubs, spades) if card.is_red else min(diamonds, hearts)
        return other_colour >= card.rank - 1

    def is_automatic(self, card: Card, foundations: Sequence[int]) -> bool:
        """Whether autoplay takes `card`, which is next to go home."""
        if self.autoplay in _AUTOPLAY_UP_TO_RANK:
            return card.rank <= _AUTOPLAY_UP_TO_RANK[self.autoplay]
        if self.autoplay is not Autoplay.TWO_AHEAD and self.is_harmless(card, foundations):
            return True
        if self.autoplay is Autoplay.SAFE or self.builds_by_suit:
            return self.builds_by_suit
        clubs, diamonds, hearts, spades = foundations
        black, red = min(clubs, spades), min(diamonds, hearts)
        other_colour, own_colour = (black, red) if card.is_red else (red, black)
        return other_colour >= card.rank - 2 and own_colour >= card.rank - 3


OPTIONS: Final = {name: hint for name, hint in Rules.__annotations__.items() if get_args(hint)}
_ALWAYS_STORED: Final = ("game", "cells", "take_back", "autoplay")

DEFAULTS: Final[dict[Game, dict[str, Any]]] = {
    game: {
        name: getattr(preset, name, default)
        for name, default in (Rules.__init__.__kwdefaults__ or {}).items()
    }
    for game, preset in PRESETS.items()
}
"""For each game, the default of every other option."""


def choices_of(name: str) -> Sequence[Any]:
    """Every value that the option `name` can have."""
    kind, _, *numbers = get_args(OPTIONS[name])
    return (False, True) if kind is bool else numbers[0] if numbers else tuple(kind)


def depends_on_game(name: str) -> bool:
    """Whether the option's default differs from one game to another."""
    return len({defaults.get(name) for defaults in DEFAULTS.values()}) > 1


def all_options(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in OPTIONS}


def stable_options(rules: Rules) -> dict[str, Any]:
    """The options to write to a store: four always, and the others if not at the game's default.

    So adding an option does not change the keys of what is already stored.
    """
    defaults = DEFAULTS[rules.game]
    return {
        name: value
        for name, value in all_options(rules).items()
        if name in _ALWAYS_STORED or value != defaults[name]
    }


@lru_cache(maxsize=256)
def numbered_options(rules: Rules) -> Mapping[str, int]:
    """Every option but `game` as a number, for compiled code. An enum's value gives its index."""
    values = {name: getattr(rules, name) for name in OPTIONS if name != "game"}
    numbers = {
        name: choices_of(name).index(value) if isinstance(value, StrEnum) else int(value)
        for name, value in values.items()
    }
    return MappingProxyType(numbers)


def _read_option(name: str, value: object) -> Any:
    """Convert `value` to the type of the option `name`, or raise an error."""
    kind, choices = _KINDS[name], _CHOICES[name]
    if type(value) is kind and value in choices:
        return value
    if isinstance(choices, range):
        usual = N_("{field} must be a whole number from {minimum} to {maximum}")
        template = whole_number_template(value, choices, usual)
        raise _invalid(name, template, minimum=choices[0], maximum=choices[-1])
    names = ["true", "false"] if kind is bool else [choice.value for choice in choices]
    if value not in names:
        raise _invalid(name, N_("{field} must be {choices:or}"), choices=names)
    if kind is bool:
        raise _invalid(name, N_("{field} must be true or false, and not a text"), choices=names)
    return kind(value)


def _check_cells_hold_the_deal(rules: Rules) -> None:
    if rules.cells < rules.dealt_to_cells:
        template = N_(
            "rules.cells must be from {minimum} to {maximum} in this game,"
            " unless you lower rules.dealt_to_cells"
        )
        raise _invalid("cells", template, minimum=rules.dealt_to_cells, maximum=MAX_CELLS)


def _invalid(name: str, template: str, **params: object) -> InvalidGameError:
    return InvalidGameError("invalid_rules", template, field=f"rules.{name}", **params)


_KINDS: Final = {name: get_args(hint)[0] for name, hint in OPTIONS.items()}
_CHOICES: Final = {name: choices_of(name) for name in OPTIONS}

CLASSIC: Final = Rules()
