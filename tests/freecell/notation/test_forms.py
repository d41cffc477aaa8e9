"""In every form and after any damage, a board is read correctly, warned about, or refused."""

from functools import cache

import pytest

from freecell import FreeCellError, deal, read_board
from tests.freecell.notation.forms import (
    DAMAGES,
    FORMS,
    PRINTED,
    count_outcomes,
    outcome,
    positions_of_whole_games,
)
from tests.support.positions import DATA


@cache
def positions():
    return positions_of_whole_games(50, seed=1)


def published(number):
    """A published text under the key False, and the position that it means under True."""
    files = (DATA / "published").glob(f"{number:02}-*")
    return {"right" in file.name: file.read_text(encoding="utf-8") for file in files}


@pytest.mark.parametrize("form", FORMS)
def test_no_board_is_misread_without_a_warning(form):
    for damage, outcomes in count_outcomes(form, positions()).items():
        assert not outcomes["misread"], damage
        if damage in ("intact", "CRLF"):
            assert outcomes["right"] + outcomes["right, warned"] >= (50 if form in PRINTED else 44)


@pytest.mark.parametrize("form", ["ours", "our picture", "Freecell Solver's picture"])
def test_a_text_that_shows_that_it_is_intact_gets_no_warning(form):
    assert [outcome(FORMS[form](it), it) for it in positions()] == ["right"] * 50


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


def test_a_deal_whose_last_line_may_have_wrapped_gets_a_warning():
    text = "\n".join(map(" ".join, deal(1).columns)).replace(" TC", "\nTC")
    assert [warning.code for warning in read_board(text).warnings] == ["other_reading"]


def test_ranks_from_zero_are_named():
    with pytest.raises(FreeCellError, match="from 0 to 12"):
        read_board(published(13)[False])


def test_the_advice_of_the_warning_works():
    meant = read_board(published(6)[True]).position
    assert outcome(DAMAGES["trimmed"](FORMS["rows with dashes"](meant)), meant) == "right"


@pytest.mark.parametrize("text", ["x\n" * 9995, "AS " * 6000, "AS" + "," * 9000 + "KS"], ids=len)
def test_a_text_with_far_too_many_tokens_is_refused(text):
    with pytest.raises(FreeCellError) as refusal:
        read_board(text)
    assert refusal.value.code == "board_too_long"
