"""From piles of cards, as they were read, to a position."""

from enum import StrEnum
from typing import NamedTuple

from freecell.position import Position


class Layout(StrEnum):
    """What a line of a board's text is."""

    COLUMNS = "columns"  # A line is a column, its playable card last.
    ROWS = "rows"  # A line runs across the columns, as on a screen.


class Reading(NamedTuple):
    position: Position
    foundations_inferred: bool = False
