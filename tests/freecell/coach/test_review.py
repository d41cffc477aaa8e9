import pytest

from freecell import Foundation, Limit, Rules, Suit, Verdict, deal
from freecell.coach import Coach, Mark
from freecell.notation import replay
from freecell.search.solver import solve
from tests.freecell.coach.support import (
    NO_CLOCK,
    Spy,
    board,
    history_of,
    lost_after_skipping_autoplay,
    rows,
)


@pytest.mark.parametrize(
    "row",
    rows("lost_deep", 5) + rows("lost_at_once", 3) + rows("ordinary", 3),
    ids=lambda row: f"{row['kind']}-{row['deal']}",
)
def test_the_losing_move_is_found_and_has_a_better_one(row):
    review = Coach().review(history_of(row), "fast", NO_CLOCK)
    lost = row.get("undo", 0)
    alive = len(row["history"]) - lost
    assert review.verdict == row["verdict"]
    assert review.lost_at == (alive if lost else None)
    assert [move.verdict for move in review.moves] == ["solvable"] * alive + ["unsolvable"] * lost
    assert [move.mark for move in review.moves[alive:]] == ([Mark.LOSING] + [None] * lost)[:lost]
    for move in review.moves:
        assert bool(move.better_move) == (move.mark in (Mark.SLOW, Mark.LOSING))
        if move.better_move:
            better = move.better_move.turn
            assert better.before == move.turn.before
            assert better.after.key != move.turn.after.key
            assert solve(better.after, "fast").verdict is Verdict.SOLVABLE


@pytest.mark.parametrize("auto_moves", ["omitted", "listed"])
@pytest.mark.parametrize("autoplay", ["safe", "off"])
def test_a_game_played_by_hints_is_all_good(autoplay, auto_moves):
    coach, start = Coach(), deal(617, Rules(autoplay=autoplay))
    moves = list(start.autoplay()[0])
    for turn in coach.solve(start).turns:
        moves += [turn.move, *turn.auto]
    review = coach.review(replay(start, moves, auto_moves))
    assert {move.mark for move in review.moves} == {Mark.GOOD}
    assert [(move.index, move.turn.move) for move in review.moves] == list(enumerate(moves))
    assert review.moves[-1].moves_left == 0


def test_a_pointless_move_is_slow():
    review = Coach().review(replay(deal(1), "1a ab"))
    assert review.moves[1].mark is Mark.SLOW
    assert review.moves[1].moves_left == review.moves[0].moves_left


def test_a_move_away_from_the_win_is_slow():
    before = board("KH QH", "KS", rules=Rules(take_back=True, autoplay="off"))
    review = Coach().review(replay(before, "hH3"))
    (move,) = review.moves
    assert move.mark == Mark.SLOW
    assert move.moves_left == 4
    assert move.better_move.move.target == Foundation(Suit.HEARTS)


def test_the_players_own_win_is_used_when_the_budget_is_spent():
    moves = [turn.move for turn in solve(deal(617)).turns]
    review = Coach().review(replay(deal(617), moves), limit=Limit(positions=1))
    assert [move.moves_left for move in review.moves] == list(reversed(range(len(moves))))


def test_no_move_is_blamed_without_proof():
    row = rows("lost_deep", 1)[0]
    history = history_of(row)
    spy = Spy([history.entries[-row["undo"]].turn.after])
    review = Coach(_solver=spy).review(history, "fast")
    doubtful = review.moves[-row["undo"]]
    assert review.lost_at is None
    assert doubtful.verdict == Verdict.UNKNOWN
    assert doubtful.mark is None


def test_games_with_no_losing_move():
    unplayed, hopeless = (
        Coach().review(deal(1)),
        Coach().review(replay(deal(1, Rules(cells=1)), "1a")),
    )
    assert unplayed.verdict == "solvable"
    assert unplayed.moves == ()
    assert unplayed.lost_at is None
    assert hopeless.verdict == "unsolvable"
    assert hopeless.moves[0].mark is None
    assert hopeless.lost_at is None


@pytest.mark.parametrize(("number", "start"), [(208, "unsolvable"), (222, "solvable")])
def test_a_listed_win_is_fully_decided_even_where_autoplay_would_have_lost(number, start):
    """In deal 208 autoplay loses from the start, and in deal 222 only in the middle game."""
    rules = Rules(cells=2, autoplay="all")
    win = solve(deal(number, rules.replace(autoplay="off")), "fast")
    history = replay(deal(number, rules), [turn.move for turn in win.turns], "listed")
    review = Coach().review(history, "fast", NO_CLOCK)
    verdicts = [move.verdict for move in review.moves]
    assert verdicts == [solve(move.turn.after, "fast", NO_CLOCK).verdict for move in review.moves]
    assert verdicts[0] == start
    assert "unsolvable" in verdicts
    assert review.verdict == "solvable"
    assert review.lost_at is None


def test_the_losing_move_is_found_after_a_start_that_autoplay_would_have_lost():
    review = Coach().review(lost_after_skipping_autoplay(), "fast", NO_CLOCK)
    assert [move.index for move in review.moves if move.verdict == "solvable"] == [6]
    assert review.verdict == "unsolvable"
    assert review.lost_at == 7


def test_a_position_that_needs_more_than_its_share_gets_the_budget_that_is_left():
    rules = Rules(cells=2, autoplay="all")
    win = solve(deal(208, rules.replace(autoplay="off")), "fast")
    history = replay(deal(208, rules), [turn.move for turn in win.turns], "listed")
    # An even share is about 1,100 positions, and the hardest of these needs ten times that.
    review = Coach().review(history, "fast", Limit(seconds=None, positions=120_000))
    assert Verdict.UNKNOWN not in [move.verdict for move in review.moves]
