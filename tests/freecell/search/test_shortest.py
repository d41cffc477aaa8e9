"""A win is called the shortest only if it is, and no win is unreasonably long."""

import random
from contextlib import suppress

import pytest

from freecell import Limit, Rules, deal, solve
from tests.support.brute_force import BruteForce, TooLargeError
from tests.support.positions import EVERY_OPTION, random_endgame, random_walk

ONE_CARD = Rules(autoplay="off", runs="single")
AMPLE = Limit(seconds=None, positions=3_000_000)


@pytest.mark.slow
@pytest.mark.parametrize("part", range(8))
def test_brute_force_confirms_every_win_that_is_called_shortest(part):
    rng, claims = random.Random(part), 0
    for rules in EVERY_OPTION[part::8]:
        cards = 6 if rules.autoplay in ("off", "aces", "aces_and_twos") else 10
        position = random_walk(rng, random_endgame(rng, rules, cards, 2), 1)
        with suppress(TooLargeError):
            fewest = BruteForce(rules).fewest_moves(position, 600)
            for effort in ("fast", "normal", "best"):
                solution = solve(position, effort, AMPLE)
                assert not solution.shortest or solution.length == fewest, (effort, position)
                claims += solution.shortest
    assert claims > 20


@pytest.mark.parametrize("game", ["freecell", "forecell", "bakers_game"])
@pytest.mark.parametrize("autoplay", ["off", "aces_and_twos"])
def test_macro_moves_prove_the_same_length_as_plain_moves(game, autoplay):
    """Allowing take-back makes the proof use plain moves, which gives the length to compare.

    The comparison is fair because the proof then reports `shortest` only for a win that takes
    nothing back.
    """
    rng, compared = random.Random(game), 0
    for _ in range(40):
        cells = 4 if game == "forecell" else rng.randint(0, 4)
        rules = Rules(game, cells=cells, autoplay=autoplay, runs="single")
        position = random_walk(rng, random_endgame(rng, rules, rng.randint(16, 26), 8), 4)
        by_macro_moves = solve(position, "best", AMPLE)
        by_plain_moves = solve(position.with_rules(rules.replace(take_back=True)), "best", AMPLE)
        if by_macro_moves.length and by_plain_moves.shortest:
            assert by_macro_moves.length == by_plain_moves.length, position
            assert by_macro_moves.shortest is True, position
            compared += 1
    assert compared > 15


def test_a_whole_deal_is_proved_and_the_search_stops_then():
    """Sukegawa and Hoki published this optimum."""
    solution = solve(deal(2, ONE_CARD), "best", Limit(seconds=None))
    assert solution.length == 75
    assert solution.shortest is True


def test_what_is_not_proved_is_not_claimed():
    assert not solve(deal(1, ONE_CARD), "best", Limit(positions=5000)).shortest
    assert not solve(deal(1)).shortest
    assert not solve(deal(11982)).shortest


@pytest.mark.parametrize("effort", ["fast", "normal", "best"])
def test_a_win_found_as_the_budget_ends_is_still_cleaned_up(effort):
    tight = 0
    for number in range(1, 61):
        position = deal(number, Rules(cells=2))
        for positions in (3000, 6000, 12_000, 24_000):
            solution = solve(position, effort, Limit(seconds=None, positions=positions))
            assert solution.positions <= positions
            assert (solution.length or 0) <= 120
            if solution.length:
                tight += positions > 3000
                break
    assert tight
