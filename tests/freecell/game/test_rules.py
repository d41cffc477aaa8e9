from dataclasses import fields

import pytest

from freecell import Game, InvalidGameError, Rules
from freecell.game.options import PRESETS
from freecell.game.rules import OPTIONS, all_options, stable_options
from tests.support.positions import EVERY_OPTION, MIXED_RULES

MANY_RULES = [*EVERY_OPTION, *MIXED_RULES]


def test_every_game_has_a_preset_and_every_field_that_is_compared_is_an_option():
    assert list(PRESETS) == list(Game)
    assert [field.name for field in fields(Rules) if field.compare] == list(OPTIONS)


def test_replace_changes_only_the_given_option():
    for rules in MANY_RULES:
        expected = {name: getattr(rules, name) for name in OPTIONS} | {"cells": 5}
        assert {name: getattr(rules.replace(cells=5), name) for name in OPTIONS} == expected


def test_a_new_game_brings_its_preset_except_where_an_option_was_changed():
    assert Rules().replace(game="seahaven_towers") == Rules("seahaven_towers")
    assert Rules("seahaven_towers").replace(game="freecell") == Rules()
    assert Rules(columns=6).replace(game="seahaven_towers") == Rules("seahaven_towers", columns=6)
    assert Rules().replace(game="eight_off") == Rules("eight_off", cells=4)


def test_all_options_are_listed_and_read_back():
    assert list(all_options(Rules())) == list(OPTIONS)
    assert [Rules(**all_options(rules)) for rules in MANY_RULES] == MANY_RULES


@pytest.mark.parametrize(
    ("options", "field", "words"),
    [
        ({"columns": 3}, "columns", "from 4 to 10"),
        ({"columns": 11}, "columns", "from 4 to 10"),
        ({"columns": True}, "columns", "from 4 to 10"),
        ({"build": "any"}, "build", "alternate or suit"),
        ({"empty_columns": "none"}, "empty_columns", "any or kings"),
        ({"dealt_to_cells": 5, "cells": 8}, "dealt_to_cells", "from 0 to 4"),
        ({"dealt_to_cells": 3, "cells": 2}, "cells", "from 3 to 8.*dealt_to_cells"),
        ({"game": "seahaven_towers", "cells": 1}, "cells", "from 2 to 8.*dealt_to_cells"),
        ({"autoplay_at_start": 0}, "autoplay_at_start", "true or false"),
    ],
)
def test_a_wrong_option_is_refused_by_name(options, field, words):
    with pytest.raises(InvalidGameError, match=words) as refusal:
        Rules(**options)
    assert refusal.value.params["field"] == f"rules.{field}"


def test_replace_validates_the_new_rules():
    with pytest.raises(InvalidGameError, match="from 4 to 8"):
        Rules(cells=2).replace(game="eight_off")


def test_the_key_and_the_stored_options_lose_nothing():
    assert len({rules.key for rules in MANY_RULES}) == len(set(MANY_RULES))
    assert [Rules(**stable_options(rules)) for rules in MANY_RULES] == MANY_RULES


def test_rules_that_were_released_keep_their_names_in_stores():
    rules = Rules("eight_off", cells=6, take_back=True, autoplay="off")
    assert Rules().key == "freecell:4:0:safe"
    assert rules.key == "eight_off:6:1:off"
    assert Rules("forecell", runs="single").key == "forecell:4:0:safe:runs=single"
    assert list(stable_options(rules).items()) == [
        ("game", "eight_off"),
        ("cells", 6),
        ("take_back", True),
        ("autoplay", "off"),
    ]
