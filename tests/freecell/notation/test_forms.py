"""Over whole games, in every form and after every mishap: right, warned of, or refused."""

from functools import cache

import pytest

from freecell import FreeCellError, deal, read_board
from tests.freecell.notation.forms import (
    FORMS,
    MISHAPS,
    PRINTED,
    outcome,
    positions_of_whole_games,
    survey,
)
from tests.support.positions import DATA


@cache
def positions():
    return positions_of_whole_games(50, seed=1)


def published(number):
    files = (DATA / "published").glob(f"{number:02}-*")
    return {"right" in file.name: file.read_text(encoding="utf-8") for file in files}


@pytest.mark.parametrize("form", FORMS)
def test_nothing_is_misread_without_a_word(form):
    for mishap in MISHAPS:
        outcomes = survey(form, mishap, positions())
        assert not outcomes["misread"], mishap
        if mishap in ("intact", "CRLF"):
            assert outcomes["right"] + outcomes["right, warned"] >= (50 if form in PRINTED else 44)


@pytest.mark.parametrize("form", ["ours", "our picture", "Freecell Solver's picture"])
def test_a_text_that_shows_that_it_is_intact_gets_no_warning(form):
    assert survey(form, "intact", positions()) == {"right": 50}


@pytest.mark.parametrize(
    ("number", "expected"),
    [(4, "right"), (5, "right"), (6, "wrong, warned"), (14, "right, warned"), (15, "right")],
)
def test_published_boards(number, expected):
    texts = published(number)
    meant = read_board(texts[True]).position
    assert outcome(texts[False], meant) == expected
    assert expected.startswith("wrong") or read_board(texts[False]).position == meant


@pytest.mark.parametrize("layout", [None, "rows"])
@pytest.mark.parametrize("number", [7, 9])
def test_rows_after_colons(number, layout):
    assert read_board(published(number)[False], layout=layout).position == deal(7301)


def test_a_deal_whose_last_line_may_have_wrapped_is_warned_of():
    text = "\n".join(map(" ".join, deal(1).columns)).replace(" TC", "\nTC")
    assert [warning.code for warning in read_board(text).warnings] == ["other_reading"]


def test_ranks_from_zero_are_named():
    with pytest.raises(FreeCellError, match="from 0 to 12"):
        read_board(published(13)[False])


def test_the_advice_of_the_warning_works():
    meant = read_board(published(6)[True]).position
    assert outcome(MISHAPS["trimmed"](FORMS["rows with dashes"](meant)), meant) == "right"


@pytest.mark.parametrize("text", ["x\n" * 9995, "AS " * 6000, "AS" + "," * 9000 + "KS"], ids=len)
def test_far_more_than_a_board_is_counted_and_not_read(text):
    with pytest.raises(FreeCellError) as refusal:
        read_board(text)
    assert refusal.value.code == "board_too_long"
