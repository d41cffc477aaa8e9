"""Games whose autoplay runs only after a move: `autoplay_at_start` is off."""

import random
from itertools import islice

import pytest

from freecell import (
    Autoplay,
    Cell,
    Coach,
    Foundation,
    IllegalMoveError,
    Limit,
    Rules,
    Verdict,
    deal,
    inspect,
    replay,
    solve,
)
from tests.freecell.coach.support import board
from tests.freecell.search.test_options import brute_force_confirms_loss, is_lost
from tests.support.brute_force import BruteForce
from tests.support.positions import random_endgame, random_tight_position

WAITING = Rules(autoplay_at_start=False)
QUICK = Limit(seconds=None, positions=2000)
ACE_ON_TOP = 2  # This deal starts with the ace of diamonds on top of a column.


def move_of_the_ace(position):
    return next(
        move
        for move in position.legal_moves()
        if move.cards[0].rank == 1 and isinstance(move.target, Cell)
    )


def test_the_first_move_may_take_an_exposed_ace_to_a_cell():
    start = deal(ACE_ON_TOP, WAITING)
    move = move_of_the_ace(start)
    assert start.autoplay() == ((), start)
    assert move in [turn.move for turn in inspect(start).legal_moves]
    assert replay(start, [move]).position == deal(ACE_ON_TOP, WAITING).play(move)
    assert sum(start.play(move).foundations) > 0
    with pytest.raises(IllegalMoveError):
        replay(deal(ACE_ON_TOP), [move])


@pytest.mark.parametrize("autoplay", Autoplay)
def test_hints_win_in_a_game_that_sends_nothing_home_before_the_first_move(autoplay):
    coach, rules = Coach(), WAITING.replace(autoplay=autoplay)
    for number in range(1, 9):
        position = deal(number, rules)
        while move := coach.hint(position, "fast").move:
            assert move.turn.before == position
            position = position.play(move.move)
        assert position.won


def test_a_game_that_autoplay_would_finish_takes_one_move():
    position = board("KH QH", "KS", rules=WAITING)
    solution = solve(position)
    assert solution.length == 1
    assert solution.shortest is True
    assert Coach().hint(position).position_after.won
    assert [turn.after.won for turn in inspect(position).finish] == [True]


def is_won_only_by_waiting(position):
    at_once = position.with_rules(position.rules.replace(autoplay_at_start=True))
    return (
        solve(at_once, "fast", QUICK).verdict is Verdict.UNSOLVABLE
        and solve(position, "fast", QUICK).verdict is Verdict.SOLVABLE
    )


@pytest.mark.parametrize("take_back", [False, True])
def test_keeping_a_card_from_autoplay_can_be_the_only_win(take_back):
    rng, rules = random.Random(1), WAITING.replace(autoplay="all", cells=2, take_back=take_back)
    positions = (random_tight_position(rng, rules) for _ in range(20_000))
    found = list(islice(filter(is_won_only_by_waiting, positions), 5))
    assert len(found) == 5
    for position in found:
        hint = Coach().hint(position)
        assert not isinstance(hint.move.move.target, Foundation)


@pytest.mark.parametrize("take_back", [False, True])
@pytest.mark.parametrize("autoplay", Autoplay)
def test_brute_force_agrees_on_positions_with_cards_due_home(autoplay, take_back):
    rules = WAITING.replace(autoplay=autoplay, cells=1, columns=4, take_back=take_back)
    rng = random.Random(rules.key)

    def with_a_card_due(cards):
        drawn = (random_endgame(rng, rules, cards) for _ in range(5000))
        return (
            position
            for position in drawn
            if any(isinstance(m.target, Foundation) for m in position.legal_moves())
        )

    for position in islice(with_a_card_due(5), 6):
        fewest = BruteForce(rules).fewest_moves(position, 10**6)
        assert solve(position, "best", Limit(seconds=None)).length == fewest, position
    confirmed = filter(brute_force_confirms_loss, filter(is_lost, with_a_card_due(24)))
    assert len(list(islice(confirmed, 6))) == 6


def test_undo_and_review_go_back_to_the_start_before_autoplay():
    rng, rules = random.Random(1), WAITING.replace(autoplay="all", cells=2)
    positions = (random_tight_position(rng, rules) for _ in range(20_000))
    start = next(filter(is_won_only_by_waiting, positions))
    home = next(move for move in start.legal_moves() if isinstance(move.target, Foundation))
    game = replay(start, [home])

    undo = Coach().hint(game).undo

    assert undo.count == 1
    assert undo.position == start
    assert Coach().review(game).lost_at == 0
