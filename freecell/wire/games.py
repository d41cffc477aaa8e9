"""Reads and writes the request fields that describe a game.

Whatever JSON the fields hold, reading them gives a result or raises a `FreeCellError`.
"""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, NamedTuple, NewType, TypeAlias, TypedDict

from freecell.coach.advice import Past, UndoStack
from freecell.game.deals import LAST_DEAL, deal
from freecell.game.errors import UnreadableError
from freecell.game.fields import read_object
from freecell.game.history import AutoMoves, History
from freecell.game.position import Position
from freecell.game.rules import Rules, stable_options
from freecell.notation import Caveat, Dialect, Layout, ReadAs, Reading, write_move
from freecell.notation.dialects import parse_moves, play_as, read_options, windows_differs
from freecell.notation.input_warnings import make_warning
from freecell.wire import Json
from freecell.wire.earlier import pack_earlier, read_earlier, unpack_earlier
from freecell.wire.moves import MovesToPlay, autoplay_json, read_moves
from freecell.wire.parts import (
    MoveToPlayJson,
    RulesToUse,
    move_to_play_json,
    position_json,
    read_position,
    read_rules,
)
from freecell.words.messages import N_, Message

DealNumber = NewType("DealNumber", int)
AutoMovesField: TypeAlias = Annotated[
    AutoMoves, "Whether the moves sent leave automatic ones out (the default) or list them"
]
DialectField: TypeAlias = Annotated[
    Dialect, "How to read moves that are sent as text; `standard` by default"
]


class StartRequest(TypedDict, total=False):
    deal: Annotated[DealNumber, "Send either this or `position`", range(1, LAST_DEAL + 1)]
    position: Annotated[Position | str, "A position object, or a board as text"]
    layout: Annotated[Layout, "Whether the lines of a board's text are columns or rows"]
    rules: Annotated[RulesToUse, "Classic FreeCell by default"]


class GameRequest(StartRequest, total=False):
    history: Annotated[MovesToPlay, "Moves already played: objects, or standard notation"]
    auto_moves: AutoMovesField
    dialect: DialectField


class GameState(NamedTuple):
    """A game as a request describes it.

    `position` is the current position. `past()` returns the `History` that led to it, which
    is empty if the request has `earlier` in its place.
    """

    position: Position
    past: Past
    read_as: ReadAs
    foundations_inferred: bool
    warnings: tuple[Caveat, ...] = ()
    earlier: UndoStack = ()


def read_game(body: object) -> GameState:
    """Read the fields of a `GameRequest` and an `EarlierRequest`, and ignore any others."""
    fields = read_object(body, "body")
    rules = read_rules(fields.get("rules"))
    reading, earlier = read_start(fields, rules), read_earlier(fields, rules)
    start, sent = reading.position, read_moves(fields.get("history"), "history", rules)
    moves, read_as = (
        parse_moves(sent, rules),
        read_options(fields.get("dialect"), fields.get("auto_moves"), sent),
    )
    # With no moves, the position stays as it was sent, with its automatic moves still due.
    history = play_as(start, moves, read_as) if moves else History(start, (), start, 0)
    warnings = reading.warnings
    if "dialect" not in fields and windows_differs(history, moves, read_as.auto_moves):
        warnings += (make_warning("dialect_matters"),)
    return GameState(
        history.position, lambda: history, read_as, reading.foundations_inferred, warnings, earlier
    )


def read_start(fields: Mapping[str, Any], rules: Rules) -> Reading:
    """Read the starting position from `deal` or `position`, exactly one of which must be sent."""
    if ("deal" in fields) == ("position" in fields):
        raise UnreadableError("deal_or_position", N_("Send exactly one of deal and position"))
    if "deal" in fields:
        return Reading(deal(fields["deal"], rules))
    return read_position(fields["position"], rules, fields.get("layout"))


def write_canonical(game: GameState, *, with_past: bool) -> Json:
    """Write `game` in one standard form, so that requests for the same game become equal JSON.

    With `with_past`, the result has the starting position and the history, and the current position
    is in `reached`; or it has `undo_stack`. Otherwise it has only the current position.
    """
    fields: Json = {
        "position": position_json(game.position),
        "rules": stable_options(game.position.rules),
        "foundations_inferred": game.foundations_inferred,
        "warnings": [warning.code for warning in game.warnings],
    }
    if with_past and game.earlier:
        return fields | {"undo_stack": pack_earlier(game.earlier)}
    if not with_past or not (history := game.past()).sent:
        return fields
    moves: dict[int, object] = {
        index: write_move(turn, in_any_dialect=True) for index, turn in history.entries
    }
    moves |= {index: move_to_play_json(move) for index, move in history.skipped}
    # Only the `windows` dialect can replay a game whose first move came before any autoplay.
    autoplay_was_delayed = bool(history.entries) and history.entries[0].turn.before == history.start
    return fields | {
        "position": position_json(history.start),
        "history": [moves[index] for index in range(history.sent)],
        "auto_moves": game.read_as.auto_moves,
        "dialect": Dialect.WINDOWS if autoplay_was_delayed else Dialect.STANDARD,
        "reached": fields["position"],
    }


def read_canonical(fields: Json) -> GameState:
    """Read what `write_canonical` wrote, or an ordinary request.

    If the fields have `reached`, the history is not replayed until the coach calls `past()`.
    """
    if "reached" in fields:
        position = read_position(fields["reached"], read_rules(fields["rules"])).position
        past = cache(lambda: read_game(fields).past())
        game = GameState(
            position, past, read_options(fields.get("dialect"), fields["auto_moves"]), False
        )
    else:
        game = read_game(fields)
    return game._replace(
        foundations_inferred=game.foundations_inferred or bool(fields.get("foundations_inferred")),
        warnings=tuple(map(make_warning, fields["warnings"]))
        if "warnings" in fields
        else game.warnings,
        earlier=unpack_earlier(fields.get("undo_stack", ()), game.position.rules),
    )


class WarningJson(TypedDict):
    code: Annotated[str, "A stable code, for programs"]
    detail: Message


class AboutGameJson(TypedDict):
    position: Annotated[Position, "As read, after `history`"]
    rules: Rules
    auto_before: Annotated[list[MoveToPlayJson], "Automatic moves to make before any other move"]
    foundations_inferred: Annotated[bool, "They were worked out from the missing cards"]
    warnings: Annotated[list[WarningJson], "About input that was accepted, but may be misread"]


def about_game_json(game: GameState) -> AboutGameJson:
    return {
        "position": game.position,
        "rules": game.position.rules,
        "auto_before": autoplay_json(game.position),
        "foundations_inferred": game.foundations_inferred,
        "warnings": [{"code": it.code, "detail": it.message} for it in game.warnings],
    }
