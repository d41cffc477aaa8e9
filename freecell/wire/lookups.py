"""The questions that the rules alone answer."""

from collections.abc import Sequence
from typing import Annotated, NotRequired, TypedDict

from freecell.coach import inspect
from freecell.game.errors import IllegalMoveError
from freecell.game.moves import Move
from freecell.game.position import Position
from freecell.notation import replay
from freecell.wire.games import AboutGameJson, GameRequest, GameState, about_game_json
from freecell.wire.moves import MoveJson, MovesToPlay, move_json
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


class VerificationJson(AboutGameJson):
    """An illegal move's parameters come as further fields."""

    valid: bool
    won: NotRequired[Annotated[bool, "If valid"]]
    length: NotRequired[Annotated[int, "If valid"]]
    position_after: NotRequired[Annotated[Position, "If valid"]]
    index: NotRequired[Annotated[int, "If not: the illegal entry"]]
    code: NotRequired[Annotated[str, "If not: the rule that it breaks"]]
    detail: NotRequired[Annotated[Message, "If not: that rule in words"]]


def verification_json(game: GameState, moves: str | Sequence[Move | str]) -> VerificationJson:
    """An illegal move is an answer, but an unreadable one raises `UnreadableError`."""
    answer: VerificationJson = {"valid": False, **about_game_json(game)}  # type: ignore[typeddict-item]
    try:
        played = replay(game.position, moves, game.auto_moves)
    except IllegalMoveError as error:
        # A game shows `detail` as its player tries the move, where a move number means nothing.
        answer |= {"code": error.code, "detail": error.message}
        return error.params | answer  # type: ignore[return-value]
    won, length = played.position.won, len(played.entries)
    answer |= {"valid": True, "won": won, "length": length, "position_after": played.position}
    return answer
