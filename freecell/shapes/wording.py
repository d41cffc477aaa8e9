"""Adds the sentences to an answer, in the caller's language."""

from typing import Final

from freecell.cards import Card
from freecell.coach import ReasonCode
from freecell.language import say
from freecell.messages import N_, Message
from freecell.shapes.parts import Body

_MOVES: Final = {
    "card": N_("Put {cards} on {onto}"),
    "column": N_("Move {cards} to an empty column"),
    "cell": N_("Move {cards} to a free cell"),
    "foundation": N_("Move {cards} to the foundation"),
}
_TAKE_BACKS: Final = {
    "card": N_("Take {cards} back from the foundation and put it on {onto}"),
    "column": N_("Take {cards} back from the foundation into an empty column"),
}
_LATER_MOVES: Final = {
    "card": N_("put {cards} on {onto}"),
    "column": N_("move {cards} to an empty column"),
    "foundation": N_("get {cards} to the foundation"),
}
_REASONS: Final = {
    ReasonCode.GOES_HOME: N_("It is the next card for its foundation"),
    ReasonCode.FREES_ACE: N_("This frees {card}"),
    ReasonCode.FREES_NEXT_CARD: N_("This frees {card}, the next card for its foundation"),
    ReasonCode.EMPTIES_COLUMN: N_("This empties a column"),
    ReasonCode.FREES_CELL: N_("This frees a cell"),
    ReasonCode.BUILDS_RUN: N_("This builds a run on {card}"),
    ReasonCode.LEADS_TO_WIN: N_("This leads to a win"),
}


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
        worded["undo"] = word(undo, lang) | {"text": say(_undo_message(undo), lang)}
    return worded


def _word_move(move: Body, lang: str) -> Body:
    worded = word(move, lang)
    templates = _TAKE_BACKS if move["from"]["type"] == "foundation" else _MOVES
    worded["text"] = say(_move_message(move, templates), lang)
    worded["reason_text"] = say(_reason_message(move), lang) if move["reason"] else None
    return worded


def _move_message(move: Body, templates: dict[str, str]) -> Message:
    params = {"cards": tuple(map(Card, move["cards"])), "onto": _card(move["onto"])}
    return Message(templates["card" if move["onto"] else move["to"]["type"]], params)


def _reason_message(move: Body) -> Message:
    later = move["later_move"]
    if later is None:
        return Message(_REASONS[move["reason"]], {"card": _card(move["reason_card"])})
    template = (
        N_("This makes room to {action} with the next move")
        if later["moves_ahead"] == 1
        else N_("This makes room to {action}, {count:# move|# moves} later")
    )
    action = _move_message(later, _LATER_MOVES)
    return Message(template, {"action": action, "count": later["moves_ahead"]})


def _undo_message(undo: Body) -> Message:
    template = (
        N_("Take back {count:# move|# moves}, and the game can be won")
        if undo["proved"]
        else N_("Take back {count:# move|# moves}, and the game can be won; fewer may be enough")
    )
    return Message(template, {"count": undo["count"]})


def _card(code: str | None) -> Card | None:
    return Card(code) if code else None
