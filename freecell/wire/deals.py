"""The JSON of numbered, random and daily deals, and of the players' results for a day."""

from collections.abc import Mapping
from datetime import date, datetime
from hashlib import blake2b
from typing import Annotated, Any, Literal, NotRequired, TypeAlias, TypedDict

import orjson

from freecell.coach import Difficulty, RatedDeal
from freecell.coach.own_deals import DailyDeal, OwnDeal
from freecell.game.deals import LAST_DEAL, deal
from freecell.game.errors import UnreadableError
from freecell.game.fields import invalid
from freecell.game.history import AutoMoves
from freecell.game.position import Position
from freecell.game.rules import Rules, stable_options
from freecell.notation import Dialect
from freecell.wire import Default, Json, Length
from freecell.wire.games import AutoMovesField, DealNumber, DialectField, StartRequest, read_start
from freecell.wire.limits import (
    MAX_GAME_MS,
    MAX_LABEL_LENGTH,
    MAX_PLAYER_LENGTH,
    MIN_GAME_MS,
)
from freecell.wire.moves import MovesToPlay
from freecell.wire.parts import position_json, read_rules
from freecell.wire.pasted import with_pasted
from freecell.wire.searches import Score
from freecell.wire.tracks import MAIN_TRACK
from freecell.words.messages import N_

Par: TypeAlias = Annotated[int, "The number of moves in a short win"]


class DealJson(TypedDict):
    deal: int
    numbering: Literal["microsoft"]
    position: Position
    rules: Rules


def deal_json(number: int, rules: Rules) -> DealJson:
    position = deal(number, rules)
    return {"deal": number, "numbering": "microsoft", "position": position, "rules": rules}


class RandomDealJson(DealJson):
    """The rating's fields are present unless the request had `solvable=false`."""

    difficulty: NotRequired[Difficulty]
    cells_needed: NotRequired[int]
    par: NotRequired[Par]
    score: NotRequired[Score]


def rated_deal_json(rated: RatedDeal) -> RandomDealJson:
    return {
        **deal_json(rated.number, rated.rules),
        "difficulty": rated.difficulty,
        "cells_needed": rated.cells_needed,
        "par": rated.par,
        "score": rated.score,
    }


Label: TypeAlias = (
    Annotated[str, Length(1, MAX_LABEL_LENGTH)] | Annotated[int, range(-(2**63), 2**63)]
)


class OwnDealRequest(StartRequest, total=False):
    label: Annotated[Label, "Your game's own name or number for the deal"]


class DailyRequest(OwnDealRequest):
    replace: Annotated[
        bool, "Required for an open date, as players may have seen its deal", Default(False)
    ]


def read_own_deal(fields: Mapping[str, Any], label_field: str = "label") -> OwnDeal:
    """Read a deal that the caller supplies, as a number or a position."""
    sent, fields = fields, with_pasted(fields)
    if "history" in fields.keys() - sent.keys():
        raise UnreadableError("unknown_field", N_("Unknown field: {field}"), field="history")
    rules, label = read_rules(fields.get("rules")), sent.get(label_field)
    is_text = isinstance(label, str) and 0 < len(label) <= MAX_LABEL_LENGTH
    if not (label is None or is_text or (type(label) is int and -(2**63) <= label < 2**63)):
        template = N_("{field} must be a whole number, or a text of 1 to {maximum} characters")
        raise invalid(label_field, template, maximum=MAX_LABEL_LENGTH)
    position = read_start(fields, rules).position
    return OwnDeal(fields.get("deal", position), rules, label)


def write_own_deal(own: OwnDeal) -> Json:
    """The fields that `read_own_deal` reads back as the same deal."""
    start: Json = {"deal": own.start}
    if isinstance(own.start, Position):
        start = {"position": position_json(own.start)}
    return start | {"rules": stable_options(own.rules), "label": own.label}


