"""The offline coach gives the same answers and the same errors as the server."""

import random
import re
from copy import deepcopy

import pytest

from freecell import Cell, Column, Foundation, Move, Rules, Suit, deal, rate, replay
from freecell.game.rules import all_options
from freecell.wire.moves import read_moves
from freecell.wire.parts import move_to_play_json, position_json
from freecell.words.catalogues import SHIPPED_LANGUAGES
from tests.support.hints import follow_hints
from tests.support.positions import (
    DATA,
    EVERY_OPTION,
    EVERY_RULES,
    EVERY_TABLEAU,
    MIXED_RULES,
    mid_game_rows,
    random_endgame,
    random_walk,
)
from tests.support.translations import BAD_FILES, GOOD_FILES, TAGS, TRANSLATED, file_for

pytestmark = pytest.mark.slow

SEAHAVEN = Rules("seahaven_towers")
PLACES = [*map(Column, range(10)), *map(Cell, range(8)), *map(Foundation, Suit)]


def game_body(position):
    return {"position": position_json(position), "rules": all_options(position.rules)}


def test_the_deals_are_the_same(offline, server):
    for rules in map(all_options, [*EVERY_RULES[::3], *MIXED_RULES[::3], SEAHAVEN]):
        for number in (1, 2**31 - 1, 2**31, 2**32, 2**33 - 1):
            served = server.get(f"/v1/deals/{number}", query_string=rules).json
            assert offline("deal", number, rules) == served


def test_whole_deals_get_the_same_lines(both):
    for number, rules in enumerate([*EVERY_OPTION[84::17], *MIXED_RULES[::9], SEAHAVEN], start=1):
        game = {
            "deal": number,
            "rules": all_options(rules),
            "lang": SHIPPED_LANGUAGES[number % 5],
        }
        solution = both("solve", game | {"single_cards": number % 2 == 0})
        won = both("verify", game | {"moves": solution["moves"]})["won"]
        assert won == (solution["verdict"] == "solvable")


def test_advice_is_the_same_under_every_option(both):
    rng, verdicts = random.Random(1), set()
    for rules in [*EVERY_OPTION, *MIXED_RULES]:
        start = position = random_endgame(rng, rules, rng.randint(8, 30), rng.randint(3, 8))
        history = []
        for _ in range(rng.randrange(6)):
            position = position.autoplay()[1]
            if moves := position.legal_moves():
                history.append(move_to_play_json(move := rng.choice(moves)))
                position = position.play(move)
        game = game_body(start) | {"history": history, "lang": rng.choice(SHIPPED_LANGUAGES)}
        count = {"count": rng.randint(1, 6), "count_harmless": rng.random() < 0.5}
        count["max_count"] = rng.choice([None, count["count"] + 3])
        route, more = rng.choice(
            [("hint", {}), ("rescue", count), ("solve", {"single_cards": True})]
        )
        verdicts.add(both(route, game | more)["verdict"])
    assert verdicts == {"solvable", "unsolvable"}


def test_lost_games_get_the_same_undo(both):
    undos = []
    for number, game in enumerate(mid_game_rows()[::7]):
        body = {
            "deal": game["deal"],
            "history": game["history"],
            "lang": SHIPPED_LANGUAGES[number % 5],
        }
        undos.append(both(("hint", "rescue")[number % 2], body)["undo"])
    assert sum(bool(undo and undo["rescue"]) for undo in undos) > 3


def test_undo_finds_a_win_after_a_start_that_autoplay_would_have_lost(both):
    """Of these nine literal moves, only the position after the seventh can be won."""
    start = deal(208, Rules(cells=2, autoplay="all"))
    played = replay(start, "4h 4h 35 56 5a 5b a5 1a 61", "listed").entries
    history = [move_to_play_json(entry.turn.move) for entry in played]
    game = game_body(start) | {"auto_moves": "listed", "effort": "fast"}

    undo = both("hint", game | {"history": history})["undo"]

    assert undo["count"] == 2
    assert undo["proved"] is True
    assert undo["position"] == position_json(played[7].turn.before)


