"""The JSON for a move in an answer, and for the lists of moves that callers send."""

from collections.abc import Mapping
from typing import Annotated, TypeAlias, TypedDict

from freecell.coach import Goal, GoalKind, LaterMove, Reason, ReasonCode, Suggestion
from freecell.coach.phrases import goal_message, move_message, reason_message
from freecell.coach.reasons import landing_card
from freecell.coach.suggestions import sentence_for
from freecell.game.cards import Card
from freecell.game.errors import FreeCellError
from freecell.game.fields import invalid
from freecell.game.moves import Move
from freecell.game.position import Position, Turn
from freecell.game.rules import CLASSIC, Rules
from freecell.notation.move_lists import split_moves
from freecell.notation.standard import write_move
from freecell.wire import Length
from freecell.wire.limits import MAX_MOVES
from freecell.wire.parts import MoveToPlayJson, move_to_play_json, read_move
from freecell.words.messages import N_, Message


class LaterMoveJson(MoveToPlayJson):
    onto: Card | None
    moves_ahead: int


class GoalJson(TypedDict):
    kind: GoalKind
    card: Annotated[Card, "The card that goes home, or that is at the base of the column"]
    moves_ahead: Annotated[int, "0 means this move or its autoplay"]


class MoveJson(MoveToPlayJson):
    onto: Annotated[Card | None, "The card that it lands on"]
    auto: Annotated[list[MoveToPlayJson], "The automatic moves that follow, in order"]
    notation: Annotated[str, "Standard notation"]
    text: Annotated[Message, "The move in words"]
    reason: Annotated[ReasonCode | None, "Why a suggested move is good"]
    reason_card: Annotated[Card | None, "The card that the reason is about"]
    reason_text: Annotated[Message | None, "The reason in words"]
    later_move: Annotated[LaterMoveJson | None, "For `makes_room`: the move that it allows"]
    goal: Annotated[
        GoalJson | None, "The next gain of the win. It stays the same until it is reached"
    ]
    goal_text: Annotated[Message | None, "The one sentence to show with a suggested move"]


def move_json(turn: Turn, reason: Reason | None = None, goal: Goal | None = None) -> MoveJson:
    code, card, later = reason or (None, None, None)
    onto = landing_card(turn)
    return {
        **move_to_play_json(turn.move),
        "onto": onto,
        "auto": list(map(move_to_play_json, turn.auto)),
        "notation": write_move(turn),
        "text": move_message(turn.move, onto),
        "reason": code,
        "reason_card": card,
        "reason_text": reason_message(reason) if reason else None,
        "later_move": _later_move_json(later) if later else None,
        "goal": _goal_json(goal) if goal else None,
        "goal_text": goal_message(goal, turn.move) if goal else None,
    }


def _later_move_json(later: LaterMove) -> LaterMoveJson:
    return {**move_to_play_json(later.move), "onto": later.onto, "moves_ahead": later.moves_ahead}


def _goal_json(goal: Goal) -> GoalJson:
    return {"kind": goal.kind, "card": goal.card, "moves_ahead": goal.moves_ahead}


def suggestion_json(suggestion: Suggestion) -> MoveJson:
    move = move_json(suggestion.turn, suggestion.reason, suggestion.goal)
    move["goal_text"] = sentence_for(suggestion)
    return move


def autoplay_json(position: Position) -> list[MoveToPlayJson]:
    """The automatic moves that are due in `position`."""
    return list(map(move_to_play_json, position.autoplay()[0]))


MovesToPlay: TypeAlias = (
    str | Annotated[list[MoveJson | MoveToPlayJson | str], Length(0, MAX_MOVES)]
)


def read_moves(value: object, field: str = "moves", rules: Rules = CLASSIC) -> list[Move | str]:
    """Read a text in notation, or a list of move objects and strings, into a list for `replay`."""
    if value is None:
        return []
    if isinstance(value, str):
        return list(split_moves(value, rules.columns))
    if not isinstance(value, list | tuple):
        raise invalid(field, N_("{field} must be a list of moves or a text in standard notation"))
    moves: list[Move | str] = []
    try:
        for index, entry in enumerate(value):
            moves.append(_read_entry(entry, f"{field}[{index}]"))
    except FreeCellError as error:
        error.at_move(len(moves))
        raise
    return moves


def _read_entry(entry: object, field: str) -> Move | str:
    if isinstance(entry, str):
        return entry
    if not isinstance(entry, Mapping):
        raise invalid(field, N_("{field} must be an object or a text"))
    return read_move(entry, field)
