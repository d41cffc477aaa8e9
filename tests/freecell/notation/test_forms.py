"""In every form and after any damage, a board is read correctly, warned about, or refused."""

import pickle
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
from tests.freecell.notation.writers import LAYOUTS
from tests.support.positions import DATA


@cache
def positions():
    return positions_of_whole_games(50, seed=1)


def published(number):
    """A published text under the key False, and the position that it means under True."""
    files = (DATA / "published").glob(f"{number:02}-*")
    return {"right" in file.name: file.read_text(encoding="utf-8") for file in files}


# test_round_trips.py also reads each of `LAYOUTS`, though with less damage.
@pytest.mark.parametrize(
    "form",
    [pytest.param(form, marks=pytest.mark.slow) if form in LAYOUTS else form for form in FORMS],
)
def test_no_board_is_misread_without_a_warning(form):
    for damage, outcomes in count_outcomes(form, positions()).items():
        assert not outcomes["misread"], damage
        if damage in ("intact", "CRLF"):
            assert outcomes["right"] + outcomes["right, warned"] >= (50 if form in PRINTED else 44)


@pytest.mark.parametrize("form", ["ours", "our picture", "Freecell Solver's picture"])
def test_a_text_that_shows_that_it_is_intact_gets_no_warning(form):
    assert [outcome(FORMS[form](position), position) for position in positions()] == ["right"] * 50


@pytest.mark.parametrize(
    ("number", "warnings"), [(4, []), (5, []), (14, ["columns_uncertain"]), (15, [])]
)
def test_a_published_board_reads_as_it_was_meant(number, warnings):
    texts = published(number)
    reading = read_board(texts[False])
    assert reading.position == read_board(texts[True]).position
    assert [warning.code for warning in reading.warnings] == warnings


def test_rows_that_lost_their_indents_read_as_a_position_that_fits_and_with_a_warning():
    """Two valid positions give this same text, so no reader can know which was meant."""
    texts = published(6)
    reading, meant = read_board(texts[False]), read_board(texts[True]).position
    for position in (meant, reading.position):
        rows = DAMAGES["trimmed"](FORMS["rows left"](position)).splitlines()[2:]
        assert rows == texts[False].splitlines()[2:]
    assert [warning.code for warning in reading.warnings] == ["columns_uncertain"]


def test_the_same_rows_with_their_indents_read_as_meant_and_with_no_warning():
    meant = read_board(published(6)[True]).position
    assert outcome(FORMS["rows left"](meant), meant) == "right"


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


def test_a_pickled_reading_keeps_its_warnings():
    reading = read_board(published(6)[False])
    assert [warning.code for warning in reading.warnings] == ["columns_uncertain"]
    assert pickle.loads(pickle.dumps(reading)) == reading
