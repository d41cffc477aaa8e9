"""Examples of each autoplay policy, each run limit, and ForeCell."""

import pytest

from freecell import Card, IllegalMoveError, InvalidGameError, Rules, deal, replay
from tests.freecell.coach.support import board


@pytest.mark.parametrize(
    ("card", "foundations", "taken_by"),
    [
        ("AH", (0, 0, 0, 0), "aces aces_and_twos safe two_ahead safe_or_two_ahead all"),
        ("2H", (0, 0, 1, 0), "aces_and_twos safe two_ahead safe_or_two_ahead all"),
        ("5H", (4, 2, 4, 4), "safe two_ahead safe_or_two_ahead all"),
        ("5H", (4, 1, 4, 4), "safe safe_or_two_ahead all"),
        ("5H", (3, 2, 4, 4), "two_ahead safe_or_two_ahead all"),
        ("5H", (3, 1, 4, 4), "all"),
        ("5S", (9, 2, 9, 4), "all"),
    ],
)
def test_each_policy_takes_its_cards(card, foundations, taken_by):
    policies = ["off", "aces", "aces_and_twos", "safe", "two_ahead", "safe_or_two_ahead", "all"]
    taking = [
        policy
        for policy in policies
        if Rules(autoplay=policy).is_automatic(Card(card), foundations)
    ]
    assert taking == taken_by.split()


@pytest.mark.parametrize(
    ("runs", "limit", "with_kings_only"),
    [
        ("standard", 8, 2),
        ("linear", 6, 2),
        ("additive", 4, 2),
        ("cells", 2, 2),
        ("single", 1, 1),
        ("unlimited", 13, 13),
    ],
)
def test_each_limit_with_one_free_cell_and_two_empty_columns(runs, limit, with_kings_only):
    assert Rules(runs=runs).run_limit(1, 2) == limit
    assert Rules("forecell", runs=runs).run_limit(1, 2) == with_kings_only


@pytest.mark.parametrize(
    ("runs", "limit", "english", "russian"),
    [
        ("standard", 4, "(1 + 1) × 2^1 = 4", "(1 + 1) × 2^1 = 4"),
        ("linear", 4, "(1 + 1) × (1 + 1) = 4", "(1 + 1) × (1 + 1) = 4"),
        ("additive", 3, "1 + 1 + 1 = 3", "1 + 1 + 1 = 3"),
        ("cells", 2, "1 free cell, the limit is 1 + 1 = 2", "1 + 1 = 2"),
        ("single", 1, "one card at a time", "по одной"),
    ],
)
def test_a_refused_run_names_the_callers_limit(runs, limit, english, russian):
    rules = Rules(cells=1, autoplay="off", runs=runs)
    position = board("QH JS TH 9S 8H", "KS", "KD", "KC", "KH", "QC", rules=rules)
    with pytest.raises(IllegalMoveError) as caught:
        replay(position, "12")
    assert caught.value.code == "run_too_long"
    assert caught.value.params["limit"] == limit
    assert english in caught.value.detail()
    assert russian in caught.value.detail("ru")
    assert replay(position.with_rules(rules.replace(runs="unlimited")), "12").sent == 1


@pytest.mark.parametrize("cells", [4, 8])
def test_forecell_deals_its_last_cards_to_the_first_cells(cells):
    position = deal(1, Rules("forecell", cells=cells))
    assert position.cells == ("6S", "9C", "2H", "6H", *[None] * (cells - 4))
    assert position.columns == tuple(column[:6] for column in deal(1).columns)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"runs": "double"}, "standard, linear, additive, cells, single or unlimited"),
        ({"autoplay": "on"}, "off, aces, aces_and_twos, safe, two_ahead, safe_or_two_ahead or all"),
        ({"game": "forecell", "cells": 3}, "from 4 to 8"),
    ],
)
def test_the_error_for_a_wrong_value_lists_the_allowed_ones(options, words):
    with pytest.raises(InvalidGameError, match=words):
        Rules(**options)
