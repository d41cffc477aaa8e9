"""In every form, width and game, and after any damage, a board is read correctly or refused."""

import json
import random
from collections import Counter
from functools import cache
from itertools import zip_longest

import pytest

from freecell import FreeCellError, Rules, deal, read_board
from tests.freecell.notation.forms import (
    DAMAGES,
    FORMS,
    GAMES,
    PRINTED,
    outcome,
    outcomes,
    played_positions,
)
from tests.freecell.notation.writers import LAYOUTS, top_cards
from tests.support.positions import DATA, MIXED_RULES, random_endgame

SEAHAVEN = Rules("seahaven_towers")
ENDS_OF_ROWS = ["bare top line", "top line with gaps marked", "wide rows", "rows left"]


@cache
def positions(count=4):
    return [position for rules in GAMES for position in played_positions(rules, count, seed=1)]


def refusal(text, rules=None, **options):
    with pytest.raises(FreeCellError) as caught:
        read_board(text, rules, **options)
    return caught.value


def published(number):
    """A published text under the key False, and the position that it means under True."""
    files = (DATA / "published").glob(f"{number:02}-*")
    return {"right" in file.name: file.read_text(encoding="utf-8") for file in files}


@pytest.mark.parametrize("count", [4, pytest.param(18, marks=pytest.mark.slow)])
@pytest.mark.parametrize("form", FORMS)
def test_no_board_is_misread(form, count):
    results = list(outcomes(form, positions(count), random.Random(form), damages=2))
    assert [text for _, result, text in results if result == "wrong"] == []
    intact = Counter(result for damage, result, _ in results if damage == "intact")
    # Rows that start at the margin cannot show that they have kept their indents.
    share = 0 if form in PRINTED else 0.25 if form in ENDS_OF_ROWS else 0.1
    assert intact["refused"] <= share * intact.total()


@pytest.mark.parametrize("form", ["rows left", "rows right", "wide rows", "rows numbered"])
def test_with_the_layout_intact_rows_are_taken_as_written(form):
    results = {outcome(FORMS[form](position), position, "rows") for position in positions()}
    assert results == {"right"}


@pytest.mark.parametrize("form", ["ours", "our picture", "our picture in Russian"])
def test_what_we_print_reads_back_under_any_rules(form):
    rng = random.Random(form)
    for rules in [*MIXED_RULES, *GAMES]:
        cards, columns = rng.randint(1, 52), rng.randint(1, 8)
        for position in deal(1, rules), random_endgame(rng, rules, cards, columns):
            assert read_board(FORMS[form](position), rules).position == position


@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.key)
def test_a_fresh_deal_in_rows_follows_the_games_own_dealing(rules):
    for position in (deal(number, rules) for number in range(1, 21)):
        rows = [*zip_longest(*position.columns), position.cells]
        text = "\n".join(" ".join(filter(None, row)) for row in rows)
        assert read_board(text, rules).position == position


@pytest.mark.parametrize(
    ("number", "game", "layout"),
    [
        *((number, "freecell", None) for number in (4, 5, 15)),
        *((number, "freecell", "rows") for number in (14, 37)),
        *((number, "seahaven_towers", None) for number in (38, 39, 42)),
        (35, "forecell", None),
        (39, "seahaven_towers", "columns"),
        (41, "eight_off", None),
    ],
)
def test_a_published_board_reads_as_it_was_meant(number, game, layout):
    texts, rules = published(number), Rules(game)
    assert read_board(texts[False], rules, layout=layout) == read_board(texts[True], rules)


@pytest.mark.parametrize(
    ("number", "code", "advice"),
    [
        *((number, "gaps_lost", "layout to rows") for number in (6, 14, 37)),
        (36, "cells_or_foundations", "Cells:"),
        *((number, "wrong_column_count", "has 10 columns") for number in (38, 42)),
        (39, "wrong_column_count", "has 5 or 10 columns"),
        (33, "wrong_column_count", "set rules.columns to 7"),
    ],
)
def test_a_published_board_is_refused_with_what_to_send(number, code, advice):
    error = refusal(published(number)[False])
    assert error.code == code
    assert advice in error.detail()


