"""The list of games and options, and the routes under each of them."""

import random
import re

import pytest

from freecell import Autoplay, Build, EmptyColumns, Game, Rules, Runs
from freecell.game.rules import OPTIONS, all_options
from freecell.wire.parts import position_json
from tests.support.hints import follow_hints
from tests.support.positions import EVERY_TABLEAU, random_endgame


def test_it_lists_every_choice_that_a_game_takes_and_no_other(api):
    games = api.get("/v1/rules?all=true").json["games"]
    assert [game["game"] for game in games] == list(Game)
    candidates = [
        *map(str, range(-1, 12)),
        "true",
        "false",
        *Autoplay,
        *Runs,
        *Build,
        *EmptyColumns,
    ]
    for game in games:
        assert ["game", *(option["name"] for option in game["options"])] == list(OPTIONS)
        for option in game["options"]:
            name, listed = (
                option["name"],
                {str(choice["value"]).lower() for choice in option["choices"]},
            )
            assert option["usual"] == getattr(Rules(game["game"]), name)
            path = f"/v1/deals/1?game={game['game']}&{name}="
            answers = [api.get(f"{path}{value}").json for value in candidates]
            taken = [
                getattr(Rules(**answer["rules"]), name) for answer in answers if "rules" in answer
            ]
            assert listed == {str(value).lower() for value in taken}


def test_by_default_it_lists_every_game_with_its_common_options(api):
    games = api.get("/v1/rules").json["games"]
    assert [game["game"] for game in games] == list(Game)
    for game in games:
        assert [option["name"] for option in game["options"]] == [
            "cells",
            "take_back",
            "autoplay",
            "runs",
        ]


def test_an_answer_has_every_option(api):
    assert list(api.get("/v1/deals/1").json["rules"]) == list(OPTIONS)


@pytest.mark.parametrize("rules", EVERY_TABLEAU, ids=lambda rules: rules.key)
def test_hints_alone_win_at_every_width(api, rules):
    def ask(route, body):
        return api.post(f"/v1/{route}", body).json

    roomy = all_options(rules.replace(cells=8, autoplay_at_start=False))
    start = position_json(random_endgame(random.Random(1), Rules(**roomy), 18, cells_used=0))
    assert follow_hints(ask, {"position": start, "rules": roomy}) == "solvable"


@pytest.mark.parametrize(
    ("rules", "has_score"),
    [
        ({"game": "seahaven_towers"}, True),
        ({"game": "seahaven_towers", "runs": "unlimited", "autoplay_at_start": False}, True),
        ({"game": "seahaven_towers", "empty_columns": "any"}, False),
        ({"columns": 6}, False),
        ({"build": "suit"}, False),
        ({"dealt_to_cells": 1}, False),
    ],
    ids=str,
)
def test_a_random_deal_is_solvable_and_has_a_score_only_on_its_games_scale(api, rules, has_score):
    query = {name: str(value).lower() for name, value in rules.items()}
    drawn = api.get("/v1/deals/random", query_string=query).json
    rating = api.post("/v1/rate", {"deal": drawn["deal"], "rules": drawn["rules"]}).json
    assert Rules(**drawn["rules"]) == Rules(**rules)
    assert rating["verdict"] == "solvable"
    assert rating["difficulty"] == drawn["difficulty"]
    assert (drawn["score"] is not None) == has_score
    assert rating["score"] == drawn["score"]


def test_its_titles_are_distinct_and_in_the_callers_language(api):
    for option in api.get("/v1/rules?lang=ru&all=true").json["games"][0]["options"]:
        titles = [option["title"], *(choice["title"] for choice in option["choices"])]
        assert len(set(titles)) == len(titles)
        assert not re.search("[a-z]", "".join(titles))


def test_any_key_opens_it(make_api):
    api = make_api(public_keys=("page",), public_routes=("rate",))
    assert api.get("/v1/rules").status_code == 401
    assert api.get("/v1/rules", headers={"Authorization": "Bearer page"}).status_code == 200
