from collections import Counter

import pytest

from freecell import Coach, Foundation, Rules, deal, replay
from freecell.wire.moves import read_moves
from tests.freecell.coach.support import AUTOPLAY_OFF, history_of, rows


def is_harmless(suggestion):
    before, (cards, _, target) = suggestion.turn.before, suggestion.move
    return isinstance(target, Foundation) and before.rules.is_harmless(cards[0], before.foundations)


@pytest.mark.parametrize("count", [1, 5])
def test_a_lost_game_is_taken_back_and_rescued_in_one_call(count):
    for row in rows("lost_deep", 6):
        coach, history = Coach(), history_of(row)
        rescue = coach.rescue(history, count=count)
        undo, comeback = rescue.undo, rescue.undo.rescue
        assert rescue.available is False
        assert rescue.moves == ()
        assert rescue.summary() is None
        assert len(comeback.moves) == count
        assert comeback.moves[0] == undo.better_move
        assert comeback.moves_left == undo.moves_left + 1 - count
        assert comeback.summary().startswith((f"In {count} move", f"After {count} move"))

        kept = read_moves(row["history"][: -undo.count])
        game = replay(history.start, [*kept, *(move.move for move in comeback.moves)])
        assert game.position == comeback.position_after
        hint = coach.hint(game)
        assert hint.work.cached is True
        assert hint.moves_left == comeback.moves_left - 1
        assert coach.hint(history).undo.rescue is None


@pytest.mark.parametrize("rules", [AUTOPLAY_OFF, Rules(autoplay="aces"), Rules()], ids=str)
def test_harmless_moves_home_are_listed_but_need_not_count(rules):
    listed = 0
    for number in range(1, 7):
        coach, position = Coach(), deal(number, rules)
        while (rescue := coach.rescue(position, count_harmless=False)).available:
            position = rescue.position_after
            counted = sum(not is_harmless(move) for move in rescue.moves)
            assert counted == 5 or (counted < 5 and (position.won or position.can_finish))
            assert not any(move.turn.before.can_finish for move in rescue.moves)
            listed += len(rescue.moves) - counted
        assert position.won or position.can_finish
    assert bool(listed) == (rules != Rules())


def has_gained_and_has_room(moves):
    after = moves[-1].turn.after
    has_gained = any(move.goal.moves_ahead == 0 for move in moves)
    return has_gained and after.free_cells + after.empty_columns > 0


def test_max_count_goes_on_to_the_first_gain_with_room():
    lengths = Counter()
    for number in range(1, 121):
        coach, position = Coach(), deal(number, Rules(cells=3 + number % 2))
        win = coach.solve(position).moves()
        expected = next((end for end in range(5, 9) if has_gained_and_has_room(win[:end])), 5)
        assert coach.rescue(position, max_count=8).moves == win[:expected]
        assert coach.rescue(position).moves == win[:5]
        lengths[expected, has_gained_and_has_room(win[:expected])] += 1
    assert lengths.keys() == {(5, False), (5, True), (6, True), (7, True), (8, True)}


def test_max_count_applies_after_an_undo():
    game = replay(deal(1006), "12 31 1a 3b 13 5c a3 7a 5d")
    assert not has_gained_and_has_room(Coach().rescue(game).undo.rescue.moves)
    assert has_gained_and_has_room(Coach().rescue(game, max_count=8).undo.rescue.moves)


def test_max_count_may_not_be_below_count():
    with pytest.raises(ValueError, match="max_count must be at least count"):
        Coach().rescue(deal(1), max_count=4)


def test_a_count_beyond_the_win_gives_all_of_it():
    assert Coach().rescue(deal(1), count=10**12).position_after.won
