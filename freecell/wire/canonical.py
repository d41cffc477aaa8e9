"""Writes a game in the one short form that a job stores, and reads it back.

Requests for the same game become equal JSON, however they were written.
"""

from functools import cache, partial
from typing import Final

from freecell.coach.advice import Past
from freecell.game.cards import KING, SUITS, Card
from freecell.game.history import AutoMoves, History, play_through
from freecell.game.moves import CELLS, COLUMNS, FOUNDATIONS, Move, Place
from freecell.game.position import Position
from freecell.game.rules import Rules, stable_options
from freecell.notation.input_warnings import make_warning
from freecell.wire import Json
from freecell.wire.games import GameState

_PLACES: Final[tuple[Place, ...]] = (*COLUMNS, *CELLS, *FOUNDATIONS)
_PLACE_NUMBERS: Final = {place: number for number, place in enumerate(_PLACES)}
_EMPTY_CELL: Final = "--"


def write_canonical(game: GameState, *, with_past: bool) -> Json:
    """Without `with_past`, the history and the undo stack are left out."""
    history = game.past.history() if with_past else None
    previous = game.past.previous if with_past else None
    return {
        "position": _write_position(game.position),
        "rules": stable_options(game.position.rules),
        "foundations_inferred": game.foundations_inferred,
        "warnings": [warning.code for warning in game.warnings],
        "earlier": list(map(_write_position, game.past.earlier)) if with_past else [],
        "history": _write_history(history, game.auto_moves) if history and history.sent else None,
        "previous": _write_position(previous) if previous else None,
    }


def read_canonical(fields: Json) -> GameState:
    """The history is not replayed until the coach asks for it."""
    rules, history = Rules(**fields["rules"]), fields["history"]
    position = _read_position(fields["position"], rules)
    unplayed = partial(History, position, (), position, 0)
    past = Past(
        cache(partial(_read_history, history, rules)) if history else unplayed,
        [_read_position(text, rules) for text in fields["earlier"]],
        _read_position(fields["previous"], rules) if fields["previous"] else None,
    )
    return GameState(
        position,
        past,
        AutoMoves(history["auto_moves"]) if history else AutoMoves.OMITTED,
        fields["foundations_inferred"],
        tuple(map(make_warning, fields["warnings"])),
    )


def _write_history(history: History, auto_moves: AutoMoves) -> Json:
    """A move is its cards and the numbers of its two places, as answers use the caller's places."""
    moves = {index: turn.move for index, turn in history.entries} | dict(history.skipped)
    return {
        "start": _write_position(history.start),
        "moves": [
            ["".join(cards), _PLACE_NUMBERS[source], _PLACE_NUMBERS[target]]
            for cards, source, target in map(moves.__getitem__, range(history.sent))
        ],
        "auto_moves": auto_moves,
        "autoplay_first": not history.entries or history.entries[0].turn.before != history.start,
    }


def _read_history(fields: Json, rules: Rules) -> History:
    moves = [
        Move(tuple(map(Card, _codes(cards))), _PLACES[source], _PLACES[target])
        for cards, source, target in fields["moves"]
    ]
    start, auto_moves = _read_position(fields["start"], rules), AutoMoves(fields["auto_moves"])
    return play_through(start, moves, auto_moves, autoplay_first=fields["autoplay_first"])


def _write_position(position: Position) -> str:
    """The cells and then each column, with slashes between them."""
    piles = (position.cells, *position.columns)
    return "/".join("".join(card or _EMPTY_CELL for card in pile) for pile in piles)


def _read_position(text: str, rules: Rules) -> Position:
    cells, *columns = map(_codes, text.split("/"))
    return Position(
        columns,
        [None if code == _EMPTY_CELL else code for code in cells],
        [KING - text.count(suit) for suit in SUITS],  # No rank is written with a suit's letter.
        rules,
    )


def _codes(text: str) -> list[str]:
    return [text[at : at + 2] for at in range(0, len(text), 2)]
