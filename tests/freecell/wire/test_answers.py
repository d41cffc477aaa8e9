import json
import re

import pytest

from freecell import FreeCellError, InvalidGameError, Rules, UnreadableError, answers, deal
from freecell.coach.daily import draw
from freecell.coach.lines import MemoryLines
from freecell.coach.phrases import undo_message
from freecell.game.rules import all_options
from freecell.wire import questions
from freecell.wire.deals import deal_json, rated_deal_json
from freecell.wire.encoding import encode, pack, unpack
from freecell.wire.games import read_game
from freecell.wire.jobs import error_json
from freecell.wire.lookups import inspection_json, verification_json
from freecell.wire.parts import position_json
from freecell.words.catalogues import SHIPPED_LANGUAGES
from freecell.words.language import say
from tests.freecell.coach.support import board, rows

LOST = rows("lost_deep", 1)[0]
GAMES = {
    "fresh": {"deal": 617},
    "autoplay due": {"deal": 2},
    "lost": {"deal": LOST["deal"], "history": LOST["history"]},
    "take-back": {
        "position": rows("take_back_only", 1)[0]["position"],
        "rules": {"take_back": True},
    },
    "won": {"position": position_json(board())},
}


def game_of(position):
    return read_game({"position": position_json(position), "rules": all_options(position.rules)})


def as_sent(body, lang="en"):
    return json.loads(encode(body, lang))


def answer(question, lines=None):
    return answers.answer(question, lines or MemoryLines())


def sentences(value):
    if isinstance(value, dict):
        yield from (
            value[name]
            for name in ("text", "reason_text", "goal_text", "summary")
            if value.get(name)
        )
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from sentences(item)


@pytest.mark.parametrize("asked", questions.QUESTIONS)
@pytest.mark.parametrize("name", GAMES)
def test_a_body_is_stored_without_a_language_and_translated_when_it_is_sent(asked, name):
    body = answer(asked(read_game(GAMES[name]), "fast"))
    stored = unpack(pack(body))
    english, russian = (list(sentences(as_sent(stored, lang))) for lang in SHIPPED_LANGUAGES[:2])
    assert all(as_sent(stored, lang) == as_sent(body, lang) for lang in SHIPPED_LANGUAGES)
    assert {"position", "rules", "auto_before", "verdict", "search"} <= body.keys()
    assert len(english) == len(russian) >= len(body.get("moves", []))
    assert not re.search(r"T[♣♦♥♠]|[а-я{}]|None", " ".join(english))
    assert not re.search(r"T[♣♦♥♠]|[a-z{}]", " ".join(russian))


@pytest.mark.parametrize("single_cards", [False, True])
@pytest.mark.parametrize("name", ["fresh", "autoplay due", "take-back"])
def test_a_solution_verifies_in_every_form(name, single_cards):
    game = read_game(GAMES[name])
    body = as_sent(answer(questions.SolveQuestion(game, single_cards=single_cards)))
    listed = body["auto_before"] + [
        each for move in body["moves"] for each in (move, *move["auto"])
    ]
    for moves, auto_moves, length in [
        (body["notation"], "omitted", body["length"]),
        (body["moves"], "omitted", body["length"]),
        (listed, "omitted", body["length"]),
        (listed, "listed", len(listed)),
    ]:
        verdict = verification_json(GAMES[name] | {"auto_moves": auto_moves, "moves": moves})
        assert verdict["valid"] is True
        assert verdict["won"] is True
        assert verdict["length"] == length
    assert all(move["text"] and move["reason"] and move["reason_text"] for move in body["moves"])


def test_a_review_lists_automatic_moves_that_were_sent():
    solved = as_sent(answer(questions.SolveQuestion(read_game({"deal": 2}))))
    sent = solved["auto_before"] + [each for m in solved["moves"] for each in (m, *m["auto"])]
    review = as_sent(answer(questions.ReviewQuestion(read_game({"deal": 2, "history": sent}))))
    assert [move["cards"] for move in review["moves"]] == [move["cards"] for move in sent]
    assert all(move["text"] and move["notation"] for move in review["moves"])


def test_a_hint_in_full():
    position = board("AH", "AS QS", rules=Rules(cells=0))
    hint = as_sent(answer(questions.HintQuestion(game_of(position))), "ru")
    assert hint["auto_before"][0] == {
        "cards": ["AH"],
        "from": {"type": "column", "index": 0},
        "to": {"type": "foundation", "suit": "H"},
    }
    assert hint["position"] == position_json(position)
    assert hint["rules"] == {
        "game": "freecell",
        "cells": 0,
        "take_back": False,
        "autoplay": "safe",
        "runs": "standard",
        "columns": 8,
        "build": "alternate",
        "empty_columns": "any",
        "dealt_to_cells": 0,
        "autoplay_at_start": True,
    }
    assert hint["move"]["reason"] == "frees_ace"
    assert hint["move"]["reason_card"] == "AS"
    assert hint["move"]["reason_text"] == "Так откроется туз ♠"
    assert hint["moves_left"] == 0
    assert hint["undo"] is None
    assert hint["position_after"] == position_json(board(rules=position.rules))


