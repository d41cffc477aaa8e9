"""Sets a short game as today's deal, so that a test can win it in a few moves."""

from tests.browser.boards import SHORT_GAME

ADMIN_KEY = "boss"
LABEL = "<b>No. 7</b>"  # The page must show this markup as text.


def set_todays_deal(service, position=SHORT_GAME, *, rules=None, track="main", day=None):
    """Replace today's deal, and return it with the moves that win it under the key `win`."""
    day = day or service.get("/v1/daily?track=example").json()["date"]
    game = {"position": position, "rules": rules}
    body = game | {"label": LABEL, "replace": True, "wait": 25}
    headers = {"Authorization": f"Bearer {ADMIN_KEY}"}
    path = f"/v1/daily/{day}?track={track}"
    daily = service.request("PUT", path, json=body, headers=headers).json()
    win = service.post("/v1/solve", game).json()["moves"]
    assert len(win) > 1
    return daily | {"win": win}
