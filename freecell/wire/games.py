"""Reads the request fields that describe a game.

Whatever JSON the fields hold, reading them gives a result or raises a `FreeCellError`.
"""

from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple, NewType, TypeAlias, TypedDict

from freecell.coach.advice import Past
from freecell.game.deals import LAST_DEAL, deal
from freecell.game.errors import UnreadableError
from freecell.game.fields import read_choice, read_object
from freecell.game.history import AutoMoves, History, play_through
from freecell.game.moves import Move
from freecell.game.position import Position
from freecell.game.rules import Rules, all_options
from freecell.notation import Caveat, Dialect, Layout, Reading
from freecell.notation.decoding import decode
from freecell.notation.dialects import parse_moves, play_as, read_options, windows_differs
from freecell.notation.input_warnings import make_warning
from freecell.wire.earlier import read_earlier
from freecell.wire.moves import MovesToPlay, autoplay_json, read_moves
from freecell.wire.parts import (
    MoveToPlayJson,
    RulesToUse,
    read_position,
    read_rules,
)
from freecell.wire.pasted import with_pasted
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
    """A game as a request describes it. `position` is the current position."""

    position: Position
    past: Past
    auto_moves: AutoMoves
    foundations_inferred: bool
    warnings: tuple[Caveat, ...] = ()


def read_game(body: object) -> GameState:
    """Read the fields of a `GameRequest` and an `EarlierRequest`, and ignore any others."""
    fields = with_pasted(read_object(body, "body"))
    rules = read_rules(fields.get("rules"))
    reading, earlier = read_start(fields, rules), read_earlier(fields, rules)
    start, sent = reading.position, read_moves(fields.get("history"), "history", rules)
    objects = [move for move in sent if isinstance(move, Move)]
    if len(objects) == len(sent):
        history, auto_moves, warnings = _play_objects(start, objects, fields)
    else:
        history, auto_moves, warnings = _play_texts(start, sent, fields)
    return GameState(
        history.position,
        Past.of(history, earlier),
        auto_moves,
        reading.foundations_inferred,
        warnings,
    )


def read_board(
    text: str | bytes, rules: Rules | None = None, *, layout: Layout | str | None = None
) -> Reading:
    """Read a position from a board's text, a deal number, or a pasted request or answer.

    Invalid or ambiguous text is refused. `layout` says whether the lines are rows or columns.
    Without `rules`, they are those that were pasted, and otherwise the classic ones.
    """
    sent = {"position": decode(text) if isinstance(text, bytes) else text, "layout": layout}
    game = read_game(sent | {"rules": rules and all_options(rules)})
    return Reading(game.position, game.foundations_inferred, game.warnings)


_Played: TypeAlias = tuple[History, AutoMoves, tuple[Caveat, ...]]


def _play_objects(start: Position, moves: list[Move], fields: Mapping[str, object]) -> _Played:
    read_choice(Dialect, fields.get("dialect", Dialect.STANDARD), "dialect")  # Unused, but checked.
    auto_moves = read_choice(AutoMoves, fields.get("auto_moves", AutoMoves.OMITTED), "auto_moves")
    # With no moves, the position stays as it was sent, with its automatic moves still due.
    history = play_through(start, moves, auto_moves) if moves else History(start, (), start, 0)
    return history, auto_moves, ()


def _play_texts(start: Position, sent: list[Move | str], fields: Mapping[str, object]) -> _Played:
    moves = parse_moves(sent, start.rules)
    read_as = read_options(fields.get("dialect"), fields.get("auto_moves"), sent)
    history = play_as(start, moves, read_as)
    if "dialect" not in fields and windows_differs(history, moves, read_as.auto_moves):
        return history, read_as.auto_moves, (make_warning("dialect_matters"),)
    return history, read_as.auto_moves, ()


def read_start(fields: Mapping[str, Any], rules: Rules) -> Reading:
    """Read the starting position from `deal` or `position`, exactly one of which must be sent."""
    if ("deal" in fields) == ("position" in fields):
        raise UnreadableError("deal_or_position", N_("Send exactly one of deal and position"))
    if "deal" in fields:
        return Reading(deal(fields["deal"], rules))
    return read_position(fields["position"], rules, fields.get("layout"))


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
        "warnings": [
            {"code": warning.code, "detail": warning.message} for warning in game.warnings
        ],
    }
