"""The fields that describe a game."""

import json
import sys

import pytest

from freecell import FreeCellError, Rules, deal, solve
from freecell.notation import write_board
from freecell.wire.games import read_game
from freecell.wire.parts import move_to_play_json, position_json
from tests.support.positions import mid_game_rows, position_of

MOVE = {"cards": ["3D"], "from": {"type": "column", "index": 5}, "to": {"type": "cell", "index": 0}}


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


def test_recorded_histories_lead_to_their_positions():
    for row in mid_game_rows():
        game = read_game({"deal": row["deal"], "history": row["history"]})
        assert (
            game.position == position_of(row) == read_game({"position": row["position"]}).position
        )


@pytest.mark.parametrize("history", [None, [], ""])
def test_before_any_move_the_autoplay_is_still_due(history):
    assert read_game({"deal": 968, "history": history}).position == deal(968)
    assert deal(968).autoplay()[0]


@pytest.mark.parametrize("history", ["6a", ["6a"], [MOVE], [MOVE | {"text": "…", "auto": []}]])
def test_forms_of_history(history):
    assert read_game({"deal": 1, "history": history}).position.cells[0] == "3D"


def test_rules_reach_a_pasted_board_and_its_cells_are_padded():
    game = read_game({"position": write_board(deal(1)), "rules": {"cells": 6, "game": None}})
    assert game.position == deal(1, Rules(cells=6))


@pytest.mark.parametrize(
    ("body", "code", "params"),
    [
        ([], "invalid_field", {"field": "body"}),
        ({}, "deal_or_position", {}),
        ({"deal": 1, "position": "1"}, "deal_or_position", {}),
        ({"deal": True}, "invalid_deal", {}),
        ({"deal": 1.9}, "invalid_deal", {}),
        ({"deal": 2**33}, "invalid_deal", {}),
        ({"position": 1}, "invalid_field", {"field": "position"}),
        ({"deal": 1, "rules": {"cell": 2}}, "unknown_field", {"field": "rules.cell"}),
        ({"deal": 1, "rules": {"cells": "2"}}, "invalid_rules", {"field": "rules.cells"}),
        ({"deal": 1, "rules": {"game": nested(5000)}}, "invalid_rules", {"field": "rules.game"}),
        ({"deal": 1, "rules": {"game": 10**5000}}, "invalid_rules", {"field": "rules.game"}),
        ({"deal": 1, "auto_moves": "some"}, "invalid_field", {"field": "auto_moves"}),
        ({"deal": 1, "history": {}}, "invalid_field", {"field": "history"}),
        ({"deal": 1, "history": [MOVE, {}]}, "missing_field", {"field": "history[1].cards"}),
        ({"deal": 1, "history": [MOVE | {"cards": []}]}, "invalid_field", {"index": 0}),
        (
            {"deal": 1, "history": [MOVE | {"to": {"type": "cell", "index": -1}}]},
            "invalid_field",
            {"field": "history[0].to.index"},
        ),
        ({"deal": 1, "history": [MOVE, "1a"]}, "cell_taken", {"index": 1}),
    ],
)
def test_refusal(body, code, params):
    with pytest.raises(FreeCellError) as caught:
        read_game(body)
    assert caught.value.code == code
    assert params.items() <= caught.value.params.items()


def refusal_of(function, *args, **kwargs):
    with pytest.raises(FreeCellError) as caught:
        function(*args, **kwargs)
    return caught.value.detail()


def move_to_cell(index):
    return {"deal": 1, "history": [MOVE | {"to": {"type": "cell", "index": index}}]}


@pytest.mark.parametrize("value", [2.5, float("nan"), True, False, [], [2], {}, {"a": 2}, "two"])
def test_the_error_for_a_non_integer_gives_the_range(value):
    expected = "rules.cells must be a whole number from 0 to 8"
    assert refusal_of(read_game, {"deal": 1, "rules": {"cells": value}}) == expected
    assert refusal_of(Rules, cells=value) == expected
    assert refusal_of(read_game, {"deal": value}).endswith("a whole number from 1 to 8589934591")
    assert refusal_of(read_game, move_to_cell(value)).endswith("a whole number from 0 to 7")


@pytest.mark.parametrize(
    ("value", "cause"), [("2", "and not a text"), (2.0, "written without a decimal point")]
)
def test_the_error_for_a_valid_number_of_the_wrong_type_names_the_type(value, cause):
    ending = f"must be a whole number, {cause}"
    assert refusal_of(Rules, cells=value) == f"rules.cells {ending}"
    assert refusal_of(deal, value) == refusal_of(read_game, {"deal": value}) == f"deal {ending}"
    assert refusal_of(read_game, move_to_cell(value)) == f"Move 1: history[0].to.index {ending}"


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        (
            {"deal": 1, "rules": {"take_back": "true"}},
            "rules.take_back must be true or false, and not a text",
        ),
        ({"deal": 1, "rules": {"take_back": 1}}, "rules.take_back must be true or false"),
        ({"deal": 1, "history": [None]}, "Move 1: history[0] must be an object or a text"),
        (
            {"position": position_json(deal(1)) | {"foundations": [1.0, 0, 0, 0]}},
            "position.foundations must name the suit of each number",
        ),
    ],
)
def test_errors_for_other_wrong_types_name_the_cause(body, detail):
    assert refusal_of(read_game, body) == detail


def notation_calls(request):
    """The names of the functions in `notation` that reading `request` runs."""
    calls = []

    def record(frame, event, _):
        if event == "call" and frame.f_globals["__name__"].startswith("freecell.notation"):
            calls.append(frame.f_code.co_name)

    sys.setprofile(record)
    try:
        read_game(request)
    finally:
        sys.setprofile(None)
    return calls


def test_our_own_json_is_read_without_the_reader_of_text():
    start = position_json(deal(2))
    moves = [move_to_play_json(turn.move) for turn in solve(deal(2), "fast").turns]
    assert notation_calls({"position": start, "history": moves, "dialect": "standard"}) == []
    assert notation_calls({"position": {"columns": start["columns"]}, "earlier": [start]}) == []
    assert "read_document" in notation_calls({"position": {"cascades": start["columns"]}})


PASTED = {"deal": 617, "rules": {"game": "bakers_game"}, "history": "1a"}


@pytest.mark.parametrize(
    "around",
    ["{}", "```json\n{}\n```", "Stuck:\n{}\nHelp!", "See {} please", "curl -d '{}' \\\n url"],
)
def test_a_pasted_request_is_read_with_its_rules_and_its_history(around):
    assert (
        read_game({"position": around.format(json.dumps(PASTED))}).position
        == read_game(PASTED).position
    )


def test_the_requests_own_fields_override_pasted_ones():
    game = read_game({"position": json.dumps(PASTED), "rules": {"cells": 2}, "history": "2a"})
    assert (
        game.position
        == read_game(
            {"deal": 617, "rules": {"game": "bakers_game", "cells": 2}, "history": "2a"}
        ).position
    )


@pytest.mark.parametrize("field", [{"Rules": {"cells": 2}}, {"game": "eight_off"}, {"cells": 2}])
def test_a_misspelled_or_misplaced_field_of_a_pasted_request_is_named(field):
    with pytest.raises(FreeCellError, match=f"Unknown field: {next(iter(field))}"):
        read_game({"position": json.dumps({"deal": 1} | field)})
