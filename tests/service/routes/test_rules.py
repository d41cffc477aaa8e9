"""The list of games and options."""

import re

from freecell import Autoplay, Game, Rules, Runs
from freecell.game.rules import OPTIONS


def test_it_lists_every_choice_that_a_game_takes_and_no_other(api):
    games = api.get("/v1/rules").json["games"]
    assert [game["game"] for game in games] == list(Game)
    candidates = [*range(-1, 10), "true", "false", *Autoplay, *Runs]
    for game in games:
        assert ["game", *(option["name"] for option in game["options"])] == list(OPTIONS)
        for option in game["options"]:
            name, listed = option["name"], {str(it["value"]).lower() for it in option["choices"]}
            assert option["usual"] == getattr(Rules(game["game"]), name)
            path = f"/v1/deals/1?game={game['game']}&{name}="
            answers = [api.get(f"{path}{value}").json for value in candidates]
            assert listed == {str(it["rules"][name]).lower() for it in answers if "rules" in it}


def test_its_titles_are_distinct_and_in_the_callers_language(api):
    for option in api.get("/v1/rules?lang=ru").json["games"][0]["options"]:
        titles = [option["title"], *(choice["title"] for choice in option["choices"])]
        assert len(set(titles)) == len(titles)
        assert not re.search("[a-z]", "".join(titles))


def test_any_key_opens_it(make_api):
    api = make_api(public_keys=("page",), public_routes=("rate",))
    assert api.get("/v1/rules").status_code == 401
    assert api.get("/v1/rules", headers={"Authorization": "Bearer page"}).status_code == 200
