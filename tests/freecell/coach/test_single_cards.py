import random
from collections import Counter
from itertools import product

import pytest

from freecell import Card, Position, Rules
from freecell.coach import Coach
from freecell.coach.decisions import split_supermoves
from freecell.game.moves import Spot, Step
from tests.freecell.coach.support import RULES_WITH_4_CELLS_OR_MORE, board, winnable_positions
from tests.support.positions import random_walk

RUN = ["QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H"]


def check_expansion(turn):
    singles = list(turn.before.turns(split_supermoves(turn.before, (turn.step,))))
    assert {len(single.move.cards) for single in singles} == {1}
    assert singles[-1].after.key == turn.after.key
    return singles


@pytest.mark.parametrize(
    ("cells", "spare", "into_empty"), list(product(range(5), range(4), [False, True]))
)
def test_every_run_up_to_the_limit_expands(cells, spare, into_empty):
    fillers = ["AC", "AD", "AH", "AS", "2C"][: 5 - spare - into_empty]
    position = board("KS", " ".join(RUN), *fillers, rules=Rules(cells=cells, autoplay="off"))
    for length in range(1, min((cells + 1) << spare, len(RUN)) + 1):
        columns = [list(column) for column in position.columns]
        columns[7] += columns[1][length:]
        del columns[1][length:]
        start = Position(columns, (), position.foundations, position.rules)
        turn = start.turn(Step(Card("QH"), Spot.EMPTY_COLUMN if into_empty else Card("KS")))
        singles = check_expansion(turn)
        if length <= cells + spare + 1:
            assert len(singles) == 2 * length - 1


def test_autoplay_may_take_parked_cards_in_the_middle():
    position = board("AH AC 4S 3H 2C", "5H", "AD AS 2S KD", rules=Rules())
    singles = check_expansion(position.turn(Step(Card("4S"), Card("5H"))))
    assert [single.move.cards[0] for single in singles] == ["2C", "3H", "4S", "3H"]
    assert ("2C",) in [move.cards for move in singles[2].auto]


def test_every_legal_supermove_expands():
    rng, supermoves = random.Random(1), Counter()
    for rules in RULES_WITH_4_CELLS_OR_MORE:
        for start in winnable_positions(rules.key, rules, 3):
            for played in Coach().solve(start, "fast").turns:
                position = random_walk(rng, played.after, 4)
                for move in position.legal_moves():
                    if len(move.cards) > 1:
                        check_expansion(position.turn(move))
                        supermoves[rules.game, rules.autoplay] += 1
    assert len(supermoves) == 8
    assert min(supermoves.values()) > 20


@pytest.mark.parametrize("rules", RULES_WITH_4_CELLS_OR_MORE[::3], ids=lambda rules: rules.key)
def test_a_whole_win_expands(rules):
    for start in winnable_positions(rules.key, rules, 3):
        position = start.autoplay()[1]
        for suggestion in Coach().solve(start, "fast").moves(single_cards=True):
            assert len(suggestion.move.cards) == 1
            position = position.play(suggestion.move)
        assert position.won


@pytest.mark.parametrize(
    ("rules", "columns"),
    [
        (Rules(cells=0, runs="unlimited"), ["3D QH JS", "KS", "3C 9D", "3H 9H", "3S 9C", "4D 9S"]),
        (Rules(autoplay="all"), ["QH JS", "KS", "3C 9D", "3D 9C", "3S 9S"]),
    ],
)
def test_a_move_that_single_cards_cannot_make_stays_whole(rules, columns):
    position = board(*columns, "4C TC", rules=rules)
    turn = position.turn(Step(Card("QH"), Card("KS")))
    assert split_supermoves(position, (turn.step,)) == (turn.step,)
