"""Cards in any spelling, alone and inside a JSON position."""

import pytest

from freecell import FreeCellError, Position, Rules, UnreadableError, deal
from freecell.game.cards import DECK
from freecell.notation.document import read_document, read_json_card
from freecell.wire.parts import read_position
from tests.freecell.notation.writers import SPELLINGS
from tests.support.positions import mid_game_rows, position_of

COLUMNS = [["KS", "QS"], [], ["KH"], ["KD"], [], [], [], []]
ENDGAME = Position(COLUMNS, [None, "QH"], [13, 12, 11, 11])
DOCUMENT = {
    "columns": COLUMNS,
    "cells": [None, "QH"],
    "foundations": {"C": 13, "D": 12, "H": 11, "S": 11},
}
UNBRACKETED = [name for name in SPELLINGS if name not in ("bracketed", "russian suit first")]


@pytest.mark.parametrize("spelling", [name for name in UNBRACKETED if name != "numbers"])
def test_every_card_in_every_spelling(spelling):
    assert [read_json_card(SPELLINGS[spelling](card), "card") for card in DECK] == list(DECK)


@pytest.mark.parametrize(
    ("text", "card"),
    [("Т♦", "AD"), ("T♦", "TD"), (" 10 ♦ ", "TD"), ("AceOfSpades", "AS"), ("семёрка треф", "7C")],
)
def test_card(text, card):
    assert read_json_card(text, "card") == card


@pytest.mark.parametrize("text", ["", "1OD", "K", "♦", "KX", "JD KD"])
def test_not_a_card(text):
    with pytest.raises(UnreadableError, match="is not a card"):
        read_json_card(text, "card")


@pytest.mark.parametrize("spelling", UNBRACKETED)
def test_position_in_any_spelling(spelling):
    row, spell = mid_game_rows()[0], SPELLINGS[spelling]
    position = position_of(row)
    document = row["position"] | {
        "columns": [list(map(spell, column)) for column in position.columns],
        "cells": [card and spell(card) for card in position.cells],
    }
    assert read_position(document) == (position, False, ())


@pytest.mark.parametrize(
    "change",
    [
        {"cells": ["", "Q♥", "-", None]},
        {"cells": [[], ["QH"]]},
        {"cells": "- QH - -"},
        {"cells": [None, {"rank": 12, "suit": "hearts"}]},
        {"columns": ["KS QS", "", "KH", "KD", [], [None], [], []]},
        {"foundations": {"clubs": "K", "♦": "QD", "h": "11", "пики": "В"}},
        {"foundations": {"C": 13.0, "D": 12.0, "H": 11.0, "S": 11.0}},
        {"foundations": ["KC", "QD", "JH", "JS"]},
        {"foundations": [list(DECK[0::4]), list(DECK[1:48:4]), ["JH"], ["JS"]]},
        {"foundations": "H-J C-K D-Q S-J"},
    ],
    ids=str,
)
def test_other_programs_shapes(change):
    assert read_position(DOCUMENT | change).position == ENDGAME


def test_a_whole_deck_needs_only_its_columns():
    assert read_position({"columns": deal(1).columns}).position == deal(1)


@pytest.mark.parametrize(
    ("change", "code", "field"),
    [
        ({"foundations": None}, "missing_card", None),
        ({"foundations": [13, 12, 11, 11]}, "invalid_field", "position.foundations"),
        ({"foundations": {"C": 14}}, "invalid_field", "position.foundations.C"),
        ({"foundations": {"C": True}}, "invalid_field", "position.foundations.C"),
        ({"foundations": {"C": "KD"}}, "invalid_field", "position.foundations.C"),
        ({"foundations": {"X": 1}}, "unknown_field", "position.foundations.X"),
        ({"colums": []}, "unknown_field", "position.colums"),
        ({"columns": None}, "missing_field", "position.columns"),
        ({"columns": COLUMNS[:7]}, "wrong_column_count", None),
        ({"columns": [[], ["KS", "ZZ"]]}, "unknown_card", "position.columns[1][1]"),
        ({"columns": [[None, "KS"]]}, "invalid_field", "position.columns[0][0]"),
        ({"columns": [["K?", "Q?"]]}, "suits_lost", None),
        ({"cells": [None, 46]}, "bare_numbers", None),
        ({"cells": ["QH", None, None, None, None]}, "too_many_cells", None),
    ],
    ids=str,
)
def test_refusal(change, code, field):
    with pytest.raises(FreeCellError) as caught:
        read_position(DOCUMENT | change, Rules())
    assert caught.value.code == code
    assert caught.value.params.get("field") == field


@pytest.mark.parametrize("left_out", [(), ("cells",), ("foundations",), ("cells", "foundations")])
def test_a_fresh_deal_may_leave_out_what_is_empty(left_out):
    whole = {
        "columns": [list(column) for column in deal(617).columns],
        "cells": [None] * 4,
        "foundations": dict.fromkeys("CDHS", 0),
    }
    sent = {name: value for name, value in whole.items() if name not in left_out}
    assert read_document(sent, Rules()).position == deal(617)
