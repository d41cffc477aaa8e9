"""The questions that the rules alone answer."""

from collections.abc import Mapping
from typing import Annotated, Any, NotRequired, TypedDict

from freecell.coach import inspect
from freecell.game.history import AutoMoves
from freecell.game.position import Position
from freecell.notation import Dialect, verify
from freecell.wire.games import AboutGameJson, GameRequest, GameState, about_game_json, read_game
from freecell.wire.moves import MoveJson, MovesToPlay, move_json, read_moves
from freecell.words.messages import Message


class RunLimitJson(TypedDict):
    to_column: int
    to_empty_column: int


class InspectionJson(AboutGameJson):
    won: bool
    no_moves: Annotated[bool, "No legal move is left"]
    can_finish: Annotated[bool, "All cards can go home in order"]
    finish: list[MoveJson]
    run_limit: Annotated[RunLimitJson, "The most cards that move as one"]
    legal_moves: Annotated[list[MoveJson], "Each card's moves come best first, for tap-to-move"]


def inspection_json(game: GameState) -> InspectionJson:
    seen = inspect(game.position)
    return {
        "won": seen.position.won,
        "no_moves": seen.position.no_moves,
        "can_finish": seen.position.can_finish,
        "finish": list(map(move_json, seen.finish)),
        "run_limit": {
            "to_column": seen.position.run_limit(),
            "to_empty_column": seen.position.run_limit(to_empty_column=True),
        },
        "legal_moves": list(map(move_json, seen.legal_moves)),
        **about_game_json(game),
    }


class VerifyRequest(GameRequest):
    moves: Annotated[MovesToPlay, "The moves to check, in the forms of `history`"]


class ReadAsJson(TypedDict):
    dialect: Dialect
    auto_moves: AutoMoves


class VerificationJson(AboutGameJson):
    """An illegal move's parameters come as further fields."""

    valid: bool
    read_as: Annotated[
        ReadAsJson, "If neither was sent, another reading is taken where only it wins"
    ]
    won: NotRequired[Annotated[bool, "If valid"]]
    length: NotRequired[Annotated[int, "If valid"]]
    position_after: NotRequired[Annotated[Position, "If valid"]]
    index: NotRequired[Annotated[int, "If not: the illegal entry"]]
    code: NotRequired[Annotated[str, "If not: the rule that it breaks"]]
    detail: NotRequired[Annotated[Message, "If not: that rule in words"]]


def verification_json(request: Mapping[str, Any]) -> VerificationJson:
    """An illegal move is an answer, but an unreadable one raises `UnreadableError`."""
    game, sent = read_game(request), request["moves"]
    checked = verify(
        game.position,
        sent if isinstance(sent, str) else read_moves(sent),
        dialect=request.get("dialect"),
        auto_moves=request.get("auto_moves"),
    )
    dialect, auto_moves = checked.read_as
    answer: VerificationJson = {
        "valid": checked.error is None,
        "read_as": {"dialect": dialect, "auto_moves": auto_moves},
        **about_game_json(game._replace(warnings=game.warnings + checked.warnings)),  # type: ignore[typeddict-item]
    }
    if played := checked.history:
        answer |= {
            "won": checked.won,
            "length": len(played.entries),
            "position_after": played.position,
        }
    if error := checked.error:
        # A game shows `detail` as its player tries the move, where a move number means nothing.
        answer |= {"code": error.code, "detail": error.message}
        return error.params | answer  # type: ignore[return-value]
    return answer
