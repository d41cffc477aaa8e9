"""A lost game never costs much more than the positions that its player can reach."""

import random
from contextlib import suppress

import pytest

from freecell import Limit, Position, Rules, Verdict, solve
from tests.support.brute_force import BruteForce, TooLargeError
from tests.support.positions import random_mid_game

# Two positions can be reached. One swap of twins opens millions of shapes that no player can reach.
COLUMNS = [
    "AC 8H QD 9S 3D KS KD QC",
    "4D 3S 2H",
    "4H AH 5S 9C 8S 7D 6C",
    "5C 6H",
    "TS 9H",
    "JD 6S QH TH 7C 7S 5D 4C",
    "JS 5H JC 3H 4S KH QS JH TC 9D 8C 7H",
    "KC 6D",
]


def is_small_and_cheaply_lost(position):
    """False if the game is large or can be won. Otherwise assert that a proof is cheap."""
    with suppress(TooLargeError):
        states = BruteForce(position.rules).reachable(position, 200)
        if not any(min(home) == 13 for _, _, home in states):
            limit = Limit(seconds=None, positions=1500 + 25 * len(states))
            assert solve(position, limit=limit).verdict is Verdict.UNSOLVABLE, position
            return True
    return False


@pytest.mark.parametrize("autoplay", ["off", "safe"])
def test_a_swap_into_a_vast_region_does_not_delay_the_verdict(autoplay):
    rng, rules = random.Random(1), Rules(take_back=True, autoplay=autoplay)
    for _ in range(20):
        columns = map(str.split, rng.sample(COLUMNS, len(COLUMNS)))
        position = Position(columns, ["2C", "3C", "8D", "TD"], (0, 2, 0, 2), rules)
        assert is_small_and_cheaply_lost(position)


@pytest.mark.parametrize("autoplay", ["off", "safe", "all"])
@pytest.mark.parametrize("take_back", [False, True])
def test_careless_play_ends_in_cheap_losses(take_back, autoplay):
    rng, rules = random.Random(2), Rules(take_back=take_back, autoplay=autoplay)
    games = (random_mid_game(rng, rules) for _ in range(80))
    assert sum(map(is_small_and_cheaply_lost, games)) >= 15
