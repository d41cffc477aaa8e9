import random
from dataclasses import replace

import pytest

from freecell import Game, Limit, Rules, Verdict, deal
from freecell.coach import Difficulty, rate
from freecell.search.solver import solve
from tests.freecell.coach.support import NO_CLOCK, board, rows, shuffled
from tests.support.positions import position_of


@pytest.mark.parametrize("number", range(1, 9))
def test_the_cells_needed_win_and_one_fewer_is_proved_to_lose(number):
    cells = rate(deal(number)).cells_needed
    assert solve(deal(number, Rules(cells=cells)), "fast", NO_CLOCK).verdict is Verdict.SOLVABLE
    fewer = solve(deal(number, Rules(cells=cells - 1)), "fast", NO_CLOCK)
    assert fewer.verdict is Verdict.UNSOLVABLE


def test_the_rating_is_the_same_for_any_order_of_columns_and_any_autoplay():
    for number in range(20, 24):
        rating = rate(deal(number))
        again = rate(shuffled(deal(number), random.Random(number)), Limit(seconds=600))
        assert again.cells_needed == rating.cells_needed
        assert again.length == rating.length
        assert again.work.positions == rating.work.positions
        assert rate(deal(number, Rules(autoplay="off"))).cells_needed == rating.cells_needed


@pytest.mark.parametrize(
    ("game", "by_cells"),
    [
        ("freecell", "easy easy medium hard expert expert"),
        ("bakers_game", "easy easy medium hard expert"),
        ("eight_off", "easy easy medium hard expert"),
    ],
)
def test_difficulty_follows_the_cells_of_each_game(game, by_cells):
    for cells, difficulty in enumerate(by_cells.split(), start=Game(game).fewest_cells):
        assert Difficulty.of(cells, Game(game)) == difficulty


def test_cells_in_use_are_needed():
    assert rate(board("QH KH", cells="KS KC KD")).cells_needed == 3
    assert rate(board("QH KH")).cells_needed == 0
    assert rate(deal(1, Rules("eight_off"))).cells_needed >= 4


def test_a_lost_position_has_no_difficulty():
    rating = rate(position_of(rows("lost_deep", 1)[0]))
    assert rating.verdict == "unsolvable"
    assert rating.length is None
    assert rating.cells_needed is None
    assert rating.difficulty is None


@pytest.mark.parametrize("share", [0.001, 0.5, 0.9])
def test_a_rating_that_is_cut_short_is_unknown_and_not_a_guess(share):
    needed = rate(deal(1)).work.positions
    rating = rate(deal(1), Limit(seconds=None, positions=int(needed * share) + 1))
    assert rating.verdict == Verdict.UNKNOWN
    assert rating.difficulty is None


def test_a_rating_that_runs_out_of_time_is_unknown():
    assert rate(deal(1), Limit(seconds=1e-9)).verdict is Verdict.UNKNOWN


def test_a_stopped_rating_is_unknown():
    assert rate(deal(1), should_stop=lambda: True).verdict is Verdict.UNKNOWN


def test_a_rating_depends_on_the_run_limit_only_if_that_changes_what_can_be_won():
    def cells_needed(**options):
        return sum(rate(deal(n, Rules(**options))).cells_needed for n in range(1, 7))

    assert cells_needed(runs="unlimited") < cells_needed(runs="single") == cells_needed()


@pytest.mark.parametrize("game", Game)
def test_scores_are_spread_evenly_over_deals_that_played_no_part_in_the_calibration(game):
    ratings = [rate(deal(number, Rules(game))) for number in range(1, 161)]
    scores = sorted(rating.score for rating in ratings if rating.difficulty)
    assert all(rating.score is None for rating in ratings if not rating.difficulty)
    for rank, score in enumerate(scores):
        assert abs(score - 100 * rank / len(scores)) < 14


def test_a_score_is_the_same_each_time_for_any_order_autoplay_and_limit_on_runs():
    for number in range(20, 26):
        score = rate(deal(number)).score
        for rules in Rules(), Rules(autoplay="off"), Rules(cells=6, runs="single"):
            assert rate(shuffled(deal(number, rules), random.Random(number))).score == score


@pytest.fixture
def low_cap(monkeypatch):
    """Scales the verdict's cap of 3 million positions down to below what deals 1 and 10 need."""
    monkeypatch.setattr("freecell.coach.rating.VERDICT_POSITIONS", 200)


@pytest.mark.usefixtures("low_cap")
@pytest.mark.parametrize(("number", "verdict"), [(1, "unsolvable"), (10, "solvable")])
def test_only_a_time_limit_lets_the_verdict_go_past_its_cap(number, verdict):
    position = deal(number, Rules(cells=2))
    for untimed in (NO_CLOCK, Limit(seconds=None, positions=10**7)):
        capped = rate(position, untimed)
        assert capped.verdict == "unknown"
        assert capped.work.positions == 200
    first, second = (replace(rate(position, Limit(seconds=n)), work=None) for n in (600, 6000))
    assert first.verdict == verdict
    assert first == second


@pytest.mark.usefixtures("low_cap")
def test_a_time_limit_does_not_change_a_rating_that_is_reached_within_the_cap():
    for number in (2, 3, 13, 14):
        position = deal(number, Rules(cells=2, take_back=True))
        untimed, timed = rate(position), rate(position, Limit(seconds=600))
        assert untimed.difficulty
        assert replace(timed, work=None) == replace(untimed, work=None)


def test_difficulty_in_seahaven_towers_is_the_quarter_in_which_the_score_lies():
    ratings = [rate(deal(number, Rules("seahaven_towers"))) for number in range(1, 31)]
    quarters = {
        (min(rating.score // 25, 3), rating.difficulty) for rating in ratings if rating.difficulty
    }
    assert quarters == set(enumerate(Difficulty))


@pytest.mark.parametrize(
    "change", [{"columns": 9}, {"build": "suit"}, {"empty_columns": "kings"}, {"dealt_to_cells": 1}]
)
def test_another_layout_has_a_difficulty_by_cells_but_no_score(change):
    rating = rate(deal(5, Rules(**change)))
    assert rating.score is None
    assert rating.difficulty is Difficulty.of(rating.cells_needed, Game.FREECELL)
