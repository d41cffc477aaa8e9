"""When a stored line is enough, and when a request searches again."""

import random

import pytest

from freecell import Coach, Limit, Rules, answers, deal, solve
from freecell.coach.lines import MemoryLines, StoredLine
from freecell.wire.games import read_game
from freecell.wire.questions import HintQuestion, RescueQuestion
from tests.freecell.coach.support import NO_CLOCK, Spy, shuffled

SINGLE_CARDS = Rules(autoplay="off", runs="single")
TOO_SMALL = Limit(seconds=None, positions=4000)  # Enough to win deal 617, but not to shorten it.


def follow_hints(coach, position, effort, limit):
    while not position.won:
        position = coach.hint(position, effort, limit).position_after


def test_hints_follow_a_line_whose_shortening_reached_the_limit_without_searching_again():
    spy, position = Spy(), deal(617, SINGLE_CARDS)
    assert solve(position, "normal", TOO_SMALL).positions >= TOO_SMALL.positions
    follow_hints(Coach(_solver=spy), position, "normal", TOO_SMALL)
    assert spy.efforts == ["normal"]


def test_a_larger_limit_searches_again_until_a_search_is_complete():
    coach, position = Coach(), deal(617, SINGLE_CARDS)
    limits = [4000, 4000, 2000, 8000, 4000, 10**6, 10**8, None]
    plans = [coach.solve(position, limit=Limit(seconds=None, positions=n)) for n in limits]
    assert [plan.cached for plan in plans] == [False, True, True, False, True, False, True, True]
    assert plans[-1].length == solve(position, limit=NO_CLOCK).length
    assert not coach.solve(position, "best", Limit(positions=1)).cached


@pytest.mark.parametrize("effort", ["normal", "best"])
def test_a_search_that_finds_no_win_is_not_repeated_along_the_stored_line(effort):
    spy = Spy()
    coach = Coach(_solver=spy)
    coach.solve(deal(617), "fast")
    follow_hints(coach, deal(617), effort, Limit(positions=1))
    assert spy.efforts == ["fast", effort]


@pytest.mark.parametrize(
    ("thoroughness", "effort", "seconds", "cached"),
    [
        (0, "fast", 5, True),
        (0, "normal", 5, False),
        (33, "normal", 120, True),
        (33, "best", 0.001, False),
        (5002, "normal", 120, True),
        (5002, "best", 5, True),
        (5002, "best", 5.01, False),
        (2**31 - 1, "best", 120, True),
    ],
)
def test_the_numbers_that_are_stored_keep_their_meaning(thoroughness, effort, seconds, cached):
    lines = MemoryLines()
    lines.offer(deal(1).key, StoredLine.of(solve(deal(1), "fast").line, thoroughness))
    question = HintQuestion(read_game({"deal": 1}), effort, seconds)
    assert (answers.stored_answer(question, lines) is not None) == cached


def test_the_time_limit_does_not_interrupt_the_clean_up_of_a_last_moment_win():
    def win_after_the_deadline(position, effort, _limit, *, should_stop):
        solution = solve(position, effort, NO_CLOCK)
        assert not should_stop()
        return solution

    assert Coach(_solver=win_after_the_deadline).solve(deal(1), limit=Limit(seconds=1e-9)).length


@pytest.mark.parametrize("polls", [0, 1, 3])
def test_a_search_that_is_abandoned_by_an_exception_stores_nothing(polls):
    lines, allowed = MemoryLines(), iter([False] * polls)

    def should_stop():
        if next(allowed, True):
            raise TimeoutError
        return False

    question = HintQuestion(read_game({"deal": 1}), "best", 120)
    with pytest.raises(TimeoutError):
        answers.answer(question, lines, should_stop=should_stop)
    assert lines.get(deal(1).key) is None


@pytest.mark.parametrize("seed", range(4))
def test_without_autoplay_every_later_hint_and_rescue_is_answered_from_the_store(seed):
    """This includes the last moves, where the cards only have to be sent home in order."""
    rng, lines, finishing = random.Random(seed), MemoryLines(), 0
    game = read_game({"deal": 24, "rules": {"autoplay": "off"}})
    body = answers.answer(HintQuestion(game), lines)
    while body["moves_left"]:
        game = game._replace(position=shuffled(body["position_after"], rng))
        finishing += game.position.can_finish
        question = rng.choice([HintQuestion, HintQuestion, RescueQuestion])(game)
        body = answers.stored_answer(question, lines)
        assert body["search"] == {"positions": 0, "milliseconds": 0, "cached": True}
    assert body["position_after"].won is True
    assert finishing > 5


@pytest.mark.slow
def test_hints_follow_a_very_long_win_after_one_search():
    spy = Spy()
    coach, position = Coach(_solver=spy), deal(255107, SINGLE_CARDS.replace(cells=0))
    assert coach.solve(position, "fast", NO_CLOCK).length > 300
    follow_hints(coach, position, "fast", NO_CLOCK)
    assert spy.efforts == ["fast"]
