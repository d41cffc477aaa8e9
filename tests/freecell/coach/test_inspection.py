import random

import pytest

from freecell import Cell, Column, Foundation, Rules, Suit
from freecell.coach import inspect
from tests.freecell.coach.support import board
from tests.support.positions import EVERY_RULES, random_mid_game


def targets(position, card):
    moves = [turn.move for turn in inspect(position).legal_moves]
    return [move.target for move in moves if move.cards[0] == card]


def test_a_tapped_card_goes_home_then_onto_a_card_then_to_a_cell_then_to_an_empty_column():
    position = board("QD 8H", "5C 9S", "KD 9C")
    home, burying_nothing, burying_a_five = Foundation(Suit.HEARTS), Column(2), Column(1)
    assert targets(position, "8H") == [home, burying_nothing, burying_a_five, Cell(0), Column(3)]


def test_a_king_prefers_an_empty_column():
    assert targets(board("5C KD", "5D"), "KD") == [Column(2), Cell(0)]


def test_pointless_moves_come_last():
    position = board("KD", "5D", "5C", cells="9C")
    assert targets(position, "KD") == [Cell(1), Column(3)]
    assert targets(position, "9C") == [Column(3), Cell(1)]


@pytest.mark.parametrize("rules", EVERY_RULES, ids=lambda rules: rules.key)
def test_all_legal_moves_are_listed_and_none_only_in_a_dead_end(rules):
    rng = random.Random(rules.key)
    for _ in range(5):
        position = random_mid_game(rng, rules)
        moves = [turn.move for turn in inspect(position).legal_moves]
        assert sorted(moves, key=repr) == sorted(position.legal_moves(), key=repr)
        assert position.no_moves == (not moves)


def test_the_finish_takes_same_colour_and_equal_rank_piles():
    position = board("KH KD QD QH JH", "QS QC", cells="JD KS")
    finish = inspect(position).finish
    assert len(finish) == 10
    assert finish[-1].after.won


def test_there_is_no_finish_while_a_card_covers_a_lower_one():
    assert inspect(board("QH KH")).finish == ()


def test_it_describes_the_position_after_autoplay():
    seen = inspect(board("KH QH", rules=Rules()))
    assert seen.position.won is True
    assert seen.finish == ()
    assert seen.legal_moves == ()
