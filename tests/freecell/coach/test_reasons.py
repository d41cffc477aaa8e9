"""Checks what each reason claims against the positions, independently of the coach's code."""

from collections import Counter

import pytest

from freecell import Card, Cell, Column, Foundation, Rules
from freecell.coach import Coach, ReasonCode
from freecell.coach.suggestions import suggest
from freecell.game.moves import Spot, Step
from tests.freecell.coach.support import RULES_WITH_4_CELLS_OR_MORE, board, rows, winnable_positions
from tests.support.positions import position_of


def tops(position):
    return {column[-1] for column in position.columns if column}


def run_ending_in(card, position):
    column = next(column for column in position.columns if column[-1:] == (card,))
    length = 1
    while length < len(column) and position.rules.fits(column[-length], column[-length - 1]):
        length += 1
    return length


def check_claim(turn, reason, later):
    before, move = turn.before, turn.move
    after = before.turn(move, autoplay=False).after
    match reason.code:
        case ReasonCode.GOES_HOME:
            assert sum(after.foundations) == sum(before.foundations) + 1
        case ReasonCode.FREES_ACE | ReasonCode.FREES_NEXT_CARD:
            assert reason.card in tops(after) - tops(before)
            assert after.foundations[reason.card.suit_index] == reason.card.rank - 1
            assert (reason.card.rank == 1) == (reason.code is ReasonCode.FREES_ACE)
        case ReasonCode.EMPTIES_COLUMN:
            assert after.empty_columns == before.empty_columns + 1
        case ReasonCode.FREES_CELL:
            assert after.free_cells == before.free_cells + 1
        case ReasonCode.BUILDS_RUN:
            assert before.pile(move.target)[-1] == reason.card
            assert run_ending_in(move.cards[-1], after) > run_ending_in(move.cards[-1], before)
        case ReasonCode.MAKES_ROOM:
            check_later_move(turn, reason.later_move, later)


def check_later_move(turn, named, later):
    then = later[named.moves_ahead - 1]
    assert named.move in (then.move, *then.auto)
    if named.onto:
        assert then.before.pile(named.move.target)[-1] == named.onto
    pile = turn.before.pile(turn.move.source)
    out_of_reach = pile[-1:] if isinstance(turn.move.source, Foundation) else pile[:-1]
    assert {named.move.cards[0], named.onto} & set(out_of_reach)
    assert not isinstance(named.move.target, Cell)


def test_every_claim_holds_and_every_kind_of_reason_is_seen():
    positions = [position_of(row, Rules(take_back=True)) for row in rows("take_back_only", 10)]
    for rules in RULES_WITH_4_CELLS_OR_MORE:
        positions += winnable_positions(rules.key, rules, 3)
    seen = Counter()
    for position in positions:
        for effort, single_cards in [("fast", False), ("normal", False), ("fast", True)]:
            moves = Coach().solve(position, effort).moves(single_cards=single_cards)
            turns = [move.turn for move in moves]
            for played, (turn, reason, *_) in enumerate(moves, start=1):
                check_claim(turn, reason, turns[played:])
                seen[reason.code] += 1
    assert set(ReasonCode) - set(seen) <= {ReasonCode.LEADS_TO_WIN}
    assert seen[ReasonCode.LEADS_TO_WIN] < 0.03 * seen.total()


def test_a_hint_gives_the_same_reason_as_the_whole_win():
    coach = Coach()
    for move in coach.solve(position_of(rows("ordinary", 1)[0])).moves():
        assert coach.hint(move.turn.before).move == move


def test_a_take_back_names_the_card_that_it_is_for():
    position = board("7C", "QS 5S", "7D", rules=Rules(take_back=True, autoplay="off"))
    turn = position.turn(Step(Card("6D"), Card("7C")))
    later = suggest(turn, (Step(Card("5S"), Card("6D")),)).reason.later_move
    assert later.move == (("5S",), Column(1), Column(0))
    assert later.moves_ahead == 1


@pytest.mark.parametrize("onto", [Spot.CELL, Spot.EMPTY_COLUMN])
def test_a_move_that_is_only_undone_does_not_claim_to_make_room(onto):
    turn = board("9C 8H", "7C").turn(Step(Card("8H"), onto))
    assert suggest(turn, (Step(Card("8H"), Card("9C")),)).reason.code is ReasonCode.LEADS_TO_WIN
