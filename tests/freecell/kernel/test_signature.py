"""Work done for fixed questions. A change here means that the search itself has changed."""

import pytest

from freecell import Limit, Rules, deal, solve

SIGNATURE = [
    # Rules, effort, deals, then the positions searched and the moves found in all.
    (Rules(), "fast", range(1, 101), 6_998, 4485),
    (Rules(), "normal", range(1, 11), 45_897, 349),
    (Rules(), "best", range(1, 3), 400_000, 68),
    (Rules(), "fast", [11982], 42_514, 0),
    (Rules(take_back=True), "fast", [781948], 15_438, 0),
    (Rules(autoplay="off"), "normal", range(1, 11), 36_246, 798),
    (Rules(cells=2), "normal", range(1, 11), 146_942, 328),
    (Rules("bakers_game"), "normal", range(1, 11), 43_148, 263),
    (Rules("eight_off", autoplay="off"), "normal", range(1, 11), 30_296, 749),
    (Rules("seahaven_towers"), "normal", range(1, 11), 29_487, 229),
    (Rules(columns=7, autoplay_at_start=False), "normal", range(1, 11), 146_844, 346),
]


@pytest.mark.parametrize(("rules", "effort", "deals", "positions", "moves"), SIGNATURE)
def test_the_same_questions_cost_the_same_work(rules, effort, deals, positions, moves):
    limit = Limit(seconds=None, positions=200_000)
    solutions = [solve(deal(number, rules), effort, limit) for number in deals]
    assert sum(solution.positions for solution in solutions) == positions
    assert sum(len(solution.line) for solution in solutions) == moves
