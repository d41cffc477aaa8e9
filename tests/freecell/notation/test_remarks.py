"""A title or a remark around a board never changes how the board is read."""

import random
from collections import Counter

import pytest

from freecell import FreeCellError, Rules, deal, read_board, verify
from tests.freecell.notation.forms import FORMS, REMARKS, outcome, with_remarks
from tests.freecell.notation.test_forms import positions, published


def reading(text, rules):
    try:
        read = read_board(text, rules)
    except FreeCellError as error:
        return error.code
    return read.position


@pytest.mark.parametrize("form", FORMS)
def test_a_remark_changes_nothing(form):
    rng = random.Random(form)
    for position in positions()[::2]:
        text = FORMS[form](position).removesuffix("\n") + "\n"
        remarked = with_remarks(rng, text)
        assert reading(remarked, position.rules) == reading(text, position.rules), remarked


@pytest.mark.parametrize("remark", [*REMARKS, "#3", "1.", "Home", "7"])
def test_no_remark_turns_rows_into_columns(remark):
    outcomes = Counter(
        outcome(text, position)
        for position in positions()[::2]
        for board in [FORMS["bare top line"](position)]
        for text in (f"{remark}\n\n{board}", f"{board}\n{remark}")
    )
    assert outcomes["wrong"] == 0


@pytest.mark.parametrize("number", [18, 19, 20, 21])
def test_a_board_among_remarks_and_headings_reads_as_it_was_meant(number):
    texts = published(number)
    assert read_board(texts[False]).position == read_board(texts[True]).position


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (published(33)[False], "wrong_column_count"),
        (published(34)[False], "unknown_card"),
        ('<?xml version="1.0"?>\n<kpat-game game-type="freecell"/>', "saved_game"),
    ],
    ids=["seven columns", "a status line with cards", "a saved game"],
)
def test_a_form_that_is_not_read_is_refused_with_its_cause(text, code):
    with pytest.raises(FreeCellError) as refusal:
        read_board(text)
    assert refusal.value.code == code


def test_a_win_whose_first_move_comes_before_autoplay_and_whose_moves_take_one_card():
    result = verify(deal(45016), published(26)[False])
    assert result.won is True
    assert result.read_as.dialect == "any_length"


@pytest.mark.parametrize(("number", "text"), [(46001, 28), (59001, 53)])
def test_a_win_that_needs_every_card_to_go_home_names_that_rule(number, text):
    [warning] = verify(deal(number), published(text)[False]).warnings
    assert warning.code == "try_reading"
    assert "autoplay set to all" in warning.detail()
    assert verify(deal(number, Rules(autoplay="all")), published(text)[False]).won


def test_numbers_around_the_moves_are_skipped_if_one_is_their_count():
    assert verify(deal(47001, Rules(cells=3)), published(29)[False]).won
    assert verify(deal(47001), published(30)[False]).won
    assert verify(deal(23), published(52)[False]).won
    with pytest.raises(FreeCellError, match="90412 is not a move"):
        verify(deal(47001), published(30)[False].replace(" 86,", " 85,"))


@pytest.mark.parametrize("separator", [" ", ", ", "\n"])
def test_column_ten_may_be_written_10(separator):
    moves = separator.join(published(40)[False].split())
    assert verify(deal(56011, Rules("seahaven_towers")), moves).won
