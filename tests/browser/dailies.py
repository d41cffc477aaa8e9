"""Sets a short game as today's deal, so that a test can win it in a few moves."""

from tests.browser.boards import SHORT_GAME

ADMIN_KEY = "boss"
LABEL = "<b>No. 7</b>"  # The page must show this markup as text.


def set_todays_deal(service, position=SHORT_GAME):
    """Replace today's deal, and return it with the moves that win it under the key `win`."""
    day = service.get("/v1/daily").json()["date"]
    body = {"position": position, "label": LABEL, "replace": True, "wait": 25}
    headers = {"Authorization": f"Bearer {ADMIN_KEY}"}
    daily = service.request("PUT", f"/v1/daily/{day}", json=body, headers=headers).json()
    win = service.post("/v1/solve", {"position": position}).json()["moves"]
    assert len(win) > 1
    return daily | {"win": win}
