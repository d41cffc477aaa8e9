"""Checks every rule option against the brute-force solver."""

import random
from contextlib import suppress
from itertools import groupby, islice

import pytest

from freecell import Autoplay, Limit, Rules, Runs, Verdict, deal, solve
from tests.support.brute_force import BruteForce, TooLargeError
from tests.support.positions import (
    EVERY_OPTION,
    MIXED_RULES,
    random_endgame,
    random_tight_position,
    random_walk,
)

QUICK = Limit(seconds=None, positions=1000)


def family(rules):
    """A name shared by the rule sets that differ only in their run limit."""
    return f"{rules.game}:{rules.cells}:{rules.take_back:d}:{rules.autoplay}"


FAMILIES = {name: list(members) for name, members in groupby(EVERY_OPTION, family)}
FAMILIES |= {f"mixed:{part}": MIXED_RULES[part::16] for part in range(16)}


def is_lost(position):
    return solve(position, "fast", QUICK).verdict is Verdict.UNSOLVABLE


def is_narrow_loss(position):
    """Whether `position` is lost, but might be won with one more cell."""
    roomier = position.rules.replace(cells=position.rules.cells + 1)
    return is_lost(position) and not is_lost(position.with_rules(roomier))


def brute_force_confirms_loss(position):
    """Assert that brute force finds no win. Returns False if the position is too large to tell."""
    with suppress(TooLargeError):
        assert BruteForce(position.rules).fewest_moves(position, 300) is None, position
        return True
    return False


@pytest.mark.parametrize("name", FAMILIES)
def test_the_plain_rules_allow_exactly_the_moves_of_brute_force(name):
    rng = random.Random(name)
    for rules in FAMILIES[name]:
        oracle = BruteForce(rules)
        for _ in range(4):
            roomy = random_endgame(rng, rules, 30, rng.randint(3, 6))
            for position in (
                random_walk(rng, random_tight_position(rng, rules), 2),
                random_walk(rng, roomy, 12),
            ):
                literal = BruteForce(rules.replace(autoplay="off")).state_of
                after = {literal(position.play(move)) for move in position.legal_moves()}
                state = literal(position)
                assert after - {state} == set(oracle.children(state)) - {state}, position


@pytest.mark.parametrize("name", FAMILIES)
def test_what_is_called_lost_is_lost(name):
    """Only losses need brute force, because the referee replays every win."""
    rng = random.Random(name)
    for rules in FAMILIES[name]:
        positions = (random_tight_position(rng, rules) for _ in range(2000))
        narrow = filter(is_narrow_loss, positions)
        assert len(list(islice(filter(brute_force_confirms_loss, narrow), 3))) == 3


@pytest.mark.slow
@pytest.mark.parametrize("game", ["freecell", "forecell"])
@pytest.mark.parametrize(
    ("wins", "loses"),
    [
        ({"autoplay": "safe"}, {"autoplay": "all"}),
        ({"autoplay": "all"}, {"autoplay": "all", "runs": "single"}),
        ({"runs": "unlimited"}, {"runs": "standard"}),
        ({"runs": "unlimited", "autoplay": "aces"}, {"runs": "linear", "autoplay": "aces"}),
        ({"take_back": True, "autoplay": "two_ahead"}, {"autoplay": "two_ahead"}),
        ({"take_back": True, "autoplay": "aces"}, {"take_back": True, "autoplay": "all"}),
    ],
    ids=str,
)
def test_each_option_decides_some_game(game, wins, loses):
    rng, rules = random.Random(1), Rules(game, **loses)
    for _ in range(20_000):
        position = random_tight_position(rng, rules)
        if (
            is_lost(position)
            and solve(position.with_rules(Rules(game, **wins)), "fast", QUICK).length
            and brute_force_confirms_loss(position)
        ):
            return
    pytest.fail("The option never decided a game")


@pytest.mark.parametrize("runs", Runs)
@pytest.mark.parametrize("autoplay", Autoplay)
def test_best_is_the_shortest_under_each_option(autoplay, runs):
    """The lower bound depends on both options, and too high a bound would miss the shortest win."""
    rules = Rules(cells=1, autoplay=autoplay, runs=runs)
    rng, manual = random.Random(rules.key), autoplay in ("off", "aces", "aces_and_twos")
    for _ in range(4):
        position = random_walk(rng, random_endgame(rng, rules, 6 if manual else 12, 2), 1)
        fewest = BruteForce(rules).fewest_moves(position, 10**6)
        best = solve(position, "best", Limit(seconds=None))
        assert best.length == fewest, position
        assert best.shortest == (fewest is not None), position


@pytest.mark.parametrize("rules", MIXED_RULES, ids=lambda rules: rules.key)
def test_only_the_shortest_win_is_called_shortest_under_mixed_options(rules):
    rng, manual = random.Random(rules.key), rules.autoplay in ("off", "aces", "aces_and_twos")
    for _ in range(3):
        position = random_endgame(rng, rules, (4 if rules.take_back else 5) if manual else 9, 2)
        fewest = BruteForce(rules).fewest_moves(position, 10**6)
        best = solve(position, "best", Limit(seconds=None))
        assert best.length == fewest, position
        assert best.shortest == (fewest is not None), position


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (Rules(build="suit"), Rules("bakers_game")),
        (Rules("bakers_game", build="alternate"), Rules()),
        (Rules(empty_columns="kings", dealt_to_cells=4), Rules("forecell")),
        (Rules("forecell", cells=8, build="suit"), Rules("eight_off")),
        (Rules("eight_off", cells=4, columns=10, dealt_to_cells=2), Rules("seahaven_towers")),
    ],
    ids=lambda rules: rules.key,
)
def test_equal_rules_that_are_spelled_differently_give_the_same_answers(one, other):
    for number in range(1, 21):
        first, second = (
            solve(deal(number, rules), limit=Limit(seconds=None)) for rules in (one, other)
        )
        assert first.verdict == second.verdict
        assert first.line == second.line
