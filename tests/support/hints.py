"""Plays a game by hints alone, through the library, the server or the offline coach."""

from freecell import GoalKind


def follow_hints(ask, game):
    """Follow the hints from `ask(route, body)`, check that they win, and return the verdict."""
    history, hint = [], ask("hint", game)
    while move := hint["move"]:
        history.append({name: move[name] for name in ("cards", "from", "to")})
        hint, before = ask("hint", game | {"history": history}), hint
        assert hint["verdict"] == "solvable"
        assert not hint["move"] or hint["moves_left"] < before["moves_left"]
    assert ask("verify", game | {"moves": history})["won"] == (hint["verdict"] == "solvable")
    return hint["verdict"]


def hinted_moves(coach, start, most=1000, effort="normal"):
    """The `Suggestion` of each hint, for a player who follows `most` of them."""
    moves, position, earlier = [], start, []
    while len(moves) < most and (move := coach.hint(position, effort, earlier=earlier).move):
        moves.append(move)
        position, earlier = move.turn.after, [position]
    return moves


def is_reached(moves):
    """Whether the first suggestion's goal comes true exactly when it says."""
    goal = moves[0].goal
    turn = moves[goal.moves_ahead].turn
    if goal.kind is GoalKind.EMPTIES_COLUMN:
        columns = zip(turn.before.columns, turn.after.columns, strict=True)
        return any(before[:1] == (goal.card,) and not after for before, after in columns)
    was, now = (
        position.foundations[goal.card.suit_index] for position in (turn.before, turn.after)
    )
    return was < goal.card.rank <= now and turn.after.won == (goal.kind is GoalKind.WINS_GAME)
