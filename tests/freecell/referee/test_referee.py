"""Compares the compiled referee with the plain Python rules, under every rule set."""

import random
from itertools import product, starmap

import pytest

from freecell import IllegalMoveError, Limit, Rules, Spot, Step, deal, solve
from freecell.game.cards import DECK
from freecell.kernel import bridge
from freecell.referee.bridge import check_line, referee_for, write_line, write_position
from freecell.search.limits import Effort
from freecell.search.solver import confirm_win, open_search
from tests.support.positions import (
    EVERY_OPTION,
    EVERY_RULES,
    MIXED_RULES,
    random_endgame,
    random_walk,
)

MANY_RULES = [*EVERY_OPTION, *MIXED_RULES]
EVERY_STEP = {step: write_line((step,)) for step in starmap(Step, product(DECK, (*DECK, *Spot)))}


def by_the_plain_rules(position, line):
    """What `check_line` should return, worked out with the plain Python rules."""
    _, position = position.autoplay()
    for legal, step in enumerate(line):
        try:
            position = position.turn(step).after
        except IllegalMoveError:
            return legal, False
    return len(line), position.won


@pytest.mark.parametrize("part", range(8))
def test_the_referee_allows_exactly_the_legal_moves(part):
    rng = random.Random(part)
    for rules in MANY_RULES[part::8]:
        start = random_endgame(rng, rules, rng.randint(15, 45), rng.randint(3, 8))
        _, position = random_walk(rng, start, 15).autoplay()
        legal = {position.turn(move).step for move in position.legal_moves()}
        replay, board = referee_for(rules).replay, write_position(position)
        allowed = {step for step, code in EVERY_STEP.items() if replay(*board, code)[0]}
        assert allowed == legal, position


@pytest.mark.parametrize("part", range(8))
def test_the_referee_finds_errors_planted_in_a_win(part):
    rng, caught = random.Random(part), 0
    for rules in MANY_RULES[part::8]:
        position = random_endgame(rng, rules, 30, 6)
        line = solve(position, "fast", Limit(positions=2000)).line
        for at in rng.sample(range(len(line)), min(len(line), 3)):
            before, (step, *after) = line[:at], line[at:]
            for faulty in (
                before,
                (*before, *after),
                (*before, step, step, *after),
                (*before, *after[:1], step, *after[1:]),
                (*before, step._replace(onto=rng.choice(list(Spot))), *after),
                (*before, step._replace(card=rng.choice(DECK)), *after),
            ):
                assert check_line(position, faulty) == by_the_plain_rules(position, faulty)
                caught += not check_line(position, faulty)[1]
        other = position.with_rules(rules.replace(autoplay=rng.choice(["off", "safe", "all"])))
        assert check_line(other, line) == by_the_plain_rules(other, line)
    assert caught > 100


@pytest.mark.parametrize("rules", [*EVERY_RULES, *MIXED_RULES[::5]], ids=lambda rules: rules.key)
def test_the_referee_deals_as_the_plain_rules_do(rules):
    search = open_search(rules, Effort.FAST, Limit(positions=2000))
    for first in (1, 2**31 - 2, 2**32 - 2, 2**33 - 4):
        for number, (_, steps, _) in enumerate(search.solve_deals(first, 4), start=first):
            expected = by_the_plain_rules(deal(number, rules), bridge.read_line(steps))
            assert referee_for(rules).replay_deal(number, steps) == expected


def test_any_bytes_are_safe():
    rng, referee = random.Random(1), referee_for(Rules(take_back=True))
    for _ in range(3000):
        assert not referee.replay_deal(1, rng.randbytes(rng.randrange(9)))[1]
    with pytest.raises(ValueError, match="52 cards"):
        referee.replay([bytes(30)] * 8, b"", bytes(4), b"")


def test_a_false_win_is_reported_as_a_bug_and_not_as_bad_input():
    line = solve(deal(1)).line
    for faulty, cause in ((line[:-1], "does not win"), (line[:1] * 2 + line[5:], "illegal move")):
        with pytest.raises(RuntimeError, match=cause):
            confirm_win(deal(1), faulty)
