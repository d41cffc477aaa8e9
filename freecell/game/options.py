"""The values that a rule option can have, and each game's usual values."""

from enum import StrEnum
from typing import Final, NamedTuple

MIN_COLUMNS: Final = 4
MAX_COLUMNS: Final = 10
MAX_CELLS: Final = 8
MAX_DEALT_TO_CELLS: Final = 4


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


class Build(StrEnum):
    """Which card may lie on another in a column. It is always one rank lower."""

    ALTERNATE = "alternate"  # One of the other colour.
    SUIT = "suit"  # One of the same suit.


class EmptyColumns(StrEnum):
    """Which cards may go into an empty column."""

    ANY = "any"
    KINGS = "kings"


class Game(StrEnum):
    """A named set of defaults for the other options."""

    FREECELL = "freecell"
    BAKERS_GAME = "bakers_game"
    EIGHT_OFF = "eight_off"
    FORECELL = "forecell"
    SEAHAVEN_TOWERS = "seahaven_towers"

    @property
    def usual_cells(self) -> int:
        return PRESETS[self].cells

    @property
    def fewest_cells(self) -> int:
        """The cells that are needed for the cards that the game usually deals into cells."""
        return PRESETS[self].dealt_to_cells


class Preset(NamedTuple):
    """The defaults that depend on the game."""

    cells: int = 4
    columns: int = 8
    build: Build = Build.ALTERNATE
    empty_columns: EmptyColumns = EmptyColumns.ANY
    filled_cells: tuple[int, ...] = ()  # The cells that get the last cards of a numbered deal.

    @property
    def dealt_to_cells(self) -> int:
        return len(self.filled_cells)


PRESETS: Final = {
    Game.FREECELL: Preset(),
    Game.BAKERS_GAME: Preset(build=Build.SUIT),
    Game.EIGHT_OFF: Preset(
        cells=8, build=Build.SUIT, empty_columns=EmptyColumns.KINGS, filled_cells=(0, 2, 4, 6)
    ),
    Game.FORECELL: Preset(empty_columns=EmptyColumns.KINGS, filled_cells=(0, 1, 2, 3)),
    Game.SEAHAVEN_TOWERS: Preset(
        columns=10, build=Build.SUIT, empty_columns=EmptyColumns.KINGS, filled_cells=(1, 2)
    ),
}
