"""A written position reads back as the same position, or is refused; never as another one."""

import random
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from freecell import AmbiguousError, FreeCellError, Rules, deal, read_board
from freecell.notation import write_board
from freecell.search.solver import solve
from tests.freecell.notation.writers import (
    HEADERS,
    LAYOUTS,
    MARKED_LAYOUTS,
    SPELLINGS,
    WRAPPERS,
    write,
)
from tests.support.positions import (
    EVERY_RULES,
    mid_game_rows,
    position_of,
    random_endgame,
    random_mid_game,
)


@cache
def played():
    """Positions from careless and from winning play, in every game."""
    rng = random.Random(1)
    return [
        *map(position_of, mid_game_rows()),
        *(turn.after for number in (1, 2, 3) for turn in solve(deal(number)).turns[:-1]),
        *(random_mid_game(rng, rules) for rules in EVERY_RULES),
    ]


def names(choices):
    return st.sampled_from(list(choices))


positions = st.deferred(lambda: st.sampled_from(played()))


@given(st.randoms(), st.sampled_from(EVERY_RULES), st.integers(0, 52), st.integers(1, 8))
def test_our_own_format_reads_back_with_gaps_in_cells_and_columns(rng, rules, cards, columns):
    position = random_endgame(rng, rules, cards, columns)
    text = write_board(position)
    assert read_board(text, rules)[:2] == (position, False)
    assert read_board(text.strip(), rules)[:2] == (position, False)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_fresh_deal_reads_in_every_form(spelling, layout):
    position = deal(617)
    assert (
        read_board("\n".join(LAYOUTS[layout](position, SPELLINGS[spelling]))).position == position
    )


@settings(max_examples=300)
@given(positions, names(SPELLINGS), names(HEADERS), names(MARKED_LAYOUTS), names(WRAPPERS))
def test_marked_columns_always_read(position, spelling, header, layout, wrapper):
    text = write(position, spelling, header, layout, wrapper)
    assert read_board(text, position.rules).position == position


@pytest.mark.parametrize("layout", LAYOUTS)
def test_mid_games_read_in_every_form_unless_ambiguous(layout):
    rng = random.Random(layout)
    refused = 0
    for position in rng.sample(played(), 60):
        spelling, header = rng.choice(list(SPELLINGS)), rng.choice(list(HEADERS))
        text = write(
            position, spelling, header, layout, rng.choice(["windows", "titled", "utf-16"])
        )
        try:
            assert read_board(text, position.rules).position == position, text
        except AmbiguousError as error:
            if error.code == "gaps_lost" and layout == "rows left":  # No line has an indent.
                assert read_board(text, position.rules, layout="rows").position == position
            else:
                refused += 1
    assert refused <= 3


@given(st.sampled_from(mid_game_rows()))
def test_rows_that_a_wide_10_has_misaligned_never_read_as_another_position(row):
    position = position_of(row)
    text = write(position, layout="rows left").replace("T", "10")
    with suppress(AmbiguousError):
        assert read_board(text).position == position


@given(positions, names(HEADERS))
def test_foundations_count_as_inferred_only_when_left_out(position, header):
    reading = read_board(write(position, header=header), position.rules)
    assert reading.foundations_inferred == (header == "inferred" and any(position.foundations))


@settings(max_examples=300)
@given(positions, names(["rows left", "rows right"]), names(["codes", "signs", "glyphs"]))
def test_rows_with_collapsed_spaces_never_read_as_another_position(position, layout, spelling):
    lines = write(position, spelling, "top cards", layout).splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines)
    try:
        read = read_board(text, position.rules).position
    except AmbiguousError:
        return
    # Rows with no gaps are accepted only if they have the exact shape of a fresh deal.
    assert read == position or [len(column) for column in read.columns] == [7] * 4 + [6] * 4


@settings(max_examples=300)
@given(positions, names(LAYOUTS), st.data())
def test_a_cut_off_board_never_reads_as_another_position(position, layout, data):
    text = write(position, header="top cards", layout=layout)
    try:
        read = read_board(text[: data.draw(st.integers(0, len(text)))], position.rules).position
    except FreeCellError:
        return
    assert read == position


@pytest.mark.parametrize("spelling", ["codes", "trefy", "kresti", "lookalikes"])
def test_windows_1251(spelling):
    position = played()[0]
    text = write(position, spelling, "russian", "named in russian", "no-break spaces")
    assert read_board(text.encode("cp1251")).position == position


@pytest.mark.parametrize("cells", [4, 8])
def test_an_eight_off_deck_is_dealt_into_the_cells_too(cells):
    rules = Rules("eight_off", cells=cells)
    position = deal(5, rules)
    deck = [card for row in zip(*position.columns, strict=True) for card in row]
    deck += filter(None, position.cells)
    assert read_board(" ".join(deck), rules).position == position
