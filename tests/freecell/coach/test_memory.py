"""What the coach stores: losses, proofs that a win is the shortest, and wins of any length."""

from freecell import Coach, Limit, Rules, answers, deal, replay, solve
from freecell.coach.lines import MemoryLines, StoredLine
from freecell.wire.games import read_game
from freecell.wire.questions import HintQuestion, RescueQuestion, SolveQuestion

LOST = {"deal": 904015, "history": "57 3a 3b 75 26"}
ONE_CARD = Rules(autoplay="off", runs="single")


def test_a_lost_games_second_rescue_searches_nothing():
    coach, game = Coach(), replay(deal(LOST["deal"]), LOST["history"])
    first, second = coach.rescue(game), coach.rescue(game)
    assert first.work.cached is False
    assert second.work.cached is True
    assert second.verdict == "unsolvable"
    assert second.undo == first.undo


def test_a_loss_holds_only_under_its_rules_and_unknown_is_never_stored():
    coach = Coach()
    assert coach.solve(deal(11982), limit=Limit(positions=10)).verdict == "unknown"
    assert [coach.solve(deal(11982)).cached for _ in range(2)] == [False, True]
    assert coach.solve(deal(11982, Rules(cells=5))).verdict == "solvable"


def test_a_lost_game_has_a_stored_answer_only_once_its_undo_is_stored_too():
    lines, question = MemoryLines(), RescueQuestion(read_game(LOST))
    Coach(lines).solve(question.game.position)
    assert answers.stored_answer(question, lines) is None
    answer = answers.answer(question, lines)
    assert answers.stored_answer(question, lines)["undo"] == answer["undo"]
    assert answers.stored_answer(HintQuestion(question.game), lines)["search"]["cached"]


def test_the_rest_of_a_shortest_win_is_also_known_to_be_the_shortest():
    coach, position = Coach(), deal(2, ONE_CARD)
    assert coach.solve(position, "best", Limit(seconds=None)).shortest
    after = coach.hint(position).position_after
    again = coach.solve(after, "best", Limit(seconds=100))
    assert again.cached is True
    assert again.shortest is True
    assert again.length == 74


def test_a_win_split_into_single_cards_is_not_called_the_shortest():
    position = solve(deal(1)).turns[-7].before
    claims = {}
    for single_cards in (False, True):
        game = read_game({"deal": 1})._replace(position=position)
        question = SolveQuestion(game, "best", single_cards=single_cards)
        answer = answers.answer(question, MemoryLines())
        claims[answer["length"]] = answer["shortest"]
    assert claims == {min(claims): True, max(claims): False}


def test_a_stored_win_is_followed_however_long_it_is():
    lines, position = MemoryLines(), deal(1, Rules(cells=5))
    detour = replay(position, "1a " + "ab ba " * 200)
    steps = (*(entry.turn.step for entry in detour.entries), *solve(detour.position).line)
    lines.offer(position.key, StoredLine.of(steps, 0))
    hint = Coach(lines).hint(position, "fast")
    assert hint.work.cached is True
    assert hint.moves_left == len(steps) - 1
