"""A job's payload is the question in canonical form, however the caller wrote it."""

import json

import pytest

from freecell import answers, deal, solve, write_board
from freecell.coach.lines import MemoryLines
from freecell.wire import canonical
from freecell.wire.encoding import encode
from freecell.wire.games import read_game
from freecell.wire.parts import move_to_play_json, position_json
from freecell.wire.questions import QUESTIONS, HintQuestion, RateQuestion

TURNS = solve(deal(2), "fast").turns[:12]
WITH_AUTOPLAY = [
    move_to_play_json(move)
    for move in (
        *deal(2).autoplay()[0],
        *(each for turn in TURNS for each in (turn.move, *turn.auto)),
    )
]
LOST = {"deal": 904015, "history": "57 3a 3b 75 26"}
GAMES = [
    {"deal": 2},
    {"deal": 2, "history": WITH_AUTOPLAY},
    {"deal": 2, "history": WITH_AUTOPLAY, "auto_moves": "listed", "rules": {"take_back": True}},
    {"position": "Cells: KS\n: KH QH\n: KD\n: KC\n:\n:\n:\n:\n:", "rules": {"autoplay": "off"}},
    {"deal": 2, "history": "1a 2b", "dialect": "windows"},
    LOST,
]


def through_a_job(question):
    return type(question).from_json(json.loads(json.dumps(question.to_json())))


def answer(question):
    found = answers.answer(question, MemoryLines())
    return encode(found | {"search": None})


@pytest.mark.parametrize("question_type", QUESTIONS)
@pytest.mark.parametrize("game", GAMES)
def test_a_question_has_the_same_answer_after_it_is_stored_in_a_job(question_type, game):
    question = question_type(read_game(game), "fast", 30)
    assert answer(through_a_job(question)) == answer(question)


def test_every_way_to_write_a_question_makes_the_same_job():
    place = {"type": "column", "index": 0}
    move = {"cards": ["6♠"], "from": place, "to": {"type": "cell", "index": 0}, "note": "x" * 9000}
    ways = [
        {"deal": 1, "history": "# Mine\n1A"},
        {"position": write_board(deal(1)), "history": ["1a"], "rules": {"cells": 4}},
        {"position": position_json(deal(1)), "history": [move], "auto_moves": "omitted"},
    ]
    [job] = {json.dumps(HintQuestion(read_game(way)).to_json()) for way in ways}
    assert len(job) < 1200


@pytest.mark.parametrize(
    ("question_type", "game", "replays"),
    [(HintQuestion, GAMES[1], 0), (RateQuestion, LOST, 0), (HintQuestion, LOST, 1)],
)
def test_a_worker_replays_a_history_only_if_the_answer_needs_earlier_positions(
    monkeypatch, question_type, game, replays
):
    question, replay, calls = question_type(read_game(game)), canonical.play_through, []

    def counted(*sent, **options):
        calls.append(sent)
        return replay(*sent, **options)

    monkeypatch.setattr(canonical, "play_through", counted)
    answer(through_a_job(question))
    assert len(calls) == replays
