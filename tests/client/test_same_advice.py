"""The quick check that the two coaches give the same goals, sentences and summaries."""

import random
from itertools import cycle

from freecell import Rules, deal, replay
from freecell.game.rules import all_options
from freecell.wire.parts import move_to_play_json
from freecell.words.catalogues import SHIPPED_LANGUAGES

RULES = [Rules(), Rules(autoplay="off", take_back=True), Rules("seahaven_towers", runs="single")]


def test_a_player_who_strays_gets_the_same_advice(both):
    rng, answers, languages = random.Random(1), [], cycle(SHIPPED_LANGUAGES)
    for number, rules in enumerate(RULES * 4, start=1):
        position, history = deal(number, rules).autoplay()[1], []
        while len(history) < 12 and (moves := position.legal_moves()):
            move = rng.choice(moves)
            position = position.play(move)
            history.append(move_to_play_json(move))
            game = {"deal": number, "rules": all_options(rules), "history": history}
            game["lang"] = next(languages)
            answers.append(both("rescue", game | {"count": rng.randint(1, 5), "max_count": 5}))
    assert {answer["reverses_last_move"] for answer in answers} == {False, True}
    assert any(answer["trapped"] for answer in answers)
    assert any(answer["undo"] for answer in answers)


def test_whole_wins_have_the_same_goals(both):
    for number, lang in enumerate(SHIPPED_LANGUAGES, start=1):
        solution = both("solve", {"deal": number, "lang": lang, "single_cards": number > 3})
        assert all(move["goal_text"] for move in solution["moves"])


def test_both_give_another_move_in_place_of_a_reversal(both):
    game = replay(deal(3029), "23 37")
    history = [move_to_play_json(entry.turn.move) for entry in game.entries]
    assert both("hint", {"deal": 3029, "history": history})["move"]["notation"] != "73"


def test_both_refuse_a_max_count_below_count(both):
    refusal = both("rescue", {"deal": 1, "max_count": 4})
    assert refusal["detail"] == "max_count must not be below count"
