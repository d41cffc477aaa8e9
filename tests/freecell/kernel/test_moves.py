"""Compares the kernel's move generators and position keys with the plain Python rules."""

import random

import pytest

from freecell import Cell, Column, Effort, Limit, Rules, deal
from freecell.kernel import bridge
from freecell.search.solver import open_search
from tests.support.positions import (
    EVERY_OPTION,
    EVERY_RULES,
    MIXED_RULES,
    UNSOLVABLE_DEALS,
    random_endgame,
    random_mid_game,
    random_tight_position,
    random_walk,
)


def useful_steps(position):
    """The legal steps under the plain rules, except those that lead back to the same position."""
    turns = map(position.turn, position.legal_moves())
    return sorted(turn.step for turn in turns if turn.after.key != position.key)


@pytest.mark.parametrize("rules", EVERY_RULES, ids=lambda rules: rules.key)
def test_both_move_generators_agree_with_the_plain_rules(rules):
    rng = random.Random(rules.key)
    search = open_search(rules, Effort.FAST, Limit())
    sources = set()
    for _ in range(25):
        endgame = random_endgame(rng, rules, rng.randint(5, 45), rng.randint(3, 8))
        for position in random_mid_game(rng, rules), random_walk(rng, endgame, rng.randint(0, 20)):
            for steps in search.list_steps(*bridge.write_layout(position)):
                assert sorted(bridge.read_line(steps)) == useful_steps(position), position
            sources |= {type(move.source) for move in position.legal_moves()}
    assert sources >= ({Column, Cell} if rules.cells else {Column})


def test_both_move_generators_agree_under_every_option():
    rng = random.Random(1)
    for rules in [*EVERY_OPTION, *(mixed.replace(autoplay_at_start=True) for mixed in MIXED_RULES)]:
        search = open_search(rules, Effort.FAST, Limit())
        for start in random_tight_position(rng, rules), random_endgame(rng, rules, 35, 5):
            position = random_walk(rng, start, rng.randint(0, 12))
            for steps in search.list_steps(*bridge.write_layout(position)):
                assert sorted(bridge.read_line(steps)) == useful_steps(position), position


def test_the_exact_numbers_of_reachable_positions():
    search = open_search(Rules(autoplay="off"), Effort.FAST, Limit(seconds=None))
    counts = [search.count_positions(*bridge.write_layout(deal(n))) for n in UNSOLVABLE_DEALS]
    assert counts == [83_239, 19_418, 22_970, 13_966, 30_609, 46_460, 94_943, 7_736]


@pytest.mark.parametrize("game", ["freecell", "bakers_game"])
def test_keys_tell_positions_apart_right_up_to_the_kings(game):
    rules = Rules(game, cells=1, autoplay="off")
    start = random_endgame(random.Random(1), rules, 6, 2)
    seen, stack = {start.key}, [start]
    while stack:
        position = stack.pop()
        for child in map(position.play, position.legal_moves()):
            if child.key not in seen:
                seen.add(child.key)
                stack.append(child)
    search = open_search(rules, Effort.FAST, Limit(seconds=None))
    assert search.count_positions(*bridge.write_layout(start)) == len(seen)
