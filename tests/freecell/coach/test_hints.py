import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from freecell import Limit, Rules, Verdict, deal, read_board
from freecell.coach import Coach
from freecell.coach.lines import MemoryLines
from freecell.search.solver import solve
from tests.freecell.coach.support import (
    AUTOPLAY_OFF,
    NO_CLOCK,
    RULES_WITH_4_CELLS_OR_MORE,
    Spy,
    board,
    rows,
    shuffled,
    winnable_positions,
)
from tests.support.positions import DATA, EVERY_OPTION, position_of


def play_as_listed(position, suggestion):
    """Play as a client that knows no autoplay rule of its own."""
    for move in (suggestion.move, *suggestion.turn.auto):
        position = position.turn(move, autoplay=False).after
    return position


def follow_advice(coach, position, rng, efforts):
    """Win by hints and rescues, as a client that keeps reordering its columns and cells."""
    moves_left = None
    while not (position := shuffled(position.autoplay()[1], rng)).won:
        effort = rng.choice(efforts)
        if rng.random() < 0.2 and not position.can_finish:
            advice = coach.rescue(position, effort)
            moves = advice.moves
            assert len(moves) == 5 or advice.position_after.won
        else:
            advice = coach.hint(position, effort)
            moves = [advice.move]
        assert moves_left is None or advice.moves_left <= moves_left - len(moves)
        for move in moves:
            assert move.turn.after.key != position.key, "a pointless or bouncing move"
            position = play_as_listed(position, move)
        assert position == advice.position_after
        moves_left = advice.moves_left
    assert moves_left == 0


@pytest.mark.parametrize("autoplay", ["safe", "off"])
def test_hints_alone_win_from_recorded_positions(autoplay):
    rng, coach = random.Random(1), Coach()
    for row in rows("ordinary", 50) + rows("narrow_win", 30):
        follow_advice(coach, position_of(row, Rules(autoplay=autoplay)), rng, ["fast"])


@pytest.mark.parametrize("rules", RULES_WITH_4_CELLS_OR_MORE, ids=lambda rules: rules.key)
def test_hints_alone_win_in_every_game_even_as_the_effort_changes(rules):
    rng, coach = random.Random(2), Coach()
    for position in winnable_positions(rules.key, rules, 5):
        follow_advice(coach, position, rng, ["fast"] * 9 + ["normal"])


def test_one_coach_wins_one_deal_under_many_different_rules():
    """If a line were reused under other rules, it would show up as cached or as illegal."""
    rng, coach = random.Random(5), Coach()
    for rules in [rules for rules in EVERY_OPTION if rules.cells == 4][::5]:
        position = deal(7, rules)
        first = coach.solve(position, "fast", Limit(seconds=None, positions=300_000))
        assert not first.cached
        assert first.length or rules.game != "freecell"
        if first.length:
            follow_advice(coach, position, rng, ["fast"])


def test_hints_win_where_a_take_back_is_needed():
    rng = random.Random(3)
    for row in rows("take_back_only", 10):
        follow_advice(Coach(), position_of(row, Rules(take_back=True)), rng, ["fast"])


def test_one_search_serves_a_whole_game():
    spy = Spy()
    follow_advice(Coach(_solver=spy), deal(617), random.Random(4), ["normal"])
    assert spy.efforts == ["normal"]


def test_asking_again_gives_the_same_hint_in_the_callers_own_order():
    coach = Coach()
    first = coach.hint(deal(617))
    reordered = shuffled(deal(617), random.Random(5))
    again = coach.hint(reordered)
    assert first.work.cached is False
    assert again.work.cached is True
    assert again.move.turn.step == first.move.turn.step
    assert again.moves_left == first.moves_left
    assert again.move.turn.before == reordered


def test_a_hint_continues_a_rescue_wherever_the_player_stops():
    for played in range(1, 6):
        coach = Coach()
        line = coach.solve(deal(1)).line
        hint = coach.hint(coach.rescue(deal(1)).moves[played - 1].turn.after)
        assert hint.move.turn.step == line[played]
        assert hint.moves_left == len(line) - played - 1
        assert hint.work.cached


