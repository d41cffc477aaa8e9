"""The JSON for `inspect` and `verify`, which need only the rules and no search."""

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
    run_limit: Annotated[RunLimitJson, "The most cards that can move at once"]
    legal_moves: Annotated[list[MoveJson], "Each card's moves come best first, for tap-to-move"]


def inspection_json(game: GameState) -> InspectionJson:
    inspection = inspect(game.position)
    return {
        "won": inspection.position.won,
        "no_moves": inspection.position.no_moves,
        "can_finish": inspection.position.can_finish,
        "finish": list(map(move_json, inspection.finish)),
        "run_limit": {
            "to_column": inspection.position.run_limit(),
            "to_empty_column": inspection.position.run_limit(to_empty_column=True),
        },
        "legal_moves": list(map(move_json, inspection.legal_moves)),
        **about_game_json(game),
    }


class VerifyRequest(GameRequest):
    moves: Annotated[MovesToPlay, "The moves to check, in the forms of `history`"]


class ReadAsJson(TypedDict):
    dialect: Dialect
    auto_moves: AutoMoves


class VerificationJson(AboutGameJson):
    """If a move is illegal, the parameters of its error are added as further fields."""

    valid: bool
    read_as: Annotated[
        ReadAsJson,
        "The options used. If neither was sent, they may be ones under which the moves win",
    ]
    won: NotRequired[Annotated[bool, "If valid"]]
    length: NotRequired[Annotated[int, "If valid"]]
    position_after: NotRequired[Annotated[Position, "If valid"]]
    index: NotRequired[Annotated[int, "If not valid: the index of the illegal move"]]
    code: NotRequired[Annotated[str, "If not valid: the rule that it breaks"]]
    detail: NotRequired[Annotated[Message, "If not valid: that rule in words"]]


def verification_json(request: Mapping[str, Any]) -> VerificationJson:
    """Verify a request's moves.

    An illegal move gives an answer with `valid: false`. An unreadable move raises
    `UnreadableError`.
    """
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
        # `detail` has no move number, because a game shows it to the player who just tried the
        # move.
        answer |= {"code": error.code, "detail": error.message}
        return error.params | answer  # type: ignore[return-value]
    return answer