class DayJson(TypedDict):
    date: date
    track: str
    id: Annotated[str, "Changes whenever the day's cards or rules do"]
    deal: Annotated[int | None, "Null if the deal was set as a position"]
    numbering: Literal["microsoft"] | None
    label: Annotated[str | int | None, "Your game's own name or number for the deal"]
    position: Position
    rules: Rules
    difficulty: Difficulty
    cells_needed: int
    par: Par
    score: Score


def deal_id(position: Position) -> str:
    """A short hash of the cards, in their exact places, and of the rules."""
    places = orjson.dumps([position.rules.key, position.columns, position.cells])
    return blake2b(places, digest_size=8).hexdigest()


def day_json(day: date, daily: DailyDeal, track: str = MAIN_TRACK) -> DayJson:
    own = daily.deal
    number = own.start if isinstance(own.start, int) else None
    return {
        "date": day,
        "track": track,
        "id": deal_id(own.position),
        "deal": number,
        "numbering": "microsoft" if number else None,
        "label": own.label,
        "position": own.position,
        "rules": own.rules,
        "difficulty": daily.difficulty,
        "cells_needed": daily.cells_needed,
        "par": daily.par,
        "score": daily.score,
    }


class DailyJson(DayJson):
    timezone: Annotated[str, "The zone whose midnight ends a day"]
    next_at: Annotated[datetime, "When this day ends"]
    closes_at: Annotated[datetime, "When the day stops taking results"]


class DroppedDayJson(TypedDict):
    date: date
    dropped: Annotated[bool, "False if the day had no deal yet"]


class CalendarJson(TypedDict):
    timezone: str
    days: Annotated[list[DailyJson], "The days whose deals are ready, in order"]


class TracksJson(TypedDict):
    tracks: Annotated[list[str], "The values of `track`, with `main` first and without `example`"]


class ResultRequest(TypedDict):
    player: Annotated[
        str,
        "Any id that stays the same for a player. Only a keyed hash of it is stored",
        Length(1, MAX_PLAYER_LENGTH),
    ]
    moves: Annotated[MovesToPlay, "The whole game, which must win"]
    deal: NotRequired[
        Annotated[DealNumber, "The deal played, to detect a replacement", range(1, LAST_DEAL + 1)]
    ]
    id: NotRequired[
        Annotated[str, "The `id` of the day played, to detect a replacement", Length(1, 64)]
    ]
    auto_moves: Annotated[AutoMovesField, Default(AutoMoves.OMITTED)]
    dialect: Annotated[DialectField, Default(Dialect.STANDARD)]
    elapsed_ms: Annotated[int, range(MIN_GAME_MS, MAX_GAME_MS + 1)]
    assisted: Annotated[bool, "The player had hints or a rescue", Default(False)]


class BarJson(TypedDict):
    from_ms: Annotated[int, "Inclusive"]
    to_ms: Annotated[int, "Exclusive"]
    players: int


class TimesJson(TypedDict):
    players: int
    median_ms: int | None
    best_ms: int | None
    fewest_moves: Annotated[int | None, "Not counting automatic moves; null if none is known"]
    median_moves: int | None
    histogram: list[BarJson]


class StatisticsJson(TimesJson):
    date: date
    assisted: Annotated[TimesJson, "Games won with help, which the other fields leave out"]


class PlayerStatisticsJson(StatisticsJson):
    faster_than_percent: Annotated[
        float | None, "Among the other players with the same `assisted`; null if there are none"
    ]


class ReceiptJson(TypedDict):
    accepted: Annotated[bool, "False if the player already has a result for the day"]
    elapsed_ms: Annotated[int, "The time of the player's first result, which is the one kept"]
    assisted: Annotated[bool, "Whether the player had help in that first result"]
    rank: Annotated[int, "1 for the fastest with the same `assisted`. Equal times share a rank"]
    streak: Annotated[int, "The player's days in a row in this track, this one included"]
    stats: PlayerStatisticsJson
