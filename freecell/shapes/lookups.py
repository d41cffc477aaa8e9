"""The answers that need no search. They are never stored, so they come already worded."""

from collections.abc import Mapping, Sequence
from enum import Enum

from freecell.coach import inspect
from freecell.daily import RatedDeal
from freecell.deals import deal
from freecell.errors import FreeCellError, IllegalMoveError
from freecell.history import AutoMoves, replay
from freecell.language import say
from freecell.messages import Message
from freecell.moves import Cell, Column, Foundation, Move
from freecell.request import GameState
from freecell.rules import Rules
from freecell.shapes.parts import Body, game_json, move_json, place_json, position_json, rules_json
from freecell.shapes.wording import word


def inspect_body(game: GameState, lang: str = "en") -> Body:
    seen = inspect(game.position)
    body = {
        "won": seen.position.won,
        "no_moves": seen.position.no_moves,
        "can_finish": seen.position.can_finish,
        "finish": [move_json(turn) for turn in seen.finish],
        "run_limit": {
            "to_column": seen.position.run_limit(),
            "to_empty_column": seen.position.run_limit(to_empty_column=True),
        },
        "legal_moves": [move_json(turn) for turn in seen.legal_moves],
    }
    return word(body, lang) | game_json(game)


def verify_body(
    game: GameState,
    moves: str | Sequence[Move | str],
    auto_moves: AutoMoves | str = AutoMoves.OMITTED,
    lang: str = "en",
) -> Body:
    """An illegal move is an answer, but an unreadable one raises `UnreadableError`."""
    try:
        played = replay(game.position, moves, auto_moves)
    except IllegalMoveError as error:
        # A game shows `detail` as its player tries the move, where a move number means nothing.
        refusal = error_body(error, lang) | {"detail": say(error.message, lang)}
        return {"valid": False, **refusal, **game_json(game)}
    return {
        "valid": True,
        "won": played.position.won,
        "length": len(played.entries),
        "position_after": position_json(played.position),
        **game_json(game),
    }


def deal_body(number: int, rules: Rules) -> Body:
    return {
        "deal": number,
        "numbering": "microsoft",
        "position": position_json(deal(number, rules)),
        "rules": rules_json(rules),
    }


def rated_deal_body(rated: RatedDeal) -> Body:
    return deal_body(rated.number, rated.rules) | {
        "difficulty": rated.difficulty.value,
        "cells_needed": rated.cells_needed,
        "par": rated.par,
    }


def error_body(error: FreeCellError, lang: str = "en") -> Body:
    """The error's `code` and `detail`, and its parameters as fields."""
    fields = {name: _param_json(value, lang) for name, value in error.params.items()}
    return fields | {"code": error.code, "detail": error.detail(lang)}


def _param_json(value: object, lang: str) -> object:
    match value:
        case Column() | Cell() | Foundation():
            return place_json(value)
        case Message():
            return say(value, lang)
        case Enum():
            return value.value
        case list() | tuple():
            return [_param_json(item, lang) for item in value]
        case Mapping():
            return {name: _param_json(item, lang) for name, item in value.items()}
        case _:
            return value
