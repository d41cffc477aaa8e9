"""A hint reverses the player's last move only if it must, and then says so."""

import random
from collections import Counter
from functools import cache

import pytest

from freecell import Coach, Rules, deal, replay
from freecell.coach.inspection import is_pointless
from freecell.coach.lines import MemoryLines, StoredLine
from freecell.coach.thoroughness import NORMAL, PROVED
from tests.support.hints import hinted_moves

RULES = [Rules(), Rules(autoplay="off"), Rules(take_back=True), Rules("bakers_game")]


@cache
def games_whose_win_turns_back(rules):
    """Histories that end in a random move, which the win from their position reverses."""
    rng, games = random.Random(1), []
    while len(games) < 25:
        start = deal(rng.randint(1, 10**6), rules)
        followed = Coach().solve(start).turns[: rng.randint(1, 12)]
        before = followed[-1].after if followed else start
        for move in before.legal_moves() if followed else ():
            turns = Coach().solve(before.play(move), "normal").turns
            if turns and turns[0].after.key == before.key and not is_pointless(before.turn(move)):
                games.append(replay(start, [*(turn.move for turn in followed), move]))
                break
    return games


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.key)
def test_a_hint_avoids_a_reversal_at_the_cost_of_one_move_or_says_so(rules):
    flags = Counter()
    for game in games_whose_win_turns_back(rules):
        coach, before = Coach(), game.entries[-1].turn.before
        hint, plain = coach.hint(game), Coach().hint(game.position)
        assert hint.reverses_last_move == (hint.position_after.key == before.key)
        assert hint.reverses_last_move == (
            hint.move.goal_text() == "This takes back your last move"
        )
        assert hint.moves_left <= plain.moves_left + 1
        assert coach.hint(game.position, earlier=[before]).move == hint.move
        rescue = coach.rescue(game)
        assert rescue.moves[0] == hint.move
        assert rescue.reverses_last_move == hint.reverses_last_move
        flags[hint.reverses_last_move] += 1
    assert flags[True] > 0
    assert flags[False] > flags[True]


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.key)
def test_the_next_hints_win_and_the_next_player_gets_the_shorter_line(rules):
    for game in games_whose_win_turns_back(rules):
        coach = Coach()
        hint = coach.hint(game)
        assert coach.hint(game.position).move == Coach().hint(game.position).move
        rest = hinted_moves(coach, hint.position_after)
        assert rest[-1].turn.after.won
        assert len(rest) <= hint.moves_left


def test_moves_left_falls_after_a_hint_to_a_position_whose_own_line_turns_back():
    for game in games_whose_win_turns_back(Rules()):
        last, lines = game.entries[-1].turn, MemoryLines()
        coach = Coach(lines)
        win = coach.solve(game.position).line
        lines.offer(last.before.key, StoredLine.of((last.step, *win), NORMAL))
        first = coach.hint(last.before)
        assert first.position_after.key == game.position.key
        assert coach.hint(game).moves_left < first.moves_left


def test_a_win_that_only_one_player_was_given_is_not_called_the_shortest():
    for game in games_whose_win_turns_back(Rules()):
        lines = MemoryLines()
        win = Coach().solve(game.position).line
        lines.offer(game.position.key, StoredLine.of(win, PROVED))
        hint = Coach(lines).hint(game)
        assert Coach(lines).solve(hint.position_after).shortest == hint.reverses_last_move
