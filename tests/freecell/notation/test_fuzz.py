"""Any input gives a position, or a `FreeCellError` that can be shown in every language."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell import FreeCellError, deal, read_board
from freecell.game.cards import DECK
from freecell.notation import write_board
from freecell.notation.board import MAX_TEXT_LENGTH
from freecell.wire.encoding import encode
from freecell.wire.games import read_game
from freecell.wire.jobs import error_json
from freecell.words.catalogues import SHIPPED_LANGUAGES
from tests.freecell.notation.writers import HEADERS, LAYOUTS, SPELLINGS, write
from tests.support.positions import mid_game_rows, position_of

PIECES = [
    *("JD", "10♦", "тк", "🃋", "H-0", "♥: 3", "0", "1", "3)", "a)", "Column 2", "Game #1"),
    *("Cells:", "Home:", "Tableau", "--", "[ ]", "1 2 3 4 5 6 7 8", "\ud800", "٣", "²", "İ", "ſ"),
    *("\n---\n", "Spare: ", "\nİ: "),
    *" \t\n,;|/:[]{}\"'#?\ufe0f",
]
pieces = st.sampled_from(PIECES)
rows = st.sampled_from(mid_game_rows())
KEYS = ["columns", "cells", "foundations", "C", "rank", "suit", "cards", "from", "type", "game"]
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | pieces | st.sampled_from(DECK),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS) | pieces, inner),
    max_leaves=8,
)


def assert_position_or_error(read, *arguments, **options):
    try:
        position = read(*arguments, **options).position
    except FreeCellError as error:
        bodies = [json.loads(encode(error_json(error, lang), lang)) for lang in SHIPPED_LANGUAGES]
        assert json.dumps(bodies, ensure_ascii=False).encode()
    else:
        assert read_board(write_board(position), position.rules).position == position


@settings(max_examples=300)
@given(st.binary() | st.text() | st.lists(pieces, max_size=40).map("".join))
def test_noise(text):
    assert_position_or_error(read_board, text)


@pytest.mark.slow
@settings(max_examples=500)
@given(rows, st.randoms(), st.sampled_from([None, "rows", "columns"]))
def test_damaged_boards(row, rng, layout):
    style = (rng.choice(list(part)) for part in (SPELLINGS, HEADERS, LAYOUTS))
    text = write(position_of(row), *style)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.choice([0, 0, 1, 3, 30]) :]
    assert_position_or_error(read_board, text, layout=layout)


def damaged(document, value, rng):
    """A copy of `document` in which one random part is replaced by `value`."""
    if not isinstance(document, dict | list) or not document or rng.random() < 0.15:
        return value
    key = rng.choice(list(document) if isinstance(document, dict) else range(len(document)))
    copy = document.copy()
    copy[key] = damaged(document[key], value, rng)
    return copy


@pytest.mark.slow
@settings(max_examples=500)
@given(rows, values, st.randoms())
def test_damaged_requests(row, value, rng):
    options = {"rules": {"game": "freecell", "cells": 4}, "auto_moves": "omitted", "layout": "rows"}
    game = rng.choice(
        [{"position": row["position"]}, {key: row[key] for key in ("deal", "history")}]
    )
    assert_position_or_error(
        read_game, damaged(rng.choice([game, game, game | options]), value, rng)
    )
    assert_position_or_error(read_board, json.dumps(damaged(row["position"], value, rng)))


@pytest.mark.parametrize(
    "unit",
    [*"-: \n,[{1A\u0301", "JD", "JD ", "JD\n", "JD,", "H:0\n", "FC:\n", "1)", "ms", "<b ", "&#9"],
)
def test_a_huge_text_is_refused(unit):
    text = unit * ((MAX_TEXT_LENGTH - 300) // len(unit)) + "z"
    for hostile in (text, "{" + text, text + "\n" + write_board(deal(1)) + "AS"):
        with pytest.raises(FreeCellError):
            read_board(hostile)