def test_an_undo_stack_gets_the_same_undo_and_the_same_errors(both):
    rng, counts = random.Random(1), set()
    for row in [row for row in mid_game_rows() if row.get("undo")][::9]:
        game = replay(deal(row["deal"]), read_moves(row["history"]))
        stack = [position_json(entry.turn.before) for entry in game.entries]
        body = game_body(game.position)
        for earlier in stack, rng.sample(stack, len(stack)):
            counts.add(both("rescue", body | {"earlier": earlier})["undo"]["count"])
    assert len(counts) > 3
    for bad in (None, "617", stack[0] | {"cells": ["ZZ"]}, stack[0] | {"columns": []}):
        assert both("hint", body | {"earlier": [stack[0], bad], "lang": "ru"})["index"] == 1
    assert both("hint", body | {"earlier": stack[:1] * 501})["code"] == "too_many_positions"
    assert both("hint", body | {"earlier": [], "history": []})["code"] == "history_or_earlier"


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules(autoplay="off", cells=5), Rules(columns=7), Rules("eight_off"), SEAHAVEN],
    ids=lambda rules: rules.key,
)
def test_a_random_deal_has_the_librarys_rating(offline, rules):
    for difficulty in (None, "medium", "hard"):
        query = all_options(rules) | {"difficulty": difficulty, "max_deal": 32_000}
        drawn = offline("randomDeal", query)
        rating = rate(deal(drawn["deal"], rules))
        assert drawn == offline("deal", drawn["deal"], all_options(rules)) | {
            "difficulty": difficulty or rating.difficulty,
            "cells_needed": rating.cells_needed,
            "par": rating.length,
            "score": rating.score,
        }
        assert drawn["deal"] <= 32_000
        assert drawn["difficulty"] == rating.difficulty


@pytest.mark.parametrize(
    "query",
    [
        {"max_deal": 1},
        {"max_deal": 1, "solvable": False},
        {"max_deal": 170, "difficulty": "expert"},
        {"max_deal": 50, "difficulty": "expert"},
        {"max_deal": 0},
        {"difficulty": "hard", "cells": 2},
        {"difficulty": "hard", "solvable": False},
        {"difficulty": "odd"},
        {"cells": 9},
        {"stray": 1},
    ],
    ids=str,
)
def test_a_random_deal_with_one_possible_outcome_is_the_servers(offline, server, query):
    ours = offline("randomDeal", query)
    theirs = server.get("/v1/deals/random", query_string=query).json
    assert ours.get("code", ours) == theirs.get("code", theirs)


def test_an_added_language_is_spoken_offline(offline):
    text = (DATA / "locale/ja.po").read_text("utf-8").replace("\n", "\r\n")
    options = {"lang": "ja", "translations": {"ja": "\ufeff" + text}}
    game = replay(deal(904015), "57 3a 3b 75 26")
    history = [move_to_play_json(entry.turn.move) for entry in game.entries]
    undo = offline("withOptions", options, "hint", {"deal": 904015, "history": history})["undo"]
    moves = offline("withOptions", options, "solve", {"deal": 1})["moves"]
    assert undo["text"] == "4手戻すと勝てます"
    assert {re.sub(r"\w+?[♣♦♥♠] ?", "", move["text"], flags=re.ASCII) for move in moves} == {
        "の上にを置きます",
        "をフリーセルに移動します",
        "Move to the foundation",
        "Move to an empty column",
    }


@pytest.mark.parametrize(("text", "line", "cause"), BAD_FILES)
def test_a_faulty_translation_is_refused_offline_with_its_line(offline, text, line, cause):
    refusal = offline("withOptions", {"translations": {"tr": text}}, "hint", {"deal": 1})
    assert refusal["field"] == "translations.tr"
    assert f"Line {line}: " in refusal["detail"]
    assert cause in refusal["detail"]


@pytest.mark.parametrize("text", GOOD_FILES)
def test_a_file_that_msgfmt_accepts_loads_offline(offline, text):
    options = {"lang": "tr", "translations": {"tr": text}}
    assert offline("withOptions", options, "hint", {"deal": 617})["move"]["text"] == TRANSLATED


@pytest.mark.parametrize(("added", "tag", "found"), TAGS)
def test_a_tag_finds_the_same_language_offline(offline, added, tag, found):
    options = {
        "lang": tag,
        "translations": {name: file_for(name) for name in {*added.split(), found}},
    }
    assert offline("withOptions", options, "hint", {"deal": 617})["move"]["text"] == f"4♥ {found}"


def test_following_offline_hints_wins(offline):
    waiting = [rules.replace(autoplay_at_start=False) for rules in (Rules(), SEAHAVEN)]
    verdicts = [
        follow_hints(offline, {"deal": number, "rules": all_options(rules)})
        for number, rules in enumerate([*EVERY_OPTION[84::41], *EVERY_TABLEAU, *waiting], start=100)
    ]
    assert verdicts.count("solvable") > 15


def random_move(rng, position):
    """A random move. It usually names the cards at its source, since any others get one error."""
    source, target = rng.choice(PLACES), rng.choice([*PLACES, *PLACES[:10]])
    count = {Cell: position.rules.cells, Column: position.rules.columns}.get(type(source))
    exists = count is None or source.index < count
    pile = position.pile(source) if exists else ()
    cards = pile[-rng.choice([1, 1, 2, 2, 3]) :] if pile and rng.random() < 0.95 else ("KS",)
    return move_to_play_json(Move(cards, source, target))


