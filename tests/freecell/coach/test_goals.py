from collections import Counter
from itertools import pairwise

import pytest

from freecell import Coach, Goal, GoalKind, IllegalMoveError, Rules, deal
from freecell.coach.suggestions import suggest_all, summarize
from freecell.notation import replay
from freecell.words.language import say
from tests.freecell.coach.support import board

RULES = [
    Rules(),
    Rules(autoplay="off"),
    Rules(autoplay="all", take_back=True),
    Rules(autoplay="aces", runs="single"),
    Rules("eight_off", autoplay="off"),
    Rules("forecell", autoplay="two_ahead"),
]


def is_home(card, position):
    return position.foundations[card.suit_index] >= card.rank


def without_the_first(turns):
    position = turns[0].before
    for turn in turns[1:]:
        try:
            position = position.turn(turn.step).after
        except IllegalMoveError:
            continue
    return position


def check_goal(goal, turns):
    then = turns[goal.moves_ahead]
    if goal.kind is GoalKind.EMPTIES_COLUMN:
        columns = zip(then.before.columns, then.after.columns, strict=True)
        assert any(before[:1] == (goal.card,) and not after for before, after in columns)
        return
    assert is_home(goal.card, then.before) is False
    assert is_home(goal.card, then.after) is True
    assert not is_home(goal.card, without_the_first(turns[: goal.moves_ahead + 1]))
    assert goal.kind is GoalKind.SENDS_HOME or then.after.won


@pytest.mark.parametrize("single_cards", [False, True])
@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.key)
def test_nearly_every_move_has_a_goal_and_every_goal_comes_true(rules, single_cards):
    kinds = Counter()
    for number in range(1, 16):
        moves = Coach().solve(deal(number, rules)).moves(single_cards=single_cards)
        turns = [move.turn for move in moves]
        for index, move in enumerate(moves):
            kinds[move.goal and move.goal.kind] += 1
            if move.goal:
                check_goal(move.goal, turns[index:])
    # In a supermove that is split up, a card that only returns to its run has no goal.
    assert kinds[None] <= (0.3 if single_cards else 0.05) * kinds.total()
    assert kinds.keys() >= set(GoalKind)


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
    ("count", "english", "russian"),
    [
        (1, "In 1 move, you work towards sending J♥ home", "подготовите для валета ♥ путь"),
        (3, "In 3 moves, a card goes home and a column is emptied", "1 карта уйдёт"),
        (5, "In 5 moves, the game is won", "За 5 ходов партия будет выиграна"),
    ],
)
def test_a_summary_tells_what_the_moves_achieve(count, english, russian):
    summary = summarize(moves_of("1a 1b 1h ah bh", "JH KH QH")[:count])
    assert say(summary) == english
    assert russian in say(summary, "ru")
