import pytest

from freecell import Rules, Verdict, deal
from freecell.coach import Coach
from freecell.notation import replay
from tests.freecell.coach.support import (
    NO_CLOCK,
    Spy,
    history_of,
    lost_after_skipping_autoplay,
    rows,
)
from tests.support.positions import mid_game_rows

ONE_OF_EACH_COUNT = {row["undo"]: row for row in mid_game_rows() if "undo" in row}
LOST = [
    *ONE_OF_EACH_COUNT.values(),
    *(row for kind in ("lost_at_once", "lost_deep", "take_back_only") for row in rows(kind, 5)),
]


@pytest.mark.parametrize("row", LOST, ids=lambda row: f"{row['kind']}-{row['deal']}")
def test_the_count_is_the_fewest_and_hints_go_on_from_the_better_move(row):
    coach, history = Coach(), history_of(row)
    undo = coach.hint(history, limit=NO_CLOCK).undo
    assert undo.count == row["undo"]
    assert undo.proved is True
    assert undo.position == history.entries[-undo.count].turn.before == undo.better_move.turn.before
    following = coach.hint(undo.better_move.turn.after)
    assert following.work.cached is True
    assert following.moves_left == undo.moves_left - 1


def test_a_rescue_of_a_lost_game_has_an_undo():
    rescue = Coach().rescue(history_of(ONE_OF_EACH_COUNT[3]))
    assert rescue.available is False
    assert rescue.undo.count == 3


@pytest.mark.parametrize("auto_moves", ["omitted", "listed"])
def test_the_count_includes_automatic_moves_that_were_sent(auto_moves):
    histories = ((row, history_of(row)) for row in LOST)
    row, history = next(
        (row, history)
        for row, history in histories
        if any(entry.turn.auto for entry in history.entries[-row["undo"] :])
    )
    moves = [[entry.turn.move, *entry.turn.auto] for entry in history.entries]
    sent = [*history.start.autoplay()[0], *(move for group in moves for move in group)]
    undo = Coach().hint(replay(history.start, sent, auto_moves)).undo
    assert undo.count == sum(map(len, moves[-row["undo"] :])) > row["undo"]


def test_an_undecided_step_leaves_the_count_unproved():
    history = history_of(ONE_OF_EACH_COUNT[3])
    undo = Coach(_solver=Spy([history.entries[-3].turn.before])).hint(history).undo
    assert undo.count == 4
    assert undo.proved is False


def test_a_game_lost_from_the_start_has_no_undo():
    hint = Coach().hint(replay(deal(1, Rules(cells=1)), "1a"))
    assert hint.verdict == Verdict.UNSOLVABLE
    assert hint.undo is None


def test_a_winnable_game_has_no_undo():
    assert Coach().hint(history_of(rows("ordinary", 1)[0])).undo is None


def test_an_undo_is_found_after_a_start_that_autoplay_would_have_lost():
    undo = Coach().hint(lost_after_skipping_autoplay(), limit=NO_CLOCK).undo
    assert undo.count == 2
    assert undo.proved is True
