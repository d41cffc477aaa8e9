"""What callers send."""

from typing import Any, Final

from marshmallow import Schema, validate

from freecell import Autoplay, Effort, Game
from freecell.coach import RESCUE_MOVES, Difficulty
from freecell.deals import LAST_DEAL
from freecell.history import AutoMoves
from freecell.language import LANGUAGES
from freecell.notation import Layout
from freecell.rules import MAX_CELLS
from service import limits
from service.schemas.declare import between, choice, flag, loose, named, number, text
from worker.records import LONGEST_GAME_MS, SHORTEST_GAME_MS
from worker.searches import DEFAULT_TIME_LIMIT

TEXT: Final = {"type": "string"}
MOVE_FORMS: Final[list[dict[str, Any]]] = [
    TEXT,
    {
        "type": "array",
        "items": {"anyOf": [named("MoveToPlay"), TEXT]},
        "maxItems": limits.MAX_MOVES,
    },
]
WAIT_RANGE: Final = validate.Range(0, limits.MAX_WAIT)
WAIT: Final = "Seconds to wait for the job before answering 202"
AUTO_MOVES: Final = "Whether the moves sent leave automatic ones out (the default) or list them"


class Worded(Schema):
    lang = choice(LANGUAGES, "Otherwise Accept-Language, otherwise English", required=False)


class GameRequest(Worded):
    deal = loose(
        "A deal number. Send either this or `position`",
        {"type": "integer", "minimum": 1, "maximum": LAST_DEAL},
    )
    position = loose("A position object, or a board as text", named("Position"), TEXT)
    layout = choice(Layout, "How a text that reads both ways is meant", required=False)
    history = loose("Moves already played: objects, or standard notation", *MOVE_FORMS)
    auto_moves = choice(AutoMoves, AUTO_MOVES, required=False)
    rules = loose("Classic FreeCell by default", named("RulesToUse"))


class SearchRequest(GameRequest):
    effort = choice(
        Effort,
        "`fast`: the first win. `normal`: a short one. `best`: the shortest found in the limit",
        default=Effort.NORMAL.value,
    )
    time_limit = number(
        "Seconds of search",
        validate=validate.Range(0, limits.MAX_TIME_LIMIT, min_inclusive=False),
        default=DEFAULT_TIME_LIMIT,
        metadata={"exclusiveMinimum": 0},
    )
    wait = number(WAIT, validate=WAIT_RANGE, default=limits.DEFAULT_WAIT)


class SolveRequest(SearchRequest):
    single_cards = flag("Spell supermoves out card by card", default=False)


class RescueRequest(SearchRequest):
    count = between(1, limits.MAX_RESCUE_COUNT, "How many moves", default=RESCUE_MOVES)


class VerifyRequest(GameRequest):
    moves = loose("The moves to check, in the forms of `history`", *MOVE_FORMS, required=True)


class ResultRequest(Worded):
    player = text(
        "Any id that stays the same for a player. Only a keyed hash of it is stored",
        validate=validate.Length(1, limits.MAX_PLAYER_LENGTH),
    )
    moves = loose("The whole game, which must win", *MOVE_FORMS, required=True)
    auto_moves = choice(AutoMoves, AUTO_MOVES, default=AutoMoves.OMITTED.value)
    elapsed_ms = between(SHORTEST_GAME_MS, LONGEST_GAME_MS)
    assisted = flag("The player had hints or a rescue", default=False)


class JobQuery(Worded):
    wait = number("Seconds to wait for its end", in_query=True, validate=WAIT_RANGE, default=0)


class RulesQuery(Worded):
    game = choice(Game, required=False)
    cells = between(0, MAX_CELLS, in_query=True, required=False)
    take_back = flag(in_query=True, required=False)
    autoplay = choice(Autoplay, required=False)


class RandomDealQuery(RulesQuery):
    solvable = flag("False gives any deal, unchecked", in_query=True, default=True)
    difficulty = choice(Difficulty, required=False)
    wait = number(WAIT, in_query=True, validate=WAIT_RANGE, default=limits.DEFAULT_WAIT)


class CalendarQuery(Worded):
    days = between(1, limits.MAX_CALENDAR_DAYS, "Today is the first", in_query=True, default=30)
