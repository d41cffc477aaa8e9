"""No win is too long to play, even where the search first finds one of thousands of moves."""

import pytest

from freecell import Limit, Rules, deal, solve


@pytest.mark.parametrize("effort", ["fast", "normal"])
@pytest.mark.parametrize("number", [186_987_847, 633_069_500, 4_494_274_317])
def test_a_deal_that_few_lines_win_takes_at_most_120_moves(number, effort):
    assert solve(deal(number, Rules(cells=3)), effort, Limit(seconds=None)).length <= 120


def test_a_win_that_is_found_at_the_limit_is_still_shortened():
    position = deal(186_987_847, Rules(cells=3))
    limits = (Limit(seconds=None, positions=int(1000 * 1.2**step)) for step in range(60))
    lengths = (solve(position, "fast", limit).length for limit in limits)
    assert next(filter(None, lengths)) <= 100


@pytest.mark.parametrize(
    "options",
    [
        {"autoplay": "off"},
        {"autoplay": "all", "autoplay_at_start": False},
        {"autoplay": "aces", "take_back": True},
        {"runs": "single"},
    ],
    ids=str,
)
def test_a_tight_game_is_no_longer_at_normal_than_at_fast(options):
    wins = 0
    for number in range(1, 16):
        position = deal(number, Rules(cells=2, **options))
        fast, normal = (
            solve(position, effort, Limit(seconds=None)) for effort in ("fast", "normal")
        )
        assert len(normal.line) <= len(fast.line)
        wins += bool(normal.line)
    assert wins >= 8
