"""Numbered, random and daily deals, and the results of a day."""

from datetime import date, datetime
from typing import Annotated, Literal, NotRequired, TypedDict

from freecell.coach import Difficulty, RatedDeal
from freecell.game.deals import deal
from freecell.game.history import AutoMoves
from freecell.game.position import Position
from freecell.game.rules import Rules
from freecell.wire import Default, Length
from freecell.wire.games import AutoMovesField
from freecell.wire.limits import LONGEST_GAME_MS, MAX_PLAYER_LENGTH, SHORTEST_GAME_MS
from freecell.wire.moves import MovesToPlay


class DealJson(TypedDict):
    deal: int
    numbering: Literal["microsoft"]
    position: Position
    rules: Rules


def deal_json(number: int, rules: Rules) -> DealJson:
    position = deal(number, rules)
    return {"deal": number, "numbering": "microsoft", "position": position, "rules": rules}


class RandomDealJson(DealJson):
    difficulty: NotRequired[Annotated[Difficulty, "Unless `solvable` was false"]]
    cells_needed: NotRequired[Annotated[int, "Unless `solvable` was false"]]
    par: NotRequired[Annotated[int, "Unless `solvable` was false"]]


class RatedDealJson(DealJson):
    difficulty: Difficulty
    cells_needed: int
    par: Annotated[int, "The moves in a short win"]


def rated_deal_json(rated: RatedDeal) -> RatedDealJson:
    return {
        **deal_json(rated.number, rated.rules),
        "difficulty": rated.difficulty,
        "cells_needed": rated.cells_needed,
        "par": rated.par,
    }


class DailyJson(RatedDealJson):
    date: date
    timezone: Annotated[str, "The zone whose midnight ends a day"]
    next_at: Annotated[datetime, "When this day ends"]


class CalendarJson(TypedDict):
    timezone: str
    days: Annotated[list[DailyJson], "Those that are ready, in order"]


class ResultRequest(TypedDict):
    player: Annotated[
        str,
        "Any id that stays the same for a player. Only a keyed hash of it is stored",
        Length(1, MAX_PLAYER_LENGTH),
    ]
    moves: Annotated[MovesToPlay, "The whole game, which must win"]
    auto_moves: Annotated[AutoMovesField, Default(AutoMoves.OMITTED)]
    elapsed_ms: Annotated[int, range(SHORTEST_GAME_MS, LONGEST_GAME_MS + 1)]
    assisted: Annotated[bool, "The player had hints or a rescue", Default(False)]


class BarJson(TypedDict):
    from_ms: Annotated[int, "Included"]
    to_ms: Annotated[int, "Not included"]
    players: int


class TimesJson(TypedDict):
    players: int
    median_ms: int | None
    best_ms: int | None
    histogram: list[BarJson]


class StatisticsJson(TimesJson):
    date: date
    assisted: Annotated[TimesJson, "Games with help, which the other fields leave out"]


class PlayerStatisticsJson(StatisticsJson):
    faster_than_percent: Annotated[
        float | None, "Of the others in the same group, if there are any"
    ]


class ReceiptJson(TypedDict):
    accepted: Annotated[bool, "False if the player already has a result for the day"]
    elapsed_ms: Annotated[int, "Of the result that counts"]
    assisted: Annotated[bool, "Of the result that counts"]
    stats: PlayerStatisticsJson
