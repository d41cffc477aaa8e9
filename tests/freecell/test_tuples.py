"""The named tuples that the library hands out unpack and compare as all their fields."""

from freecell import Coach, deal, draw, read_board, write_board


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
    assert reading.warned("no_moves") != reading
    assert reading.warned("no_moves") == reading.warned("no_moves", "no_moves")
