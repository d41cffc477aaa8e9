"""The pieces that answers are made of: positions, rules, places and moves."""

from typing import Any, TypeAlias

from freecell.coach import LaterMove, Reason, Suggestion
from freecell.coach.reasons import landing_card
from freecell.moves import Column, Foundation, Move, Place
from freecell.notation import write_move
from freecell.position import Position, Turn
from freecell.request import GameState
from freecell.rules import Rules

Body: TypeAlias = dict[str, Any]


def position_json(position: Position) -> Body:
    clubs, diamonds, hearts, spades = position.foundations
    return {
        "columns": list(map(list, position.columns)),
        "cells": list(position.cells),
        "foundations": {"C": clubs, "D": diamonds, "H": hearts, "S": spades},
    }


def rules_json(rules: Rules) -> Body:
    return {
        "game": rules.game.value,
        "cells": rules.cells,
        "take_back": rules.take_back,
        "autoplay": rules.autoplay.value,
    }


def place_json(place: Place) -> Body:
    if isinstance(place, Foundation):
        return {"type": "foundation", "suit": place.suit.value}
    return {"type": "column" if isinstance(place, Column) else "cell", "index": place.index}


def game_json(game: GameState) -> Body:
    """The fields that every answer about a game carries."""
    return {
        "position": position_json(game.position),
        "rules": rules_json(game.position.rules),
        "auto_before": auto_before_json(game.position),
        "foundations_inferred": game.foundations_inferred,
    }


def auto_before_json(position: Position) -> list[Body]:
    return [bare_move_json(move) for move in position.autoplay()[0]]


def bare_move_json(move: Move) -> Body:
    return {
        "cards": list(move.cards),
        "from": place_json(move.source),
        "to": place_json(move.target),
    }


def move_json(turn: Turn, reason: Reason | None = None) -> Body:
    """A move with all that `word` needs to describe it."""
    code, card, later_move = reason or (None, None, None)
    return {
        **bare_move_json(turn.move),
        "onto": landing_card(turn),
        "auto": [bare_move_json(move) for move in turn.auto],
        "notation": write_move(turn),
        "reason": code and code.value,
        "reason_card": card,
        "later_move": later_move and _later_move_json(later_move),
    }


def suggestion_json(suggestion: Suggestion | None) -> Body | None:
    return move_json(*suggestion) if suggestion else None


def _later_move_json(later: LaterMove) -> Body:
    return {**bare_move_json(later.move), "onto": later.onto, "moves_ahead": later.moves_ahead}
