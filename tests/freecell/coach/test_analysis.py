import pytest

from freecell import Limit, Rules, Verdict, deal, read_board
from freecell.coach import Coach
from freecell.search.solver import solve
from tests.freecell.coach.support import NO_CLOCK, Spy, board, rows
from tests.support.positions import DATA, position_of

ORDER = [Verdict.SOLVABLE, Verdict.UNKNOWN, Verdict.UNSOLVABLE]


@pytest.mark.parametrize(
    "row",
    rows("narrow_win", 8) + rows("ordinary", 2) + rows("lost_deep", 3),
    ids=lambda row: f"{row['kind']}-{row['deal']}",
)
def test_every_legal_move_gets_its_own_verdict_best_first(row):
    position = position_of(row)
    analysis = Coach().analyze(position, limit=NO_CLOCK)
    assert analysis.verdict == row["verdict"]
    moves = [option.turn.move for option in analysis.moves]
    assert sorted(moves, key=repr) == sorted(position.legal_moves(), key=repr)
    for option in analysis.moves:
        assert option.verdict is solve(option.turn.after, "fast", NO_CLOCK).verdict
        assert (option.moves_left is None) == (option.verdict is not Verdict.SOLVABLE)
    ranks = [(ORDER.index(option.verdict), option.moves_left or 0) for option in analysis.moves]
    assert ranks == sorted(ranks)


@pytest.mark.parametrize("number", range(1, 6))
def test_the_hint_agrees_with_the_best_move(number):
    coach = Coach()
    analysis = coach.analyze(deal(number), "fast")
    best, hint = analysis.moves[0], coach.hint(deal(number), "fast")
    assert best.turn == hint.move.turn
    assert best.moves_left == hint.moves_left
    assert analysis.length == best.moves_left + 1


def test_a_pointless_move_is_listed_but_not_recommended():
    analysis = Coach().analyze(board("QH KH", cells="KS"))
    pointless = [move for move in analysis.moves if move.turn.after.key == move.turn.before.key]
    assert [(move.moves_left, move.reason) for move in pointless] == [(analysis.length, None)]
    assert analysis.moves[0].reason


def test_an_undecided_position_is_solvable_if_a_move_is():
    analysis = Coach(_solver=Spy([deal(1)])).analyze(deal(1), "fast")
    assert analysis.verdict == "solvable"
    assert analysis.length == analysis.moves[0].moves_left + 1


def test_all_the_searches_share_one_budget():
    analysis = Coach().analyze(deal(11982), limit=Limit(seconds=None, positions=20_000))
    assert analysis.verdict is Verdict.UNKNOWN
    assert 10_000 < analysis.work.positions < 30_000


def test_positions_with_no_moves():
    dead_end = read_board((DATA / "won-only-by-take-back.txt").read_text(), Rules()).position
    lost, won = Coach().analyze(dead_end), Coach().analyze(board(rules=Rules(take_back=True)))
    assert lost.verdict == Verdict.UNSOLVABLE
    assert lost.moves == ()
    assert won.verdict == Verdict.SOLVABLE
    assert won.length == 0
    assert won.moves == ()
