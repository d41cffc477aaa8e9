"""No input from Python may crash the kernel: it must return an answer or raise an exception."""

import contextlib
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell import Effort, Limit, Position, Rules, deal
from freecell.game.cards import DECK
from freecell.game.rules import numbered_options
from freecell.kernel import bridge, engine, weights
from freecell.referee import replay
from freecell.search.solver import confirm_win, open_search
from tests.support.positions import EVERY_OPTION, EVERY_RULES, MIXED_RULES, random_endgame

REFUSALS = (ValueError, TypeError, OverflowError, IndexError, KeyError)
GOOD_WEIGHTS = weights.load("first")
GOOD_BUDGET = {"width": 4, "widens": False, "seconds": 5.0, "positions": 2000, "memory": 2**24}

junk = st.one_of(
    st.none(), st.integers(), st.floats(), st.text(max_size=3), st.binary(max_size=60), st.just([])
)


def call_every_method(search, columns, cells):
    for method in search.solve, search.list_steps, search.count_positions:
        with contextlib.suppress(*REFUSALS):
            method(columns, cells)


@given(st.one_of(junk, st.lists(junk, max_size=10), st.lists(st.binary(), min_size=8)), junk)
def test_a_search_still_works_after_junk_layouts(columns, cells):
    search = open_search(Rules(), Effort.NORMAL, Limit(positions=2000))
    call_every_method(search, columns, cells)
    assert search.solve_deals(1, 1)[0][0] is True


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        ([bytes([52])] + [b""] * 7, b""),
        ([bytes([51, 51])] + [b""] * 7, b""),
        ([bytes([0])] + [b""] * 7, b""),
        ([bytes(range(52)) * 2] + [b""] * 7, b""),
        ([b""] * 7, b""),
        ([b""] * 8, bytes([47, 48, 49, 50, 51])),
    ],
)
def test_impossible_layouts_are_refused(columns, cells):
    with pytest.raises(ValueError, match=r"[Cc]ard"):
        open_search(Rules(), Effort.FAST, Limit()).solve(columns, cells)


@settings(max_examples=300)
@given(st.data())
def test_a_junk_setting_is_refused_or_gives_correct_verdicts(data):
    rules, values, budget = map(dict, (numbered_options(Rules()), GOOD_WEIGHTS, GOOD_BUDGET))
    damaged = data.draw(st.sampled_from([rules, values, budget]))
    name = data.draw(st.sampled_from(sorted(damaged)))
    damaged[name] = data.draw(st.one_of(junk, st.integers(-10, 10**5), st.integers(0, 8)))
    try:
        # A damaged budget can be practically endless, so that search is stopped.
        search = engine.Search(rules, values, values, **budget, should_stop=lambda: name in budget)
    except REFUSALS:
        return
    # The referee is the oracle, because `Rules` cannot express every accepted mix of fields.
    referee = replay.Referee(rules)
    undamaged = engine.Search(rules, GOOD_WEIGHTS, GOOD_WEIGHTS, **GOOD_BUDGET)
    first = data.draw(st.integers(0, 2**64 - 2))
    for number, (won, steps, positions) in enumerate(search.solve_deals(first, 2), start=first):
        assert positions <= budget["positions"]
        if won:
            assert referee.replay_deal(number, steps) == (len(steps) // 2, True)
        else:
            assert steps == b""
        if won is False:
            assert not undamaged.solve_deals(number, 1)[0][0]


@settings(max_examples=300)
@given(st.randoms(use_true_random=False).map(lambda rng: random.Random(rng.getrandbits(32))))
def test_every_win_is_legal_whatever_the_position_weights_and_memory(rng):
    rules = rng.choice(rng.choice([EVERY_RULES, EVERY_OPTION, MIXED_RULES]))
    position = random_endgame(rng, rules, rng.choice([rng.randint(0, 60), 200]), rng.randint(1, 8))
    extreme = {
        name: [rng.randint(-(2**14), 2**14) for _ in value]
        if isinstance(value, list)
        else rng.choice([-(2**14), 0, 2**14])
        for name, value in GOOD_WEIGHTS.items()
    }
    values = rng.choice([GOOD_WEIGHTS, extreme])
    memory = rng.choice([rng.randint(0, 2**17), 2**24])
    budget = {**GOOD_BUDGET, "width": rng.randint(1, 40), "widens": rng.random() < 0.5}
    search = engine.Search(numbered_options(rules), values, values, **budget | {"memory": memory})
    won, steps, _ = search.solve(*bridge.write_layout(position))
    if won:
        confirm_win(position, bridge.read_line(steps))
    call_every_method(search, *bridge.write_layout(position))
    assert search.peak_bytes <= memory


def extreme_positions(rules):
    """The positions with the tallest column, the most beds and the most legal moves."""
    empty = [[]] * (rules.columns - 1)
    yield Position([DECK, *empty], rules=rules)
    yield Position([DECK[::-1], *empty], rules=rules)
    suits = "CDHS" if rules.builds_by_suit else "CDSH"
    runs = [
        [rank + suits[(first + step * (not rules.builds_by_suit)) % 4] for step, rank in descending]
        for first in range(4)
        for descending in [enumerate("KQJT98765432A")]
    ]
    yield Position([*runs, *empty[3:]], rules=rules)
    pieces = [run[start : start + 7] for run in runs for start in (0, 7)]
    if rules.columns >= len(pieces):
        yield Position([*pieces, *empty[7:]], rules=rules)


@pytest.mark.parametrize("columns", [4, 10])
@pytest.mark.parametrize("build", ["alternate", "suit"])
@pytest.mark.parametrize("runs", ["unlimited", "single"])
@pytest.mark.parametrize("take_back", [False, True])
def test_the_widest_and_the_tallest_positions_fit(columns, build, runs, take_back):
    options = {"columns": columns, "build": build, "runs": runs, "take_back": take_back}
    for autoplay in "off", "all":
        rules = Rules(cells=8, autoplay=autoplay, autoplay_at_start=False, **options)
        search, wins = open_search(rules, Effort.BEST, Limit(positions=3000)), 0
        for position in extreme_positions(rules):
            call_every_method(search, *bridge.write_layout(position))
            won, steps, _ = search.solve(*bridge.write_layout(position))
            if won:
                confirm_win(position, bridge.read_line(steps))
                wins += 1
        assert wins >= 2


def test_a_search_cannot_be_entered_twice():
    search = open_search(Rules(), Effort.FAST, Limit(), lambda: search.solve_deals(1, 1))
    with pytest.raises(RuntimeError, match="already running"):
        search.solve(*bridge.write_layout(deal(1)))


def test_memory_does_not_grow_from_search_to_search():
    """One `Search` is reused for wins, proofs and searches that run out of budget."""
    search = open_search(Rules(cells=2), Effort.FAST, Limit(seconds=None, positions=5000))
    assert {won for won, _, _ in search.solve_deals(1, 100)} == {True, False, None}
    peak = search.peak_bytes
    for _ in range(5):
        search.solve_deals(1, 100)
    assert search.peak_bytes == peak
