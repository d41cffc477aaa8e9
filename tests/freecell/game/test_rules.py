from dataclasses import fields

import pytest

from freecell import Game, InvalidGameError, Rules
from freecell.game.rules import OPTIONS, TRAITS, options_of, stable_options
from tests.support.positions import EVERY_OPTION


def test_every_game_has_its_traits_and_every_field_that_is_compared_is_an_option():
    assert list(TRAITS) == list(Game)
    assert [field.name for field in fields(Rules) if field.compare] == list(OPTIONS)


def test_replace_changes_only_the_given_option():
    for rules in EVERY_OPTION:
        assert options_of(rules.replace(cells=5)) == options_of(rules) | {"cells": 5}


def test_replace_validates_the_new_rules():
    with pytest.raises(InvalidGameError, match="from 4 to 8"):
        Rules(cells=2).replace(game="eight_off")


def test_the_key_and_the_stored_options_lose_nothing():
    assert len({rules.key for rules in EVERY_OPTION}) == len(set(EVERY_OPTION))
    assert [Rules(**stable_options(rules)) for rules in EVERY_OPTION] == EVERY_OPTION


def test_rules_that_were_released_keep_their_names_in_stores():
    rules = Rules("eight_off", cells=6, take_back=True, autoplay="off")
    assert (Rules().key, rules.key) == ("freecell:4:0:safe", "eight_off:6:1:off")
    assert list(stable_options(rules).items()) == [
        ("game", "eight_off"),
        ("cells", 6),
        ("take_back", True),
        ("autoplay", "off"),
    ]
