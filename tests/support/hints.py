"""Plays a game by hints alone, through the server or the offline coach."""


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
