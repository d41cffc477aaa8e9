"""The games and their options."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, Final, NamedTuple, Self, get_args

from freecell.game.cards import KING, Card
from freecell.game.errors import InvalidGameError
from freecell.game.wrong_types import whole_number_template
from freecell.words.messages import N_

COLUMN_COUNT: Final = 8
MAX_CELLS: Final = 8


class Traits(NamedTuple):
    """The fixed rules that make one game differ from another."""

    usual_cells: int = 4
    by_suit: bool = False  # Columns build by suit, not in alternating colours.
    kings_only: bool = False  # Only a king fills an empty column.
    dealt_to_cells: int = 0  # How many of the deal's last cards start in cells.
    cell_spacing: int = 1  # 2 deals them to every second cell, if there are enough cells.


class Game(StrEnum):
    FREECELL = "freecell"
    BAKERS_GAME = "bakers_game"
    EIGHT_OFF = "eight_off"
    FORECELL = "forecell"

    @property
    def usual_cells(self) -> int:
        return TRAITS[self].usual_cells

    @property
    def fewest_cells(self) -> int:
        """The fewest cells that the game can have: enough for the cards dealt into cells."""
        return TRAITS[self].dealt_to_cells


TRAITS: Final = {
    Game.FREECELL: Traits(),
    Game.BAKERS_GAME: Traits(by_suit=True),
    Game.EIGHT_OFF: Traits(8, by_suit=True, kings_only=True, dealt_to_cells=4, cell_spacing=2),
    Game.FORECELL: Traits(kings_only=True, dealt_to_cells=4),
}


class Autoplay(StrEnum):
    """Which cards go to their foundation automatically, once they are next for it."""

    OFF = "off"
    ACES = "aces"
    ACES_AND_TWOS = "aces_and_twos"
    SAFE = "safe"  # Those that no other card could need; see `Rules.is_harmless`.
    # At most 2 ranks above the other colour's foundations, and 3 above their own colour's.
    TWO_AHEAD = "two_ahead"
    SAFE_OR_TWO_AHEAD = "safe_or_two_ahead"
    ALL = "all"  # Even where that loses the game.


class Runs(StrEnum):
    """How the free cells and the empty columns limit the number of cards in one move."""

    STANDARD = "standard"
    LINEAR = "linear"
    ADDITIVE = "additive"
    CELLS = "cells"
    SINGLE = "single"
    UNLIMITED = "unlimited"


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


@dataclass(frozen=True, slots=True, init=False)
class Rules:
    """A game with its options. `Rules()` is classic FreeCell.

    Each `Annotated` field is an option. The JSON fields, the query parameters and the command's
    flags are generated from these fields.
    """

    game: Annotated[Game, "Which game is played"]
    cells: Annotated[int, "Free cells; 4 by default, and 8 in Eight Off", range(MAX_CELLS + 1)]
    take_back: Annotated[bool, "A foundation's top card may return to a column"]
    autoplay: Annotated[Autoplay, "Which cards go home by themselves"]
    runs: Annotated[Runs, "What limits the cards in one move"]
    builds_by_suit: bool = field(repr=False, compare=False)
    key: str = field(repr=False, compare=False)
    """A short string that identifies these rules. It is the same in every release."""

    def __init__(
        self,
        game: Game | str = Game.FREECELL,
        *,
        cells: int | None = None,
        take_back: bool = False,
        autoplay: Autoplay | str = Autoplay.SAFE,
        runs: Runs | str = Runs.STANDARD,
    ) -> None:
        game = _choose(Game, "game", game)
        values = {
            "game": game,
            "cells": _check_cells(game, cells),
            "take_back": _choose(bool, "take_back", take_back),
            "autoplay": _choose(Autoplay, "autoplay", autoplay),
            "runs": _choose(Runs, "runs", runs),
            "builds_by_suit": TRAITS[game].by_suit,
        }
        for name, value in values.items():
            object.__setattr__(self, name, value)
        parts = (
            ("" if name in _ALWAYS_STORED else f"{name}=") + format(value)
            for name, value in (stable_options(self) | {"take_back": int(take_back)}).items()
        )
        object.__setattr__(self, "key", ":".join(parts))

    def replace(self, **changes: Any) -> Self:
        """A copy of these rules, with the options in `changes` replaced."""
        return type(self)(**options_of(self) | changes)

    def fits(self, card: Card, onto: Card | None) -> bool:
        """Whether `card` may go on `onto` in a column, where None is an empty column."""
        if onto is None:
            return card.rank == KING or not TRAITS[self.game].kings_only
        if card.rank + 1 != onto.rank:
            return False
        return card.suit is onto.suit if self.builds_by_suit else card.is_red != onto.is_red

    def run_limit(self, free_cells: int, spare_columns: int) -> int:
        """The most cards that can move at once.

        `spare_columns` counts the empty columns, except the one that the cards move to.
        """
        return _RUN_LIMITS[self.runs](
            free_cells, 0 if TRAITS[self.game].kings_only else spare_columns
        )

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


def options_of(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in OPTIONS}


def stable_options(rules: Rules) -> dict[str, Any]:
    """The options to write to a store.

    An option added after the first release is included only if it is not at its default, so adding
    an option does not change the keys of what is already stored.
    """
    defaults = Rules.__init__.__kwdefaults__ or {}
    return {
        name: value
        for name, value in options_of(rules).items()
        if name in _ALWAYS_STORED or value != defaults[name]
    }


def _check_cells(game: Game, cells: int | None) -> int:
    if cells is None:
        return game.usual_cells
    allowed = range(game.fewest_cells, MAX_CELLS + 1)
    if type(cells) is not int:
        usual = N_("{field} must be a whole number from {minimum} to {maximum}")
        template = whole_number_template(cells, allowed, usual)
    elif cells not in allowed:
        template = N_("rules.cells must be from {minimum} to {maximum} in this game")
    else:
        return cells
    raise InvalidGameError(
        "invalid_rules", template, field="rules.cells", minimum=allowed[0], maximum=allowed[-1]
    )


def _choose(kind: Any, name: str, value: object) -> Any:
    """Convert the option `name` to `kind`, which is `bool` or an enum, or raise an error."""
    if isinstance(value, kind):
        return value
    choices = ["true", "false"] if kind is bool else [choice.value for choice in kind]
    if kind is not bool and value in choices:
        return kind(value)
    template = (
        N_("{field} must be true or false, and not a text")
        if value in choices
        else N_("{field} must be {choices:or}")
    )
    raise InvalidGameError("invalid_rules", template, field=f"rules.{name}", choices=choices)


CLASSIC: Final = Rules()
