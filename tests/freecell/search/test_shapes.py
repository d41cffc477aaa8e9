"""The proof's search by shape never calls a winnable position lost.

Best-first search would win nearly all these positions first, so the tests switch it off.
"""

import os
import random
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest

from freecell import Autoplay, Effort, EmptyColumns, Limit, Position, Rules, Runs, Verdict, deal
from freecell.search.solver import open_search, run_search
from tests.freecell.search.test_options import brute_force_confirms_loss
from tests.support.positions import recorded_positions
from tests.support.processes import ROOT
from tests.support.twins import mutant, random_cramped_rules, random_position_with_runs

# It is called lost if the two tens at the bases are taken for loose twins.
TWINS_AT_TWO_BASES = Position(
    [pile.split() for pile in ("TH", "TD", "JD 9H QD JC KD QC JH", "8H KH 8D KC QH", "9D KS")],
    [],
    (10, 7, 7, 12),
    Rules(cells=1, columns=5, empty_columns="kings"),
)


@cache
def recorded():
    """Winnable positions that a proof calls lost if it leaves a swap out, or forces one.

    Some are also called lost if the search by shape is trusted under autoplay that can lose.
    """
    return recorded_positions("won-only-with-the-right-twin.jsonl")


def prove(position, positions=20_000):
    """The verdict of the proof alone, and its rounds. A win is replayed by the referee."""
    search = open_search(position.rules, Effort.FAST, Limit(seconds=None, positions=positions))
    search.skip_best_first()
    return run_search(search, position).verdict, search.proof_rounds


def check_against_brute_force(positions):
    """Count the wins, and the losses that brute force confirms, and those with several rounds."""
    counts = Counter()
    for position in positions:
        verdict, rounds = prove(position, 2000)
        is_lost = verdict is Verdict.UNSOLVABLE and brute_force_confirms_loss(position)
        if is_lost or verdict is Verdict.SOLVABLE:
            counts[verdict, rounds > 1] += 1
    return counts


def test_the_recorded_positions_cover_every_option():
    rules = [position.rules for position in recorded()]
    for name, values in (("autoplay", Autoplay), ("runs", Runs), ("empty_columns", EmptyColumns)):
        assert {getattr(each, name) for each in rules} == set(values)
    for name in ("take_back", "autoplay_at_start", "cells", "columns", "dealt_to_cells"):
        assert len({getattr(each, name) for each in rules}) > 1


def test_positions_that_need_the_right_twin_are_won():
    results = {position: prove(position) for position in recorded()}
    assert [
        position for position, (verdict, _) in results.items() if verdict is not Verdict.SOLVABLE
    ] == []
    assert sum(rounds > 1 for _, rounds in results.values()) > len(results) / 2


@pytest.mark.parametrize("autoplay", Autoplay)
def test_a_base_that_no_move_could_have_placed_is_not_loose(autoplay):
    for take_back in (False, True):
        rules = TWINS_AT_TWO_BASES.rules.replace(autoplay=autoplay, take_back=take_back)
        position = TWINS_AT_TWO_BASES.with_rules(rules)
        verdict, _ = prove(position)
        if autoplay != "all" or verdict is not Verdict.UNSOLVABLE:
            assert verdict is Verdict.SOLVABLE
        else:
            assert brute_force_confirms_loss(position)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(number, marks=pytest.mark.slow) for number in (1, 2, 3))]
)
def test_brute_force_agrees_on_mutants_of_those_positions(seed):
    rng = random.Random(seed)
    parents = [*recorded(), *[TWINS_AT_TWO_BASES] * 10]
    counts = check_against_brute_force(mutant(rng, parent) for parent in parents for _ in range(4))
    assert min(counts[verdict, True] for verdict in (Verdict.SOLVABLE, Verdict.UNSOLVABLE)) >= 5


def test_brute_force_agrees_on_random_positions_with_long_runs():
    rng = random.Random(1)
    drawn = (random_position_with_runs(rng, random_cramped_rules(rng)) for _ in range(400))
    counts = check_against_brute_force(drawn)
    assert min(counts[verdict, False] for verdict in (Verdict.SOLVABLE, Verdict.UNSOLVABLE)) >= 30


@pytest.mark.parametrize(
    ("number", "rules", "verdict"),
    [
        # One of the last nine of 8.6 billion deals that Shlomi Fish decided.
        (219_837_216, Rules(), Verdict.UNSOLVABLE),
        (982, Rules(cells=2), Verdict.UNSOLVABLE),
        (24_966, Rules(cells=1), Verdict.UNSOLVABLE),
        (3_069_794, Rules(), Verdict.SOLVABLE),
    ],
)
def test_a_deal_that_exact_keys_cannot_decide_takes_under_a_million_positions(
    number, rules, verdict
):
    assert prove(deal(number, rules), 1_000_000)[0] is verdict


def test_a_win_that_repeats_a_position_is_still_shortened():
    """Once twins are told apart, one position can have two keys, and this proof's win has both."""
    script = (
        "from freecell import *;"
        "print(solve(deal(8130765831, Rules(cells=3)), 'fast', Limit(seconds=None)).verdict)"
    )
    dirty_memory = os.environ | {"MALLOC_PERTURB_": "1"}  # So that a read past the line shows.
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=dirty_memory)
    assert printed.strip() == b"solvable"
