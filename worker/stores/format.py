"""What the store keeps besides jobs, and the JSON in which it is kept and exported.

It does not follow the HTTP API: a change to an answer must not rename anything stored.
"""

from collections.abc import Sequence
from datetime import date
from hashlib import blake2b
from typing import Final, NamedTuple, Self

import orjson

from freecell import Position, Rules
from freecell.coach import Difficulty
from freecell.coach.daily import RatedDeal, with_score
from freecell.coach.lines import LINE_FORMAT
from freecell.coach.own_deals import DailyDeal, OwnDeal
from freecell.game.rules import stable_options
from freecell.wire import Json
from freecell.wire.parts import read_rules

FORMAT_VERSION: Final = 2
"""Of both stores and of the export. Raise it with any change that older releases would misread.

Version 2 only adds to version 1, so opening an older store rewrites no deal and no result.
"""


class Shelf(NamedTuple):
    """One part of the stock of solved deals. Without a difficulty it holds deals of any."""

    rules: Rules
    difficulty: Difficulty | None

    def to_json(self) -> Json:
        return {"rules": stable_options(self.rules), "difficulty": self.difficulty}

    @classmethod
    def from_json(cls, fields: Json) -> Self:
        difficulty = fields["difficulty"]
        return cls(read_rules(fields["rules"]), Difficulty(difficulty) if difficulty else None)

    def encode(self) -> bytes:
        return orjson.dumps(self.to_json())

    @classmethod
    def decode(cls, encoded: bytes) -> Self:
        return cls.from_json(orjson.loads(encoded))

    @property
    def key(self) -> str:
        return f"{self.rules.key}:{self.difficulty or 'any'}"


class Result(NamedTuple):
    """A player's first win of a daily deal. `player` is a keyed hash."""

    day: date
    player: str
    elapsed_ms: int
    assisted: bool


class Tally(NamedTuple):
    """The times of one day's assisted or unassisted results, all read at one moment."""

    players: int
    best_ms: int | None
    middle_ms: Sequence[int]  # The lower and the upper median; empty without players.
    faster: Sequence[int]  # For each time asked about, how many results are below it.


def daily_to_json(daily: DailyDeal) -> Json:
    fields = _own_to_json(daily.deal) | {
        "difficulty": daily.difficulty,
        "cells_needed": daily.cells_needed,
        "par": daily.par,
        "score": daily.score,
        "replaced": list(map(_own_to_json, daily.replaced)) or None,
    }
    return {name: value for name, value in fields.items() if value is not None}


def daily_from_json(fields: Json) -> DailyDeal:
    return DailyDeal(
        deal=_own_from_json(fields),
        difficulty=Difficulty(fields["difficulty"]),
        cells_needed=fields["cells_needed"],
        par=fields["par"],
        score=fields.get("score"),
        replaced=tuple(map(_own_from_json, fields.get("replaced", ()))),
    )


def _own_to_json(own: OwnDeal) -> Json:
    start: Json = {"deal": own.start}
    if isinstance(own.start, Position):
        columns, cells, home = own.start.columns, own.start.cells, own.start.foundations
        start = {"columns": list(map(" ".join, columns)), "cells": cells, "home": list(home)}
    label = {} if own.label is None else {"label": own.label}
    return start | {"rules": stable_options(own.rules)} | label


def _own_from_json(fields: Json) -> OwnDeal:
    rules = read_rules(fields["rules"])
    if "columns" not in fields:
        return OwnDeal(fields["deal"], rules, fields.get("label"))
    position = Position(map(str.split, fields["columns"]), fields["cells"], fields["home"], rules)
    return OwnDeal(position, rules, fields.get("label"))


def encode_daily(daily: DailyDeal) -> bytes:
    return orjson.dumps(daily_to_json(daily))


def decode_daily(encoded: bytes) -> DailyDeal:
    return daily_from_json(orjson.loads(encoded))


def encode_deal(deal: RatedDeal) -> bytes:
    return encode_daily(DailyDeal.of(deal))


def decode_deal(encoded: bytes) -> RatedDeal:
    fields = orjson.loads(encoded)
    daily = daily_from_json(fields)
    rated = RatedDeal(
        fields["deal"], daily.deal.rules, daily.difficulty, daily.cells_needed, daily.par
    )
    return with_score(rated, daily.score)


def line_key(key: str) -> bytes:
    """A position's key is longer than its line. At 128 bits, no clash will ever be met."""
    return blake2b(f"{LINE_FORMAT}|{key}".encode(), digest_size=16).digest()
