"""Boards and moves of games that do not have 8 columns."""

import json
import random

import pytest

from freecell import (
    Column,
    FreeCellError,
    Rules,
    deal,
    read_board,
    replay,
    solve,
    verify,
    write_board,
)
from freecell.notation.standard import write_move
from freecell.wire.parts import position_json
from tests.support.positions import MIXED_RULES, random_endgame, random_mid_game

SEAHAVEN = Rules("seahaven_towers")
OTHER_WIDTHS = [4, 5, 6, 7, 9, 10]


def header_of(position):
    return write_board(position).splitlines()[:2]


def with_prefixes(position, prefix):
    columns = enumerate(position.columns, start=1)
    lines = [f"{prefix.format(number)} {' '.join(column)}" for number, column in columns]
    return "\n".join(header_of(position) + lines)


def refusal(text, rules, **options):
    with pytest.raises(FreeCellError) as caught:
        read_board(text, rules, **options)
    return caught.value


@pytest.mark.parametrize("rules", MIXED_RULES[::3], ids=lambda rules: rules.key)
def test_json_and_marked_columns_read_back(rules):
    rng = random.Random(rules.key)
    for position in random_mid_game(rng, rules), random_endgame(rng, rules, 20, 4):
        for text in (
            write_board(position),
            json.dumps(position_json(position)),
            with_prefixes(position, "Column {}:"),
            with_prefixes(position, "Столбец {}:"),
        ):
            reading = read_board(text, rules)
            assert reading.position == position, text
            assert reading.warnings == (), text


@pytest.mark.parametrize("columns", OTHER_WIDTHS)
def test_a_board_of_another_width_is_refused_with_the_field_to_send(columns):
    other = Rules(columns=columns)
    for written, asked in (other, Rules()), (Rules(), other):
        position = deal(1, written)
        for text in (
            write_board(position),
            json.dumps(position_json(position)),
            with_prefixes(position, "Column {}:"),
        ):
            error = refusal(text, asked)
            assert error.code == "wrong_column_count", text
            assert f"set rules.columns to {written.columns}" in error.detail()


@pytest.mark.parametrize("columns", OTHER_WIDTHS)
def test_unmarked_lines_read_at_their_own_width_and_name_it_at_another(columns):
    position = deal(1, Rules(columns=columns))
    text = "\n".join(map(" ".join, position.columns))
    assert read_board(text, position.rules).position == position
    assert columns in refusal(text, Rules()).params["widths"]


def test_an_empty_column_counts_towards_the_width():
    text = write_board(deal(1, Rules(columns=6))) + ":\n:\n"
    assert refusal(text, Rules(columns=6)).params["found"] == 8


def test_a_deck_on_one_line_is_dealt_into_the_games_columns_and_cells():
    position = deal(617, SEAHAVEN)
    rows = zip(*position.columns, strict=True)
    deck = [*(card for row in rows for card in row), *filter(None, position.cells)]
    assert read_board(" ".join(deck), SEAHAVEN).position == position


def test_columns_nine_and_ten_are_written_9_and_0():
    start = deal(1, Rules(columns=10, autoplay="off"))
    sources = [entry.turn.move.source for entry in replay(start, "9a 0b").entries]
    assert sources == [Column(8), Column(9)]


@pytest.mark.parametrize("separator", [" ", "", ",", "\n"])
@pytest.mark.parametrize("rules", [SEAHAVEN, Rules(columns=10, cells=1), Rules(columns=9, cells=2)])
def test_a_wide_games_win_reads_back_in_notation(rules, separator):
    wins = [solution for n in range(1, 41) if (solution := solve(deal(n, rules), "fast")).length]
    assert len(wins) > 20
    for solution in wins:
        text = separator.join(map(write_move, solution.turns))
        assert verify(solution.position, text).won, text


@pytest.mark.parametrize(
    ("columns", "move", "code"),
    [
        (8, "9a", "unreadable_move"),
        (9, "0a", "unreadable_move"),
        (6, "7a", "no_such_place"),
        (6, "17", "no_such_place"),
    ],
)
def test_a_move_from_or_to_a_column_that_the_game_lacks_is_refused(columns, move, code):
    with pytest.raises(FreeCellError) as caught:
        replay(deal(1, Rules(columns=columns)), [move])
    assert caught.value.code == code
