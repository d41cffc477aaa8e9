"""Adds the sentences to an answer, in the caller's language."""

from freecell.cards import Card, Suit
from freecell.coach import LaterMove, Reason, ReasonCode
from freecell.coach.phrases import move_message, reason_message, undo_message
from freecell.language import say
from freecell.moves import CELLS, COLUMNS, Foundation, Move, Place
from freecell.shapes.parts import Body


def word(body: Body, lang: str = "en") -> Body:
    """A copy of `body` with `text` and `reason_text` on each move, and `text` on an undo."""
    worded = dict(body)
    for name in ("move", "better_move"):
        if body.get(name):
            worded[name] = _word_move(body[name], lang)
    for name in ("moves", "legal_moves", "finish"):
        if name in body:
            worded[name] = [_word_move(move, lang) for move in body[name]]
    if undo := body.get("undo"):
        text = say(undo_message(undo["count"], proved=undo["proved"]), lang)
        worded["undo"] = word(undo, lang) | {"text": text}
    return worded


def _word_move(move: Body, lang: str) -> Body:
    return word(move, lang) | {
        "text": say(move_message(_move(move), _card(move["onto"])), lang),
        "reason_text": say(reason_message(_reason(move)), lang) if move["reason"] else None,
    }


def _reason(move: Body) -> Reason:
    later = move["later_move"]
    return Reason(
        ReasonCode(move["reason"]),
        _card(move["reason_card"]),
        later and LaterMove(_move(later), _card(later["onto"]), later["moves_ahead"]),
    )


def _move(move: Body) -> Move:
    return Move(tuple(map(Card, move["cards"])), _place(move["from"]), _place(move["to"]))


def _place(place: Body) -> Place:
    if place["type"] == "foundation":
        return Foundation(Suit(place["suit"]))
    index: int = place["index"]
    return COLUMNS[index] if place["type"] == "column" else CELLS[index]


def _card(code: str | None) -> Card | None:
    return Card(code) if code else None
