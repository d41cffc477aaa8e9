"""The search that moves whole runs never calls a winnable position lost.

Only its losses need brute force, because the referee replays every win.
"""

import random
from collections import Counter
from itertools import product

import pytest

from freecell import Autoplay, Limit, Rules, Runs, Verdict, deal, solve
from tests.freecell.search.test_options import brute_force_confirms_loss
from tests.support.positions import random_endgame, recorded_positions
from tests.support.twins import mutant

NO_CLOCK = Limit(seconds=None)

# Each is called lost if one kind of move is left out or is allowed one cell less: a king making way
# for one from a cell or a column, a run split or a card placed from the middle of a chain in cells,
# a base or a run going to cells beside an empty column, an unlimited run. Or if keys ignore bases.
RECORDED = recorded_positions("won-only-by-the-right-run.jsonl")


def count_confirmed_verdicts(positions):
    verdicts = ((position, solve(position, "fast", NO_CLOCK).verdict) for position in positions)
    return Counter(
        verdict
        for position, verdict in verdicts
        if verdict is Verdict.SOLVABLE or brute_force_confirms_loss(position)
    )


def test_positions_that_need_each_kind_of_move_are_won():
    assert count_confirmed_verdicts(RECORDED) == {Verdict.SOLVABLE: len(RECORDED)}


def test_brute_force_agrees_on_mutants_of_those_positions():
    rng = random.Random(1)
    counts = count_confirmed_verdicts(mutant(rng, parent) for parent in RECORDED * 8)
    assert counts[Verdict.UNSOLVABLE] >= 40


@pytest.mark.parametrize("empty_columns", ["any", "kings"])
@pytest.mark.parametrize("runs", Runs)
def test_brute_force_agrees_under_every_other_option(runs, empty_columns):
    rng, positions = random.Random(f"{runs} {empty_columns}"), []
    for autoplay, take_back, at_start in product(Autoplay, [False, True], [False, True]):
        rules = Rules(
            build="suit",
            columns=rng.randint(4, 6),
            cells=rng.randint(0, 2),
            runs=runs,
            empty_columns=empty_columns,
            autoplay=autoplay,
            take_back=take_back,
            autoplay_at_start=at_start,
        )
        positions += [random_endgame(rng, rules, rng.randint(12, 28)) for _ in range(3)]
    counts = count_confirmed_verdicts(positions)
    assert counts[Verdict.SOLVABLE] >= 5
    assert counts[Verdict.UNSOLVABLE] >= 10


@pytest.mark.parametrize("game", ["seahaven_towers", "eight_off", "bakers_game"])
def test_a_whole_deal_has_one_verdict_and_a_legal_win_under_every_limit_and_autoplay(game):
    limits = [runs for runs in Runs if runs != "unlimited"]
    for number in range(1, 6):
        deals = (
            deal(number, Rules(game, runs=runs, autoplay=autoplay))
            for runs, autoplay in product(limits, Autoplay)
        )
        [verdict] = {solve(position, "fast", NO_CLOCK).verdict for position in deals}
        assert verdict is not Verdict.UNKNOWN
