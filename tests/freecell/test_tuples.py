"""The named tuples that the library hands out unpack and compare as all their fields."""

import json

from freecell import Coach, deal, draw, read_board, write_board
from tests.support.positions import DATA


def test_a_rated_deal_has_its_score():
    rated = draw(max_deal=1)
    *_, score = rated
    assert score == rated.score
    assert rated._replace(score=score + 1) != rated


def test_a_suggestion_has_its_goal():
    suggestion = Coach().hint(deal(617)).move
    _, _, goal, _ = suggestion
    assert goal == suggestion.goal
    assert suggestion._replace(goal=None) != suggestion


def test_a_reading_has_its_warnings():
    reading = read_board(write_board(deal(1)))
    assert reading == (deal(1), False, ())
    history = (DATA / "published/03-history-run-to-empty.txt").read_text()
    [warning] = read_board(json.dumps({"deal": 41001, "history": history})).warnings
    assert warning.code == "dialect_matters"
