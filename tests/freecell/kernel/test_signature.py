"""Work done for fixed questions. A change here means that the search itself has changed."""

import pytest

from freecell import Limit, Rules, deal, solve

SIGNATURE = [
    # Rules, effort, deals, then the positions searched and the moves found in all.
    (Rules(), "fast", range(1, 101), 7_904, 4482),
    (Rules(), "normal", range(1, 11), 42_069, 349),
    (Rules(), "best", range(1, 3), 337_578, 68),
    (Rules(), "fast", [11982], 74_958, 0),
    (Rules(take_back=True), "fast", [781948], 13_868, 0),
    (Rules(autoplay="off"), "normal", range(1, 11), 33_070, 798),
    (Rules(cells=2), "normal", range(1, 11), 173_367, 348),
    (Rules("bakers_game"), "normal", range(1, 11), 43_363, 264),
    (Rules("eight_off", autoplay="off"), "normal", range(1, 11), 38_226, 748),
]


@pytest.mark.parametrize(("rules", "effort", "deals", "positions", "moves"), SIGNATURE)
def test_the_same_questions_cost_the_same_work(rules, effort, deals, positions, moves):
    limit = Limit(seconds=None, positions=200_000)
    solutions = [solve(deal(number, rules), effort, limit) for number in deals]
    assert sum(solution.positions for solution in solutions) == positions
    assert sum(len(solution.line) for solution in solutions) == moves