def test_every_move_gets_the_same_judgement(offline, server):
    rng, codes = random.Random(1), set()
    for rules in [*EVERY_OPTION[::3], *MIXED_RULES[::3]]:
        start = random_walk(rng, random_endgame(rng, rules, rng.randint(15, 40), 7), 25)
        _, position = start.autoplay()
        relaxed = position.with_rules(rules.replace(runs="unlimited", take_back=True)).legal_moves()
        tried = [
            *map(move_to_play_json, relaxed[:6]),
            *(random_move(rng, position) for _ in range(12)),
        ]
        for move in tried:
            listed = rng.choice(["omitted", "listed"])
            body = game_body(start) | {"moves": [move] * rng.randint(1, 2), "auto_moves": listed}
            body["lang"] = rng.choice(SHIPPED_LANGUAGES)
            ours, theirs = offline("verify", body), server.post("/v1/verify", body).json
            codes.add(theirs.get("code"))
            if theirs.get("code") == "run_too_long":  # Only the server's message has the formula.
                theirs = {name: theirs[name] for name in ours} | {"detail": ours["detail"]}
            assert ours == theirs, body
    assert len(codes) >= 16


def test_automatic_moves_may_be_sent_but_not_late(both):
    moves = both("solve", {"deal": 1})["moves"]
    with_auto = [each for move in moves for each in (move, *move["auto"])]
    for auto_moves in ("omitted", "listed"):
        assert both("verify", {"deal": 1, "moves": with_auto, "auto_moves": auto_moves})["won"]
    first = next(at for at, move in enumerate(moves) if move["auto"])
    late = [*moves[: first + 2], moves[first]["auto"][0]]
    assert both("verify", {"deal": 1, "moves": late})["code"] == "already_home"
    assert both("hint", {"deal": 1, "history": late, "lang": "ru"})["index"] == first + 2


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_wrong_number_gets_the_servers_message(both, lang):
    def detail(body):
        return both("hint", body | {"lang": lang})["detail"]

    def move_to_cell(index):
        move = {"cards": ["6S"], "from": {"type": "column", "index": 0}}
        return {"deal": 1, "history": [move | {"to": {"type": "cell", "index": index}}]}

    for value in (2.5, True, [], {}, "2", "two", "-1", -1):
        details = [
            detail({"deal": 1, "rules": {"cells": value}}),
            detail({"deal": value}),
            detail(move_to_cell(value)),
        ]
        assert [bool(re.search("text|текст", detail)) for detail in details] == [value == "2"] * 3


@pytest.mark.parametrize("value", ["true", "yes", 1])
def test_a_wrong_boolean_gets_the_servers_message(both, value):
    detail = both("hint", {"deal": 1, "rules": {"take_back": value}})["detail"]
    assert detail.endswith("and not a text" if value == "true" else "true or false")


def corruptions(value):
    """Yield copies of `value` in which one part, at any depth, is replaced by something wrong."""
    yield from (-1, 1.5, True, {}, {"stray": 1}, 10**12, *([] if isinstance(value, str) else [[]]))
    if isinstance(value, str):
        yield "ZZ"
    if isinstance(value, list):
        yield from (value[1:], value + value[:1], value * 1001)
    if isinstance(value, dict):
        yield value | {"stray": 1}
    for key in value if isinstance(value, dict) else [0] if isinstance(value, list) else []:
        for wrong in (None, *corruptions(value[key])):
            copy = deepcopy(value)
            copy[key] = wrong
            yield copy


def test_bad_input_gets_the_servers_code_and_leaves_the_coach_usable(offline, server):
    hint = offline("hint", {"deal": 1})
    options = {"effort": "fast", "time_limit": 1, "count": 2, "count_harmless": True, "lang": "en"}
    options["max_count"] = 3
    good = {name: hint[name] for name in ("position", "rules")}
    good |= {"history": [{name: hint["move"][name] for name in ("cards", "from", "to")}]}
    differences = set()
    for body in (*corruptions(good | options), *corruptions({"deal": 1, "auto_moves": "listed"})):
        ours, theirs = offline("rescue", body), server.post("/v1/rescue", body).json
        if ours.get("code") != theirs.get("code"):
            differences.add((ours.get("code"), theirs.get("code")))
    # They differ only where the server accepts other programs' formats, or finds a board too long.
    assert {theirs for _, theirs in differences} == {None, "board_too_long"}
    assert None not in {ours for ours, _ in differences}
    assert offline("rescue", good)["available"]
