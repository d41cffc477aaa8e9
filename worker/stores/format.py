"""What the store keeps besides jobs, and the JSON in which it is kept and exported.

It does not follow the HTTP API: a change to an answer must not rename anything stored.
"""

from collections.abc import Sequence
from datetime import date
from hashlib import blake2b
from typing import Final, NamedTuple, Self

import orjson

from freecell import Rules
from freecell.coach import Difficulty
from freecell.coach.daily import RatedDeal
from freecell.coach.lines import LINE_FORMAT
from freecell.game.rules import stable_options
from freecell.wire import Json
from freecell.wire.parts import read_rules

FORMAT_VERSION: Final = 1
"""Of both stores and of the export. Raise it with any change that older releases would misread."""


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


def deal_to_json(deal: RatedDeal) -> Json:
    return {
        "deal": deal.number,
        "rules": stable_options(deal.rules),
        "difficulty": deal.difficulty,
        "cells_needed": deal.cells_needed,
        "par": deal.par,
    }


def deal_from_json(fields: Json) -> RatedDeal:
    return RatedDeal(
        number=fields["deal"],
        rules=read_rules(fields["rules"]),
        difficulty=Difficulty(fields["difficulty"]),
        cells_needed=fields["cells_needed"],
        par=fields["par"],
    )


def encode_deal(deal: RatedDeal) -> bytes:
    return orjson.dumps(deal_to_json(deal))


def decode_deal(encoded: bytes) -> RatedDeal:
    return deal_from_json(orjson.loads(encoded))


def line_key(key: str) -> bytes:
    """A position's key is longer than its line. A line is replayed, so a clash does no harm."""
    return blake2b(f"{LINE_FORMAT}|{key}".encode(), digest_size=16).digest()
