"""The fields that describe a game. Any value gives a result or a `FreeCellError`."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, NamedTuple, NewType, TypeAlias, TypedDict

from freecell.coach.advice import Past
from freecell.game.deals import LAST_DEAL, deal
from freecell.game.errors import UnreadableError
from freecell.game.history import AutoMoves, History
from freecell.game.position import Position
from freecell.game.rules import Rules, stable_options
from freecell.notation import Layout, Reading, replay, write_move
from freecell.notation.fields import read_choice, read_object
from freecell.wire import Json
from freecell.wire.moves import MovesToPlay, autoplay_json, read_moves
from freecell.wire.parts import (
    MoveToPlayJson,
    RulesToUse,
    move_to_play_json,
    position_json,
    read_position,
    read_rules,
)
from freecell.words.messages import N_

DealNumber = NewType("DealNumber", int)
AutoMovesField: TypeAlias = Annotated[
    AutoMoves, "Whether the moves sent leave automatic ones out (the default) or list them"
]


class StartRequest(TypedDict, total=False):
    deal: Annotated[DealNumber, "Send either this or `position`", range(1, LAST_DEAL + 1)]
    position: Annotated[Position | str, "A position object, or a board as text"]
    layout: Annotated[Layout, "How a text that reads both ways is meant"]
    rules: Annotated[RulesToUse, "Classic FreeCell by default"]


class GameRequest(StartRequest, total=False):
    history: Annotated[MovesToPlay, "Moves already played: objects, or standard notation"]
    auto_moves: AutoMovesField


class GameState(NamedTuple):
    """`position` is where the game stands, after its `past`."""

    position: Position
    past: Past
    auto_moves: AutoMoves
    foundations_inferred: bool


def read_game(body: object) -> GameState:
    """Read the fields of a `GameRequest`, and pass over any others."""
    fields = read_object(body, "body")
    rules = read_rules(fields.get("rules"))
    auto_moves = read_choice(AutoMoves, fields.get("auto_moves", "omitted"), "auto_moves")
    start, inferred = read_start(fields, rules)
    moves = read_moves(fields.get("history"), "history")
    # Before the first move nothing has happened, so the autoplay is still due.
    history = replay(start, moves, auto_moves) if moves else History(start, (), start, 0)
    return GameState(history.position, lambda: history, auto_moves, inferred)


def read_start(fields: Mapping[str, Any], rules: Rules) -> Reading:
    if ("deal" in fields) == ("position" in fields):
        raise UnreadableError("deal_or_position", N_("Send exactly one of deal and position"))
    if "deal" in fields:
        return Reading(deal(fields["deal"], rules))
    return read_position(fields["position"], rules, fields.get("layout"))


def write_canonical(game: GameState, *, with_past: bool) -> Json:
    """The one way to write `game`, however its caller did, with the position that it `reached`."""
    fields: Json = {
        "position": position_json(game.position),
        "rules": stable_options(game.position.rules),
        "foundations_inferred": game.foundations_inferred,
    }
    if not with_past or not (history := game.past()).sent:
        return fields
    moves: dict[int, object] = {index: write_move(turn) for index, turn in history.entries}
    moves |= {index: move_to_play_json(move) for index, move in history.skipped}
    return fields | {
        "position": position_json(history.start),
        "history": [moves[index] for index in range(history.sent)],
        "auto_moves": game.auto_moves,
        "reached": fields["position"],
    }


def read_canonical(fields: Json) -> GameState:
    """It leaves the history unread until the coach asks. A plain request is read as usual."""
    if "reached" in fields:
        position = read_position(fields["reached"], read_rules(fields["rules"])).position
        past = cache(lambda: read_game(fields).past())
        game = GameState(position, past, AutoMoves(fields["auto_moves"]), False)
    else:
        game = read_game(fields)
    return game._replace(foundations_inferred=True) if fields.get("foundations_inferred") else game


class AboutGameJson(TypedDict):
    position: Annotated[Position, "As read, after `history`"]
    rules: Rules
    auto_before: Annotated[list[MoveToPlayJson], "Automatic moves still due; all else follows them"]
    foundations_inferred: Annotated[bool, "The text had none, so the missing cards gave them"]


def about_game_json(game: GameState) -> AboutGameJson:
    return {
        "position": game.position,
        "rules": game.position.rules,
        "auto_before": autoplay_json(game.position),
        "foundations_inferred": game.foundations_inferred,
    }
