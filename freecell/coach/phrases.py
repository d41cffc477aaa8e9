"""The translatable sentences that describe moves, reasons, goals and undos."""

from typing import Final, NamedTuple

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


class GoalSentences(NamedTuple):
    now: str  # For the move that reaches the goal.
    later: str  # For the moves before it.
    ahead: str  # For a rescue that stops short of it.


# The JavaScript package is built with these tables too.
GOALS: Final = {
    GoalKind.SENDS_HOME: GoalSentences(
        N_("This lets {card} go home {when}"),
        N_("This lets {card} go home {when}"),
        N_("After {count:# move|# moves}, {card} can go home in {more:# more move|# more moves}"),
    ),
    GoalKind.EMPTIES_COLUMN: GoalSentences(
        N_("This empties a column"),
        N_("This lets you empty a column {when}"),
        N_(
            "After {count:# move|# moves}, "
            "a column can be emptied in {more:# more move|# more moves}"
        ),
    ),
    GoalKind.WINS_GAME: GoalSentences(
        N_("This wins the game"),
        N_("This lets you win the game {when}"),
        N_("After {count:# move|# moves}, the game can be won in {more:# more move|# more moves}"),
    ),
}
WHEN: Final = (N_("at once"), N_("with the next move"), N_("{count:# move|# moves} later"))
GAINS: Final = (
    N_("{count:a card goes|# cards go} home"),
    N_("{count:a column is|# columns are} emptied"),
    N_("{count:a cell is|# cells are} freed"),
)
REVERSES_LAST_MOVE: Final = N_("This takes back your last move")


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


def goal_message(goal: Goal, move: Move) -> Message:
    """The sentence for a `move` that has this `goal`."""
    ahead = goal.moves_ahead
    if goal.kind is GoalKind.SENDS_HOME and isinstance(move.target, Foundation):
        return Message(_REASONS[ReasonCode.GOES_HOME], {})
    when = Message(WHEN[min(ahead, len(WHEN) - 1)], {"count": ahead})
    sentences = GOALS[goal.kind]
    return Message(sentences.later if ahead else sentences.now, {"card": goal.card, "when": when})


def summary_message(count: int, before: Position, after: Position, goal: Goal) -> Message:
    """Describe what `count` moves have gained or, by the last one's `goal`, are about to."""
    reached = None if goal.moves_ahead else goal.kind
    amounts = (
        max(sum(after.foundations) - sum(before.foundations), reached is GoalKind.SENDS_HOME),
        max(after.empty_columns - before.empty_columns, reached is GoalKind.EMPTIES_COLUMN),
        after.free_cells - before.free_cells,
    )
    gains = [
        Message(gain, {"count": int(amount)})
        for gain, amount in zip(GAINS, amounts, strict=True)
        if amount > 0
    ]
    if after.won:
        return Message(N_("In {count:# move|# moves}, the game is won"), {"count": count})
    if gains:
        return Message(N_("In {count:# move|# moves}, {gains}"), {"count": count, "gains": gains})
    params = {"count": count, "card": goal.card, "more": goal.moves_ahead}
    return Message(GOALS[goal.kind].ahead, params)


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