def test_concurrent_callers_get_the_same_hint():
    coach, rng = Coach(), random.Random(6)
    positions = [shuffled(deal(617), rng) for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        hints = list(pool.map(coach.hint, positions))
    last = coach.hint(deal(617))
    for hint in hints:
        assert hint.moves_left > last.moves_left or hint.move.turn.step == last.move.turn.step


def test_more_effort_searches_again_and_less_does_not():
    spy = Spy()
    coach = Coach(_solver=spy)
    first_win = solve(deal(617), "fast").positions
    small, large = (Limit(seconds=None, positions=first_win + more) for more in (20_000, 60_000))
    asked = [("fast", large), ("normal", Limit(seconds=None)), ("fast", large), ("best", small)]
    asked += [("best", small), ("normal", small), ("best", large), ("best", small)]
    lengths = [coach.solve(deal(617), effort, limit).length for effort, limit in asked]
    assert spy.efforts == ["fast", "normal", "best", "best"]
    assert lengths == sorted(lengths, reverse=True)


def test_a_search_that_gives_up_falls_back_on_the_stored_line():
    spy = Spy()
    coach = Coach(_solver=spy)
    line = coach.solve(deal(617), "fast").line
    spy.undecided.add(deal(617).key)
    assert coach.solve(deal(617), "normal").line == line


def test_a_stopped_search_does_not_count_as_the_effort_asked_for():
    def stopped_after_the_first_win(position, _effort, limit, *, should_stop):
        solution = solve(position, "fast", limit)
        assert should_stop()
        return solution

    lines, polls = MemoryLines(), iter([False, True])
    coach = Coach(lines, _solver=stopped_after_the_first_win)
    assert coach.solve(deal(617), "best", should_stop=lambda: next(polls)).length
    assert not Coach(lines).solve(deal(617), "normal").cached


def test_should_stop_reaches_a_running_search():
    polls = iter([False] * 3)
    plan = Coach().solve(deal(1), "best", NO_CLOCK, should_stop=lambda: next(polls, True))
    assert plan.positions > 0
    assert next(polls, None) is None


@pytest.mark.parametrize(
    "cut", [{"limit": Limit(positions=1)}, {"should_stop": lambda: True}], ids=["limit", "stop"]
)
def test_unknown_is_not_remembered(cut):
    coach = Coach()
    hint = coach.hint(deal(617), **cut)
    assert hint.verdict == Verdict.UNKNOWN
    assert hint.move is None
    assert hint.moves_left is None
    assert coach.hint(deal(617)).verdict is Verdict.SOLVABLE


def test_nothing_leaks_between_rule_sets():
    text = (DATA / "won-only-by-take-back.txt").read_text()
    coach = Coach()
    for take_back in (False, True, False, True):
        hint = coach.hint(read_board(text, Rules(take_back=take_back)).position)
        assert hint.verdict is (Verdict.SOLVABLE if take_back else Verdict.UNSOLVABLE)
    assert coach.hint(deal(1)).move
    assert coach.hint(deal(1, Rules(cells=0))).verdict is Verdict.UNSOLVABLE
    assert coach.solve(deal(1, AUTOPLAY_OFF)).length >= 52


def test_a_lost_position_gets_no_move():
    position = position_of(rows("lost_deep", 1)[0])
    hint, rescue = Coach().hint(position), Coach().rescue(position)
    assert hint.verdict == "unsolvable"
    assert hint.move is None
    assert hint.moves_left is None
    assert hint.undo is None
    assert rescue.available is False
    assert rescue.moves == ()
    assert rescue.position_after == position


@pytest.mark.parametrize("position", [board(), board("KH QS", rules=Rules())], ids=["won", "due"])
def test_a_won_position_is_solvable_with_no_moves(position):
    hint, rescue = Coach().hint(position), Coach().rescue(position)
    assert hint.verdict == Verdict.SOLVABLE
    assert hint.move is None
    assert hint.moves_left == 0
    assert rescue.available is False
    assert rescue.moves_left == 0
    assert hint.position_after.won


def test_no_rescue_is_offered_when_every_card_can_go_home_in_order():
    position = board("KH QH", "KS")
    rescue = Coach().rescue(position)
    assert rescue.verdict == Verdict.SOLVABLE
    assert rescue.available is False
    assert rescue.moves_left == 3
    assert Coach().hint(position).moves_left == 2


def test_a_rescue_is_short_only_if_it_wins():
    rescue = Coach().rescue(board("QH KH"), count=10**30)
    assert len(rescue.moves) == 3
    assert rescue.moves_left == 0
    assert rescue.position_after.won is True
    assert len(Coach().rescue(deal(1), count=2).moves) == 2
    with pytest.raises(ValueError, match="count"):
        Coach().rescue(deal(1), count=0)
