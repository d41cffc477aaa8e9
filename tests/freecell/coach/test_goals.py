from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import pytest

from freecell import Coach, Effort, Goal, GoalKind, IllegalMoveError, Limit, Rules, deal, solve
from freecell.coach.suggestions import suggest_all, summarize
from freecell.notation import replay
from freecell.search.solver import open_search, run_search
from freecell.words.language import say
from tests.freecell.coach.support import NO_CLOCK, board
from tests.support.hints import hinted_moves, is_reached
from tests.support.positions import MIXED_RULES

SHORT = Limit(seconds=None, positions=20_000)
RULES = [
    Rules(),
    Rules(autoplay="off"),
    Rules(autoplay="all", take_back=True),
    Rules(autoplay="aces", runs="single"),
    Rules("eight_off", autoplay="off"),
    Rules("forecell", autoplay="two_ahead"),
]


def check_goals(moves):
    for index in range(len(moves)):
        assert is_reached(moves[index:])
    for goal, following in pairwise(move.goal for move in moves):
        if goal.moves_ahead:
            assert following == Goal(goal.kind, goal.card, goal.moves_ahead - 1)


@pytest.mark.parametrize("single_cards", [False, True])
@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.key)
def test_every_move_of_a_win_has_a_goal_that_stands_until_it_comes_true(rules, single_cards):
    kinds = Counter()
    for number in range(1, 11):
        moves = Coach().solve(deal(number, rules)).moves(single_cards=single_cards)
        check_goals(moves)
        kinds.update(move.goal.kind for move in moves)
    assert kinds.keys() == set(GoalKind)


@pytest.mark.parametrize("effort", ["fast", "normal"])
def test_hints_keep_their_goal_under_every_option(effort):
    won = 0
    for number, rules in enumerate(MIXED_RULES[48:], start=1):
        coach, start = Coach(), deal(number, rules)
        if coach.solve(start, "fast", SHORT).length:
            won += 1
            check_goals(hinted_moves(coach, start, effort=effort))
    assert won > 10


def count_needless(win):
    """How many moves could just as well come after their goal."""
    count = 0
    for index, move in enumerate(suggest_all(win.turns)):
        first, *others = win.turns[index : index + move.goal.moves_ahead + 1]
        with suppress(IllegalMoveError):
            turns = list(first.before.turns([turn.step for turn in (*others, first)]))
            if others and turns[-1].after.key == others[-1].after.key:
                count += suggest_all(turns)[0].goal == replace(
                    move.goal, moves_ahead=len(others) - 1
                )
    return count


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.key)
def test_stages_put_off_the_moves_that_a_goal_does_not_need(rules):
    search, needless = open_search(rules, Effort.NORMAL, NO_CLOCK), Counter()
    for number in range(1, 11):
        plain, staged = run_search(search, deal(number, rules)), solve(deal(number, rules))
        assert Counter(staged.line) == Counter(plain.line)
        needless.update(plain=count_needless(plain), staged=count_needless(staged))
    assert needless["plain"] > 10
    assert needless["staged"] == 0


def test_stages_never_lead_in_a_circle():
    for number in range(1, 201):
        turns = solve(deal(number, RULES[number % len(RULES)]), "fast").turns
        assert len({turn.after.key for turn in turns}) == len(turns)


def moves_of(notation, *columns, **options):
    turns = [entry.turn for entry in replay(board(*columns, **options), notation).entries]
    assert all(first.after == second.before for first, second in pairwise(turns))
    return suggest_all(turns)


def test_a_goal_in_words():
    first, second, *_ = moves_of("1a 1b 1h", "JH KH QH")
    assert first.goal == Goal(GoalKind.SENDS_HOME, "JH", 2)
    assert first.goal_text() == "This lets J♥ go home 2 moves later"
    assert first.goal_text("ru") == "Тогда валет ♥ уйдёт в базовую стопку через 2 хода"
    assert second.goal_text() == "This lets J♥ go home with the next move"


@pytest.mark.parametrize(
    ("notation", "columns", "sentence"),
    [
        ("1h", ["KH JH", "QH"], "It is the next card for its foundation"),
        ("12", ["QS", "KH", "JH QH"], "This empties a column"),
    ],
)
def test_a_move_that_reaches_its_goal_says_so(notation, columns, sentence):
    [move] = moves_of(notation, *columns)
    assert move.goal.moves_ahead == 0
    assert move.goal_text() == sentence


def test_a_summary_counts_a_column_that_is_emptied_after_another_was_filled():
    summary = summarize(moves_of("14 23", "JH QH", "QS", "KH"))
    assert say(summary) == "In 2 moves, a column is emptied"


@pytest.mark.parametrize(
    ("count", "english", "russian"),
    [
        (1, "After 1 move, J♥ can go home in 2 more moves", "2 хода, чтобы отправить валета ♥"),
        (3, "In 3 moves, a card goes home and a column is emptied", "1 карта уйдёт"),
        (5, "In 5 moves, the game is won", "За 5 ходов партия будет выиграна"),
    ],
)
def test_a_summary_tells_what_the_moves_achieve(count, english, russian):
    summary = summarize(moves_of("1a 1b 1h ah bh", "JH KH QH")[:count])
    assert say(summary) == english
    assert russian in say(summary, "ru")
