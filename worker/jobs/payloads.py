"""The kinds of job, each as a typed payload with its stored JSON.

A search's payload is its `Question` from `freecell.wire`. The other kinds are defined here.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import ClassVar, Final, Self, TypeAlias

from freecell.coach.own_deals import OwnDeal
from freecell.wire import Json
from freecell.wire.deals import read_own_deal, write_own_deal
from freecell.wire.questions import QUESTIONS, Kind, Question
from worker.shelves import Shelf


class DealKind(StrEnum):
    """The kinds of job that are about deals. `Kind` lists the searches."""

    DRAW = "draw"
    RESTOCK = "restock"
    DAILY = "daily"
    SET_DAILY = "set_daily"


@dataclass(frozen=True)
class DrawDeal:
    """Find one random solvable deal, for a caller who found its shelf empty."""

    kind: ClassVar = DealKind.DRAW
    shelf: Shelf

    def to_json(self) -> Json:
        return self.shelf.to_json()

    @classmethod
    def from_json(cls, fields: Json) -> Self:
        return cls(Shelf.from_json(fields))


@dataclass(frozen=True)
class Restock:
    """Add up to `count` solved deals to a shelf."""

    kind: ClassVar = DealKind.RESTOCK
    shelf: Shelf
    count: int

    def to_json(self) -> Json:
        return self.shelf.to_json() | {"count": self.count}

    @classmethod
    def from_json(cls, fields: Json) -> Self:
        return cls(Shelf.from_json(fields), fields["count"])


@dataclass(frozen=True)
class MakeDaily:
    """Generate a day's deal. It is `overdue` if a player is already asking for it."""

    kind: ClassVar = DealKind.DAILY
    day: date
    track: str
    overdue: bool = False

    def to_json(self) -> Json:
        return {"date": self.day.isoformat(), "overdue": self.overdue, "track": self.track}

    @classmethod
    def from_json(cls, fields: Json) -> Self:
        return cls(date.fromisoformat(fields["date"]), fields["track"], fields["overdue"])


@dataclass(frozen=True)
class SetDaily:
    """Rate the admin's own deal, and store it as a day's deal."""

    kind: ClassVar = DealKind.SET_DAILY
    day: date
    deal: OwnDeal
    even_today: bool  # Whether the deal may be replaced though its date has begun.
    track: str
    change: int  # Its number among the day's changes.

    def to_json(self) -> Json:
        day = {"date": self.day.isoformat(), "even_today": self.even_today}
        return day | {"track": self.track, "change": self.change} | write_own_deal(self.deal)

    @classmethod
    def from_json(cls, fields: Json) -> Self:
        day, deal = date.fromisoformat(fields["date"]), read_own_deal(fields)
        return cls(day, deal, fields["even_today"], fields["track"], fields["change"])


JobKind: TypeAlias = Kind | DealKind
Payload: TypeAlias = Question | DrawDeal | Restock | MakeDaily | SetDaily

_TYPES: Final[tuple[type[Payload], ...]] = (*QUESTIONS, DrawDeal, Restock, MakeDaily, SetDaily)
PAYLOAD_TYPES: Final[Mapping[str, type[Payload]]] = {
    payload_type.kind: payload_type for payload_type in _TYPES
}