def test_an_undo_says_when_it_is_not_proved_the_fewest():
    body = answer(questions.HintQuestion(read_game(GAMES["lost"])))
    assert as_sent(body)["undo"]["text"] == "Take back 8 moves, and the game can be won"
    assert say(undo_message(8, proved=False)).endswith("fewer may be enough")


@pytest.mark.parametrize("asked", answers.LineQuestion.__args__)
def test_the_stored_answer_equals_the_searched_one(asked):
    lines, question = MemoryLines(), asked(read_game({"deal": 617}))
    assert answers.stored_answer(question, lines) is None
    searched = answer(question, lines)
    no_search = {"positions": 0, "milliseconds": 0, "cached": True}
    assert answers.stored_answer(question, lines) == searched | {"search": no_search}
    harder = asked(question.game, "best")
    assert answers.stored_answer(harder, lines) is None


def test_inspect():
    position = board("KH QH", "KS", cells="KD")
    body = as_sent(inspection_json(game_of(position)), "ru")
    assert body["won"] is False
    assert body["no_moves"] is False
    assert body["can_finish"] is True
    assert body["run_limit"] == {"to_column": 256, "to_empty_column": 128}
    assert body["finish"][0]["text"] == "Отправьте даму ♥ в базовую стопку"
    assert "Положите даму ♥ на короля ♠" in [move["text"] for move in body["legal_moves"]]


FULL = ["QC 9H 8S 7H", "KC TS", "KD 8H", "KH 5S", "QS 5D", "QD 5C"]


@pytest.mark.parametrize(
    ("move", "code", "english", "russian"),
    [
        ("13", "same_colour", "7♥ cannot go on 8♥: they are the same colour", "одного цвета"),
        ("42", "wrong_rank", "one rank higher", "следующую по старшинству"),
        ("1a", "cell_taken", "cell 1 already holds J♦", "в ячейке 1 уже лежит валет ♦"),
        ("17v3", "run_too_long", "(0 + 1) × 2^0 = 1; the target column", "сразу 3 карты"),
        ("12", "run_too_long", "0 free cells and 1 empty column,", "0 свободных ячеек и 1 пустой"),
        ("hD4", "take_back_not_allowed", "set rules.take_back to true", "rules.take_back: true"),
        ("2h", "not_next_for_foundation", "5♠ goes home before 10♠", "положить 5♠, а не 10♠"),
    ],
)
def test_an_illegal_move_is_explained_by_the_rule_that_it_breaks(move, code, english, russian):
    position = board(*FULL, cells="JD", rules=Rules(cells=1, autoplay="off"))
    request = {"position": position_json(position), "rules": {"cells": 1, "autoplay": "off"}}
    for lang, words in [("en", english), ("ru", russian)]:
        body = as_sent(verification_json(request | {"moves": move}), lang)
        assert body["valid"] is False
        assert body["index"] == 0
        assert body["code"] == code
        assert words in body["detail"]


def test_an_unreadable_move_is_an_error_and_not_a_verdict():
    with pytest.raises(UnreadableError):
        verification_json({"deal": 1, "moves": "1a zz"})


def test_an_error_has_its_parameters_as_fields():
    position = position_json(deal(1))
    position["columns"] = [["8C" if c == "8S" else c for c in pile] for pile in position["columns"]]
    with pytest.raises(FreeCellError) as caught:
        read_game({"position": position})
    body = as_sent(error_json(caught.value, "ru"))
    assert body["code"] == "duplicate_card"
    assert body["duplicates"] == ["8C"]
    assert body["missing"] == ["8S"]
    assert body["places"] == [{"type": "column", "index": 1}, {"type": "column", "index": 6}]
    assert "(столбцы 2 и 7), не хватает 8♠" in body["detail"]


def test_deals():
    rated = draw()
    body = as_sent(rated_deal_json(rated))
    assert body.items() >= as_sent(deal_json(rated.number, Rules())).items()
    assert body["numbering"] == "microsoft"
    assert body["par"] == rated.par
    assert read_game({"position": body["position"]}).position == deal(body["deal"])


def test_an_invalid_number_of_cells_is_refused_with_the_right_cause():
    assert read_game({"deal": 1, "rules": {"cells": 4.0}}).position.rules == Rules()
    for cells, cause in [("5", "not a text"), (4.5, "whole number"), (9, "from 0 to 8")]:
        with pytest.raises(InvalidGameError, match=cause):
            read_game({"deal": 1, "rules": {"cells": cells}})
