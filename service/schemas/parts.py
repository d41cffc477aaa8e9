"""The pieces that requests and answers share."""

from marshmallow import Schema

from freecell import Autoplay, Game, Suit, Verdict
from freecell.coach import Mark, ReasonCode
from freecell.rules import MAX_CELLS
from service.schemas.declare import (
    Answer,
    between,
    card,
    cards,
    choice,
    flag,
    many,
    number,
    one,
    text,
    whole,
)

MOVES_LEFT = "The moves that remain after those given; null without a win"


class Foundations(Schema):
    C = between(0, 13)
    D = between(0, 13)
    H = between(0, 13)
    S = between(0, 13)


class Position(Schema):
    columns = many(cards(), "8 columns; the last card of each is the playable one")
    cells = many(card(null=True))
    foundations = one(Foundations, "The rank on top of each; 0 is none")


class Rules(Answer):
    game = choice(Game)
    cells = between(0, MAX_CELLS)
    take_back = flag()
    autoplay = choice(Autoplay)


class RulesToUse(Schema):
    game = choice(Game, default="freecell")
    cells = between(0, MAX_CELLS, "4 by default; 8 in Eight Off, which needs 4", required=False)
    take_back = flag("A foundation's top card may return to a column", default=False)
    autoplay = choice(Autoplay, "`safe` sends harmless cards home by itself", default="safe")


class Place(Schema):
    type = choice(["column", "cell", "foundation"])
    index = between(0, 7, "Of a column or a cell", required=False)
    suit = choice(Suit, "Of a foundation", required=False)


MoveToPlay = Answer.from_dict(
    {"cards": cards("The first is the highest of a run"), "from": one(Place), "to": one(Place)},
    name="MoveToPlay",
)


class LaterMove(MoveToPlay):  # type: ignore[valid-type, misc]
    onto = card(null=True)
    moves_ahead = whole()


class Move(MoveToPlay):  # type: ignore[valid-type, misc]
    onto = card("The card that it lands on", null=True)
    auto = many(MoveToPlay, "The automatic moves that follow, in order")
    notation = text("Standard notation")
    reason = choice(ReasonCode, "Why a suggested move is good", null=True)
    reason_card = card("The card that the reason is about", null=True)
    later_move = one(LaterMove, "What `makes_room` makes room for", null=True)
    reason_text = text("The reason in words", null=True)
    text = text("The move in words")


class JudgedMove(Move):
    verdict = choice(Verdict, "Of the position after the move")
    moves_left = whole(MOVES_LEFT, null=True)


class ReviewedMove(JudgedMove):
    index = whole("Its place in `history` as sent")
    mark = choice(Mark, "Null once the game is lost, or if the budget ran out", null=True)
    auto_before = many(MoveToPlay, "Automatic moves that are due before `better_move`")
    better_move = one(Move, null=True)


class Undo(Answer):
    count = whole("How many entries of `history` to take back")
    proved = flag("False if a search ran out of budget, so that fewer may be enough")
    position = one(Position, "After taking them back")
    auto_before = many(MoveToPlay)
    better_move = one(Move, null=True)
    moves_left = whole(MOVES_LEFT)
    position_after = one(Position)
    text = text()


class Search(Answer):
    positions = whole()
    milliseconds = number()
    cached = flag("The answer came from a stored line")


class Problem(Answer):
    """RFC 9457. The error's parameters come as further fields."""

    status = whole()
    title = text()
    code = text("Stable, for programs")
    detail = text("The cause and its place, in the caller's language")
