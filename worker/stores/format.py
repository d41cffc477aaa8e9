"""Deals and results, and the JSON in which they are stored and exported.

This JSON is separate from the HTTP API's, so that changing an answer cannot change stored data.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from hashlib import blake2b
from typing import Final, NamedTuple

import orjson

from freecell import Position
from freecell.coach import Difficulty
from freecell.coach.daily import RatedDeal
from freecell.coach.lines import LINE_FORMAT
from freecell.coach.own_deals import DailyDeal, OwnDeal
from freecell.game.rules import stable_options
from freecell.wire import Json
from freecell.wire.parts import read_rules
from freecell.wire.tracks import MAIN_TRACK

FORMAT_VERSION: Final = 4
"""The version of both stores and of the export. Raise it if older releases would misread a change.

The migrations are in sqlite/formats/ and redis/lua/upgrade.lua. None rewrites a deal or a result.
"""


class Result(NamedTuple):
    """A player's first win of a daily deal. `player` is a keyed hash."""

    day: date
    player: str
    elapsed_ms: int
    assisted: bool
    moves: int | None = None  # Without the automatic ones. None if it was not recorded.
    track: str = MAIN_TRACK


class Tally(NamedTuple):
    """The times of one day's assisted or unassisted results, all read at one moment."""

    players: int
    best_ms: int | None
    middle_ms: Sequence[int]  # The lower and the upper median; empty without players.
    faster: Sequence[int]  # For each time asked about, how many results are below it.
    players_by_moves: Mapping[int, int]


def day_key(day: date, track: str) -> str:
    """The name under which a day is stored. The main track's is the bare date."""
    return str(day) if track == MAIN_TRACK else f"{track}/{day}"


def read_day_key(key: str) -> tuple[date, str]:
    track, _, day = key.rpartition("/")
    return date.fromisoformat(day), track or MAIN_TRACK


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
    rating = daily.difficulty, daily.cells_needed, daily.par, daily.score
    return RatedDeal(fields["deal"], daily.deal.rules, *rating)


def line_key(key: str) -> bytes:
    """Hash a position's key, which is longer than its line. At 128 bits, no two will collide."""
    return blake2b(f"{LINE_FORMAT}|{key}".encode(), digest_size=16).digest()
