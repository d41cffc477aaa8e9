"""The translatable sentences that describe moves, reasons, goals and undos."""

from typing import Final

from freecell.coach.goals import Goal, GoalKind
from freecell.coach.reasons import LaterMove, Reason, ReasonCode
from freecell.game.cards import Card
from freecell.game.moves import Cell, Foundation, Move
from freecell.game.position import Position
from freecell.words.messages import N_, Message

_REASONS: Final = {
    ReasonCode.GOES_HOME: N_("It is the next card for its foundation"),
    ReasonCode.FREES_ACE: N_("This frees {card}"),
    ReasonCode.FREES_NEXT_CARD: N_("This frees {card}, the next card for its foundation"),
    ReasonCode.EMPTIES_COLUMN: N_("This empties a column"),
    ReasonCode.FREES_CELL: N_("This frees a cell"),
    ReasonCode.BUILDS_RUN: N_("This builds a run on {card}"),
    ReasonCode.LEADS_TO_WIN: N_("This leads to a win"),
}


def move_message(move: Move, onto: Card | None) -> Message:
    """Describe `move` by its cards, as a player would. `onto` is the card that it lands on."""
    if isinstance(move.source, Foundation):
        template = (
            N_("Take {cards} back from the foundation and put it on {onto}")
            if onto
            else N_("Take {cards} back from the foundation into an empty column")
        )
    elif isinstance(move.target, Foundation):
        template = N_("Move {cards} to the foundation")
    elif isinstance(move.target, Cell):
        template = N_("Move {cards} to a free cell")
    else:
        template = N_("Put {cards} on {onto}") if onto else N_("Move {cards} to an empty column")
    return Message(template, {"cards": move.cards, "onto": onto})


def reason_message(reason: Reason) -> Message:
    later = reason.later_move
    if later is None:
        return Message(_REASONS[reason.code], {"card": reason.card})
    template = (
        N_("This makes room to {action} with the next move")
        if later.moves_ahead == 1
        else N_("This makes room to {action}, {count:# move|# moves} later")
    )
    return Message(template, {"action": _action_message(later), "count": later.moves_ahead})


def goal_message(goal: Goal) -> Message:
    if goal.kind is GoalKind.WINS_GAME:
        return Message(N_("This wins the game"), {})
    when = (
        (N_("at once"), N_("with the next move"))[goal.moves_ahead]
        if goal.moves_ahead < 2
        else N_("{count:# move|# moves} later")
    )
    template = (
        N_("This lets {card} go home {when}")
        if goal.kind is GoalKind.SENDS_HOME
        else N_("This lets you empty a column {when}")
    )
    return Message(
        template, {"card": goal.card, "when": Message(when, {"count": goal.moves_ahead})}
    )


def summary_message(count: int, before: Position, after: Position, goal: Goal | None) -> Message:
    """Describe what `count` moves achieve. If nothing is gained yet, use the last one's `goal`."""
    counted = [
        (
            N_("{count:a card goes|# cards go} home"),
            sum(after.foundations) - sum(before.foundations),
        ),
        (
            N_("{count:a column is|# columns are} emptied"),
            after.empty_columns - before.empty_columns,
        ),
        (N_("{count:a cell is|# cells are} freed"), after.free_cells - before.free_cells),
    ]
    gains = [Message(gain, {"count": amount}) for gain, amount in counted if amount > 0]
    if after.won:
        template = N_("In {count:# move|# moves}, the game is won")
    elif gains:
        template = N_("In {count:# move|# moves}, {gains}")
    elif goal and goal.kind is GoalKind.SENDS_HOME:
        template = N_("In {count:# move|# moves}, you work towards sending {card} home")
    elif goal:
        template = N_("In {count:# move|# moves}, you work towards an empty column")
    else:
        template = N_("In {count:# move|# moves}, you come closer to a win")
    return Message(template, {"count": count, "gains": gains, "card": goal and goal.card})


def undo_message(count: int, *, proved: bool) -> Message:
    template = (
        N_("Take back {count:# move|# moves}, and the game can be won")
        if proved
        else N_("Take back {count:# move|# moves}, and the game can be won; fewer may be enough")
    )
    return Message(template, {"count": count})


def _action_message(later: LaterMove) -> Message:
    """Describe a later move as a phrase that follows "This makes room to"."""
    if later.onto:
        template = N_("put {cards} on {onto}")
    elif isinstance(later.move.target, Foundation):
        template = N_("get {cards} to the foundation")
    else:
        template = N_("move {cards} to an empty column")
    return Message(template, {"cards": later.move.cards, "onto": later.onto})
