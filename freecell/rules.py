"""The games and their options."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Final, TypeVar

from freecell.cards import KING, Card
from freecell.errors import InvalidGameError
from freecell.messages import N_

COLUMN_COUNT: Final = 8
MAX_CELLS: Final = 8


class Game(StrEnum):
    FREECELL = "freecell"
    BAKERS_GAME = "bakers_game"
    EIGHT_OFF = "eight_off"

    @property
    def usual_cells(self) -> int:
        return 8 if self is Game.EIGHT_OFF else 4

    @property
    def fewest_cells(self) -> int:
        """Eight Off deals four cards into its cells."""
        return 4 if self is Game.EIGHT_OFF else 0


class Autoplay(StrEnum):
    SAFE = "safe"
    OFF = "off"


@dataclass(frozen=True, slots=True, init=False)
class Rules:
    """A game with its options. `Rules()` is classic FreeCell."""

    game: Game
    cells: int
    take_back: bool
    autoplay: Autoplay
    builds_by_suit: bool = field(init=False, repr=False)

    def __init__(
        self,
        game: Game | str = Game.FREECELL,
        *,
        cells: int | None = None,
        take_back: bool = False,
        autoplay: Autoplay | str = Autoplay.SAFE,
    ) -> None:
        game = _choose(Game, "game", game)
        if cells is None:
            cells = game.usual_cells
        if type(cells) is not int or not game.fewest_cells <= cells <= MAX_CELLS:
            raise InvalidGameError(
                "invalid_rules",
                N_("rules.cells must be from {minimum} to {maximum} in this game"),
                field="rules.cells",
                minimum=game.fewest_cells,
                maximum=MAX_CELLS,
            )
        if not isinstance(take_back, bool):
            raise _not_a_choice("take_back", ["true", "false"])
        object.__setattr__(self, "game", game)
        object.__setattr__(self, "cells", cells)
        object.__setattr__(self, "take_back", take_back)
        object.__setattr__(self, "autoplay", _choose(Autoplay, "autoplay", autoplay))
        object.__setattr__(self, "builds_by_suit", game is not Game.FREECELL)

    @property
    def key(self) -> str:
        """A short text that differs whenever the rules do."""
        return f"{self.game}:{self.cells}:{self.take_back:d}:{self.autoplay}"

    def fits(self, card: Card, onto: Card | None) -> bool:
        """Whether `card` may lie on `onto` in a column; None is an empty column."""
        if onto is None:
            return self.game is not Game.EIGHT_OFF or card.rank == KING
        if card.rank + 1 != onto.rank:
            return False
        return card.suit is onto.suit if self.builds_by_suit else card.is_red != onto.is_red

    def run_limit(self, free_cells: int, spare_columns: int) -> int:
        """The most cards that move as one. An empty target column is not spare."""
        if self.game is Game.EIGHT_OFF:
            return free_cells + 1
        return (free_cells + 1) << spare_columns

    def is_harmless(self, card: Card, foundations: Sequence[int]) -> bool:
        """Whether no card could still need to lie on `card`, which is next to go home."""
        if card.rank <= 2 or self.builds_by_suit:
            return True
        clubs, diamonds, hearts, spades = foundations
        other_colour = min(clubs, spades) if card.is_red else min(diamonds, hearts)
        return other_colour >= card.rank - 1


_Option = TypeVar("_Option", bound=StrEnum)


def _choose(options: type[_Option], name: str, value: str) -> _Option:
    try:
        return options(value)
    except ValueError:
        raise _not_a_choice(name, [option.value for option in options]) from None


def _not_a_choice(name: str, choices: list[str]) -> InvalidGameError:
    return InvalidGameError(
        "invalid_rules",
        N_("{field} must be {choices:or}"),
        field=f"rules.{name}",
        choices=choices,
    )


CLASSIC: Final = Rules()
