"""`earlier`: the way back from a lost game, found from the game's own undo stack."""

import json
import random

import pytest
from click.testing import CliRunner

from freecell import Coach, Position, Rules, deal, replay
from freecell.cli import main
from freecell.game.rules import all_options
from freecell.wire.games import read_game
from freecell.wire.limits import MAX_EARLIER
from freecell.wire.moves import read_moves
from freecell.wire.parts import position_json
from freecell.wire.questions import HintQuestion
from tests.support.contract import problem
from tests.support.positions import MIXED_RULES, mid_game_rows, random_mid_game

GAME = replay(deal(904015), "57 3a 3b 75 26")  # The second move loses.
STACK = [entry.turn.before for entry in GAME.entries]


def body(stack, position=GAME.position):
    return {"position": position_json(position), "earlier": list(map(position_json, stack))}


def rearranged(rng, position):
    columns, cells = (rng.sample(piles, len(piles)) for piles in (position.columns, position.cells))
    return Position(columns, cells, position.foundations, position.rules)


def test_the_count_is_the_same_as_from_the_history(api):
    counts = []
    for row in [row for row in mid_game_rows() if row.get("undo")][::12]:
        game = replay(deal(row["deal"]), read_moves(row["history"]))
        stack = [entry.turn.before for entry in game.entries]
        undo = api.post("/v1/hint", body(stack, game.position)).json["undo"]
        expected = Coach().hint(game, "fast").undo
        assert undo["count"] == expected.count
        assert undo["proved"] is True
        counts.append(undo["count"])
    assert len(set(counts)) > 2


def test_the_count_is_in_presses_of_undo_when_a_game_merges_moves(api):
    undo = api.post("/v1/hint", body([STACK[0], STACK[1], STACK[4]])).json["undo"]
    assert undo["count"] == 2
    assert undo["position"] == position_json(STACK[1])


@pytest.mark.parametrize("seed", range(3))
def test_the_moves_are_legal_from_the_entry_in_its_own_order(api, seed):
    rng = random.Random(seed)
    stack = [rearranged(rng, position) for position in STACK]
    undo = api.post("/v1/rescue", body(stack)).json["undo"]
    assert undo["position"] == position_json(stack[-undo["count"]])
    played = replay(stack[-undo["count"]], read_moves(undo["rescue"]["moves"]))
    assert played.sent == 5
    assert position_json(played.position) == undo["rescue"]["position_after"]


@pytest.mark.parametrize("winnable", range(7))
def test_the_last_winnable_entry_is_found_even_if_the_entries_do_not_follow_each_other(winnable):
    stack = [STACK[3]] * 7
    stack[winnable] = STACK[1]
    undo = Coach().hint(GAME.position, "fast", earlier=stack).undo
    assert undo.count == 7 - winnable
    assert undo.proved is True


def test_there_is_no_undo_without_a_loss_or_without_a_winnable_entry(api):
    for sent in body(STACK[:1], STACK[1]), body(STACK[2:]), body([]):
        assert api.post("/v1/rescue", sent).json["undo"] is None


@pytest.mark.parametrize(
    ("change", "code", "field"),
    [
        (
            lambda entry: entry | {"columns": entry["columns"][1:]},
            "wrong_column_count",
            "earlier[2]",
        ),
        (lambda entry: entry | {"cells": []}, "missing_card", "earlier[2]"),
        (lambda entry: entry | {"cells": ["ZZ"]}, "unknown_card", "earlier[2].cells[0]"),
        (lambda _: "617", "invalid_field", "earlier[2]"),
        (lambda _: None, "invalid_field", "earlier[2]"),
    ],
)
def test_a_bad_entry_is_refused_with_its_index(api, change, code, field):
    sent = body(STACK[1:])
    sent["earlier"][2] = change(sent["earlier"][2])
    refusal = problem(api.post("/v1/hint", sent), 422, code)
    assert refusal["index"] == 2
    assert refusal["field"] == field
    assert refusal["detail"].startswith("earlier[2]: ")


def test_it_goes_only_with_hint_and_rescue_and_not_with_a_history(api):
    problem(api.post("/v1/rescue", body(STACK) | {"history": []}), 422, "history_or_earlier")
    problem(api.post("/v1/review", body(STACK)), 422, "unknown_field")
    with pytest.raises(ValueError, match="not both"):
        Coach().hint(GAME, earlier=STACK)
    with pytest.raises(ValueError, match="rules"):
        Coach().hint(GAME.position, earlier=[deal(1, Rules(cells=5))])


def test_the_longest_stack_is_answered_and_charged_and_a_longer_one_is_refused(make_api):
    api = make_api(rate_by_address=50)
    longest = [STACK[1], *[STACK[4]] * (MAX_EARLIER - 1)]
    problem(api.post("/v1/hint", body([*longest, STACK[4]])), 422, "too_many_positions")
    assert api.post("/v1/hint", body(longest)).json["undo"]["count"] == MAX_EARLIER
    problem(api.get("/v1/deals/1"), 429, "rate_limited")


def test_a_jobs_payload_keeps_each_entry_exactly():
    rng = random.Random(1)
    for rules in MIXED_RULES:
        stack = [rearranged(rng, random_mid_game(rng, rules))]
        game = read_game({"deal": 1, "rules": all_options(rules)})
        question = HintQuestion(game._replace(past=game.past._replace(earlier=stack)))
        assert HintQuestion.from_json(question.to_json()).game.past.earlier == stack


def test_the_command_takes_it_as_a_file_or_in_a_saved_request():
    sent = body(STACK)
    for game, more in (sent, []), (sent["position"], ["--earlier", json.dumps(sent["earlier"])]):
        result = CliRunner().invoke(
            main, ["rescue", json.dumps(game), *more, "--json", "--no-cache"]
        )
        assert json.loads(result.stdout)["undo"]["count"] == 4
