from datetime import date, timedelta
from itertools import islice

import pytest

from freecell import FreeCellError, Limit, Rules, deal
from freecell.coach import rate
from freecell.coach.daily import DEFAULT_PATTERN, Calendar, draw
from freecell.game.errors import NoDealError

MONDAY = date(2027, 1, 4)


def check_rating(rated):
    rating = rate(deal(rated.number, rated.rules))
    assert 1 <= rated.number <= 999_999
    assert rated[2:] == (rating.difficulty, rating.cells_needed, rating.length, rating.score)


def test_a_week_follows_the_default_pattern_and_days_can_be_made_in_any_order():
    week = list(Calendar("secret").days(MONDAY, 7))
    assert [day for day, _ in week] == [MONDAY + timedelta(days=offset) for offset in range(7)]
    assert tuple(rated.difficulty for _, rated in week) == DEFAULT_PATTERN
    for day, rated in reversed(week):
        check_rating(rated)
        assert Calendar("secret").deal_for(day) == rated


def test_the_days_follow_a_given_pattern():
    pattern = ["hard", "easy", "medium", "medium", "medium", "medium", "easy"]
    days = Calendar("secret", pattern=pattern).days(MONDAY + timedelta(days=6), 3)
    assert [rated.difficulty for _, rated in days] == ["easy", "hard", "easy"]


def test_the_deal_depends_on_the_seed():
    seeds = ["secret", "Secret", "секрет", "\udc80"]
    assert len({Calendar(seed).deal_for(MONDAY).number for seed in seeds}) == len(seeds)


def test_days_within_a_year_of_each_other_cannot_get_the_same_deal():
    calendar = Calendar("secret")
    mondays_share = set(islice(calendar._candidates(MONDAY), 2700))
    assert len(mondays_share) == 2700
    for offset in [*range(-366, 0), *range(1, 367)]:
        day = MONDAY + timedelta(days=offset)
        assert mondays_share.isdisjoint(islice(calendar._candidates(day), 10))


def test_a_deal_to_avoid_is_skipped():
    calendar = Calendar("secret")
    first = calendar.deal_for(MONDAY)
    other = calendar.deal_for(MONDAY, avoid={first.number})
    assert other.number != first.number
    assert other.difficulty == first.difficulty


@pytest.mark.parametrize(
    "rules",
    [
        Rules(cells=0),
        Rules(cells=2, take_back=True),
        Rules(cells=6, autoplay="off"),
        Rules("bakers_game"),
        Rules("eight_off"),
    ],
    ids=lambda rules: rules.key,
)
def test_the_default_pattern_suits_any_rules(rules):
    rated = Calendar("secret", rules).deal_for(MONDAY + timedelta(days=4))
    assert rated.rules == rules
    check_rating(rated)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (("",), "invalid_seed"),
        (("secret", Rules(), ["easy"]), "invalid_pattern"),
        (("secret", Rules(), ["easy"] * 6 + ["brutal"]), "invalid_difficulty"),
        (("secret", Rules(cells=2), ["hard"] * 7), "impossible_difficulty"),
    ],
)
def test_invalid_calendar_arguments_are_refused_at_once(arguments, code):
    with pytest.raises(FreeCellError) as caught:
        Calendar(*arguments)
    assert caught.value.code == code


def test_a_stopped_search_for_a_day_does_not_fall_back_on_another_difficulty():
    answers = iter([True])
    with pytest.raises(NoDealError):
        Calendar("secret").deal_for(MONDAY, should_stop=lambda: next(answers, False))


@pytest.mark.parametrize("difficulty", [None, "easy", "medium", "hard"])
def test_a_drawn_deal_has_the_rating_that_rate_gives(difficulty):
    rated = draw(difficulty=difficulty, limit=Limit(seconds=None))
    assert difficulty in (None, rated.difficulty)
    check_rating(rated)


def test_an_impossible_difficulty_names_the_possible_ones():
    with pytest.raises(FreeCellError, match="No deal is hard with 2 cells; choose easy or medium"):
        draw(Rules(cells=2), "hard")


def test_a_hopeless_draw_ends_at_its_limit():
    with pytest.raises(NoDealError, match="allow more cells"):
        draw(Rules("bakers_game", cells=0), limit=Limit(seconds=None, positions=50))
