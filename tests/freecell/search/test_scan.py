import multiprocessing

import pytest

from freecell import InvalidGameError, Limit, Rules, Verdict
from freecell.game.deals import LAST_DEAL
from freecell.referee.bridge import referee_for
from freecell.search import scan as scan_module
from freecell.search.scan import scan
from tests.support.positions import DATA


def rows_of(*arguments, **options):
    return [row for batch in scan(*arguments, **options) for row in batch]


def test_rows_come_in_order_and_the_same_from_any_number_of_jobs():
    rows = rows_of(11_500, 12_500, jobs=1)
    assert [row.deal for row in rows] == list(range(11_500, 12_501))
    assert [row for row in rows if row.length is None] == [(11982, Verdict.UNSOLVABLE, None)]
    assert rows_of(11_500, 12_500, jobs=3, replay=False) == rows


@pytest.mark.parametrize(
    ("game", "last", "file"),
    [
        ("bakers_game", 1000, "impossible-bakers-game-to-1000.txt"),
        ("eight_off", 5000, "impossible-eight-off-to-5000.txt"),
    ],
)
def test_the_other_games_lose_exactly_the_known_deals(game, last, file):
    rows = rows_of(1, last, Rules(game), limit=Limit(seconds=None))
    lost = {row.deal: row.verdict for row in rows if row.verdict != Verdict.SOLVABLE}
    assert lost == dict.fromkeys(map(int, (DATA / file).read_text().split()), Verdict.UNSOLVABLE)


def test_the_limit_is_for_each_deal():
    rows = rows_of(11_981, 11_983, limit=Limit(positions=2000), jobs=1)
    assert [row.verdict for row in rows] == ["solvable", "unknown", "solvable"]


def test_wins_are_replayed_unless_that_is_switched_off(monkeypatch):
    monkeypatch.setattr(scan_module, "referee_for", lambda _: referee_for(Rules(cells=0)))
    assert len(rows_of(1, 5, jobs=1, replay=False)) == 5
    with pytest.raises(RuntimeError, match="does not win deal 1"):
        rows_of(1, 5, jobs=1)


def test_an_endless_scan_streams_and_leaves_no_process_behind():
    batches = scan(1, LAST_DEAL, jobs=2)
    assert next(batches)[0].deal == 1
    batches.close()
    assert not multiprocessing.active_children()


def test_a_bad_range_is_refused_before_any_row():
    with pytest.raises(InvalidGameError):
        scan(1, LAST_DEAL + 1)