def test_rows_that_lost_their_indents_are_the_text_of_another_position_too():
    texts = published(6)
    written, meant = read_board(texts[False], layout="rows"), read_board(texts[True])
    assert written != meant
    for reading in (meant, written):
        rows = DAMAGES["trimmed"](FORMS["rows left"](reading.position)).splitlines()[2:]
        assert rows == texts[False].splitlines()[2:]


def test_the_same_rows_with_their_indents_read_as_meant():
    meant = read_board(published(6)[True]).position
    assert outcome(FORMS["rows left"](meant), meant) == "right"


@pytest.mark.parametrize("label", ["Spare:", "Side pockets:", "Towers"])
@pytest.mark.parametrize("held", [1, 2])
def test_a_line_whose_card_the_deck_needs_is_no_remark(label, held):
    position = deal(1, SEAHAVEN)
    if held == 1:
        position = position.play(
            next(m for m in position.legal_moves() if m.cards[0] in position.cells)
        )
    cells = " ".join(filter(None, position.cells))
    columns = "".join(f": {' '.join(column)}\n" for column in position.columns)
    assert outcome(f"{label} {cells}\n{columns}", position) == "right"
    assert refusal(f"I also have {cells} somewhere\n{columns}", SEAHAVEN).code == "card_in_remark"


def test_pasted_json_has_its_own_rules_unless_others_are_given():
    text = f"Try this: {json.dumps({'deal': 5, 'rules': {'game': 'eight_off'}})} See [1]."
    assert read_board(text).position == deal(5, Rules("eight_off"))
    assert read_board(text, Rules()).position == deal(5)


@pytest.mark.parametrize("layout", [None, "rows"])
@pytest.mark.parametrize("number", [7, 9])
def test_rows_after_colons(number, layout):
    assert read_board(published(number)[False], layout=layout).position == deal(7301)


def test_a_deal_whose_last_line_may_have_wrapped_is_refused():
    text = "\n".join(map(" ".join, deal(1).columns)).replace(" TC", "\nTC")
    assert refusal(text).code == "cells_or_foundations"


def test_ranks_from_zero_are_named():
    with pytest.raises(FreeCellError, match="from 0 to 12"):
        read_board(published(13)[False])


def test_the_advice_of_the_refusal_works():
    meant = read_board(published(6)[True]).position
    assert outcome(DAMAGES["trimmed"](FORMS["rows with dashes"](meant)), meant) == "right"


@pytest.mark.parametrize("text", ["x\n" * 9995, "AS " * 6000, "AS" + "," * 9000 + "KS"], ids=len)
def test_a_text_with_far_too_many_tokens_is_refused(text):
    with pytest.raises(FreeCellError) as refusal:
        read_board(text)
    assert refusal.value.code == "board_too_long"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_cards_under_their_labels_and_above_rows_are_never_a_column(gap):
    results = Counter()
    for position in positions():
        cells, home = (
            " ".join(filter(None, cards)) for cards in (position.cells, top_cards(position))
        )
        rows = "\n".join(LAYOUTS["rows right"](position, str))
        results[outcome(f"Free cells:\n{cells}\nHome:\n{home}{gap}{rows}", position)] += 1
    assert not results["wrong"]
    assert results["right"] > 0.8 * results.total()


@pytest.mark.parametrize(("written", "asked"), [(8, 6), (6, 8)])
def test_a_fresh_deal_of_another_width_is_not_taken_for_columns_and_cells(written, asked):
    text = "\n".join(LAYOUTS["rows left"](deal(1, Rules(columns=written)), str))
    assert written in refusal(text, Rules(columns=asked)).params["widths"]
