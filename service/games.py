"""Reading the game and the moves in a request, within the service's limits."""

from freecell import Move
from freecell.request import GameState, read_game, read_moves
from service import problems
from service.limits import MAX_MOVES
from worker.jobs import Json


def game_in(body: Json) -> GameState:
    _check_length(body.get("history"), "history")
    return read_game(body)


def moves_in(body: Json) -> list[Move | str]:
    _check_length(body["moves"], "moves")
    return read_moves(body["moves"])


def _check_length(moves: object, field: str) -> None:
    if isinstance(moves, str) and len(moves) > MAX_MOVES:
        moves = read_moves(moves, field)
    if isinstance(moves, list) and len(moves) > MAX_MOVES:
        raise problems.too_many_moves(field, len(moves))
