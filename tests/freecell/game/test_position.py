import pickle
import random
from itertools import product

import pytest

import freecell
from freecell import (
    Card,
    Cell,
    Column,
    Foundation,
    FreeCellError,
    IllegalMoveError,
    Move,
    Position,
    Rules,
    Suit,
    deal,
)
from freecell.game.moves import Spot, Step
from freecell.game.table import Table
from tests.support.positions import EVERY_RULES, random_endgame, random_mid_game

MANUAL = Rules(autoplay="off")


def table(*columns, cells="", home=(0, 0, 0, 0), rules=MANUAL):
    """A table with only part of a deck, which is enough for checking moves."""
    piles = [[Card(code) for code in column.split()] for column in columns]
    held = [Card(code) for code in cells.split()]
    piles += [[]] * (8 - len(piles))
    return Table(piles, held + [None] * (rules.cells - len(held)), home, rules)


def move(cards, source, target):
    return Move(tuple(map(Card, cards.split())), source, target)


def refusal(board, attempt):
    try:
        board.check(attempt)
    except IllegalMoveError as error:
        return error
    return None


@pytest.mark.parametrize(("free_cells", "empty_columns"), list(product(range(5), range(4))))
@pytest.mark.parametrize("into_empty", [False, True])
def test_a_run_at_the_limit_moves_and_a_longer_one_does_not(free_cells, empty_columns, into_empty):
    limit = (free_cells + 1) * 2**empty_columns
    run = ["QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H", "AS"]
    for length in range(1, len(run) + 1):
        moved = run[:length]
        full = ["KD"] * (6 - empty_columns)
        board = table(
            " ".join(moved),
            "" if into_empty else "KS",
            *full,
            rules=Rules(cells=free_cells, autoplay="off"),
        )
        error = refusal(board, move(" ".join(moved), Column(0), Column(1)))
        if length <= limit:
            assert error is None
        else:
            assert error.code == "run_too_long"
            assert error.params["limit"] == limit


def test_empty_columns_do_not_lengthen_a_run_in_eight_off():
    board = table("9H 8H", "TH", cells="2C 3C 4C 5C", rules=Rules("eight_off", cells=4))
    assert refusal(board, move("9H 8H", Column(0), Column(1))).code == "run_too_long"


HEARTS = Foundation(Suit.HEARTS)


@pytest.mark.parametrize(
    ("attempt", "rules", "code"),
    [
        (move("9H", Column(0), Column(1)), MANUAL, None),
        (move("9H", Column(0), Column(2)), MANUAL, "same_colour"),
        (move("9H", Column(0), Column(1)), Rules("bakers_game"), "wrong_suit"),
        (move("9H", Column(0), Column(7)), Rules("bakers_game"), None),
        (move("9H", Column(0), Column(7)), Rules("eight_off"), "king_only"),
        (move("KC", Cell(0), Column(7)), Rules("eight_off"), None),
        (move("TS", Column(1), Column(0)), MANUAL, "wrong_rank"),
        (move("9H", Column(0), Cell(0)), MANUAL, "cell_taken"),
        (move("KC", Cell(0), Cell(1)), MANUAL, None),
        (move("9H", Column(0), Cell(4)), MANUAL, "no_such_place"),
        (move("9H", Column(0), Column(-1)), MANUAL, "no_such_place"),
        (move("9H", Column(0), Column(0)), MANUAL, "same_place"),
        (move("5C", Column(0), Cell(1)), MANUAL, "cards_not_there"),
        (move("", Column(0), Cell(1)), MANUAL, "cards_not_there"),
        (move("9H", Column(7), Cell(1)), MANUAL, "empty_source"),
        (move("5C 9H", Column(0), Column(7)), MANUAL, "not_a_run"),
        (move("JD TS", Column(1), Cell(1)), MANUAL, "one_card_only"),
        (move("9H", Column(0), HEARTS), MANUAL, "not_next_for_foundation"),
        (move("TS", Column(1), HEARTS), MANUAL, "wrong_foundation"),
        (move("3H", HEARTS, Column(7)), MANUAL, "take_back_not_allowed"),
        (move("3H", HEARTS, Column(7)), Rules(take_back=True), None),
        (move("3H", HEARTS, Cell(1)), Rules(take_back=True), "take_back_to_column_only"),
    ],
)
def test_each_rule_has_its_own_refusal(attempt, rules, code):
    board = table("5C 9H", "JD TS", "TD", cells="KC", home=(0, 0, 3, 0), rules=rules)
    error = refusal(board, attempt)
    assert (error and error.code) == code


@pytest.mark.parametrize(
    ("game", "home", "card", "goes"),
    [
        ("freecell", (0, 0, 0, 0), "AH", True),
        ("freecell", (0, 0, 1, 0), "2H", True),
        ("freecell", (2, 0, 2, 1), "3H", False),
        ("freecell", (2, 0, 2, 2), "3H", True),
        ("freecell", (9, 9, 1, 9), "3H", False),
        ("bakers_game", (0, 0, 8, 0), "9H", True),
    ],
)
def test_autoplay_takes_only_harmless_cards(game, home, card, goes):
    assert bool(table(card, home=home, rules=Rules(game)).autoplay()) == goes
    assert not table(card, home=home, rules=Rules(game, autoplay="off")).autoplay()


def every_allowed_move(position):
    places = [*map(Column, range(8)), *map(Cell, range(position.rules.cells))]
    places += map(Foundation, Suit)
    for source, target in product(places, places):
        pile = position.pile(source)
        for start in range(len(pile)):
            try:
                yield position.turn(Move(pile[start:], source, target), autoplay=False)
            except IllegalMoveError:
                continue


@pytest.mark.parametrize("rules", EVERY_RULES, ids=lambda rules: rules.key)
def test_legal_moves_are_exactly_those_that_can_be_played(rules):
    rng = random.Random(rules.key)
    for position in random_mid_game(rng, rules), random_endgame(rng, rules, 25, 6):
        allowed = {turn.step for turn in every_allowed_move(position)}
        listed = [position.turn(move).step for move in position.legal_moves()]
        assert sorted(listed) == sorted(allowed)
        assert position.no_moves == (not allowed)


def test_a_free_cell_means_that_there_is_a_move():
    stuck = deal(11, Rules(cells=0, autoplay="off"))
    while stuck.legal_moves():
        stuck = deal(random.Random(stuck.key).randint(1, 10**6), stuck.rules)
    assert stuck.no_moves
    assert not stuck.with_rules(Rules(cells=1, autoplay="off")).no_moves


@pytest.mark.parametrize(
    ("column", "finishes"),
    [("KH KD QH", True), ("KD KH QH", True), ("KD QH KH", False), ("QH KD KH", False)],
)
def test_the_finish_ignores_colours_and_equal_ranks(column, finishes):
    position = Position([column.split()] + [[]] * 7, [], (13, 12, 11, 13))
    assert position.can_finish == finishes
    assert position.autoplay()[1].won == finishes


def test_a_won_position_has_neither_no_moves_nor_can_finish():
    won = Position([[]] * 8, [], (13, 13, 13, 13))
    assert won.won is True
    assert won.no_moves is False
    assert won.can_finish is False


COLUMNS = [list(column) for column in deal(1).columns]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (([[]] * 8,), "missing_card"),
        (([COLUMNS[0][1:], *COLUMNS[1:]],), "missing_card"),
        (([["8C", *COLUMNS[0][1:]], *COLUMNS[1:]],), "duplicate_card"),
        ((COLUMNS, ["8C"]), "duplicate_card"),
        ((COLUMNS, [], (1, 0, 0, 0)), "duplicate_card"),
        ((COLUMNS[:7],), "wrong_column_count"),
        ((COLUMNS, [None] * 5), "too_many_cells"),
        ((COLUMNS, [], (0, 0, 0, 14)), "invalid_foundations"),
        (([["1X"]] * 8,), "unknown_card"),
    ],
)
def test_a_position_is_always_one_whole_deck(arguments, code):
    with pytest.raises(FreeCellError) as error:
        Position(*arguments)
    assert error.value.code == code


@pytest.mark.parametrize(
    "options",
    [
        {"game": "spider"},
        {"cells": 9},
        {"cells": -1},
        {"cells": True},
        {"game": "eight_off", "cells": 3},
        {"take_back": "no"},
        {"autoplay": "on"},
    ],
)
def test_impossible_rules_are_refused_by_name(options):
    with pytest.raises(FreeCellError, match=f"rules.{list(options)[-1]}"):
        Rules(**options)


def test_the_key_ignores_order_but_not_rules():
    position = deal(1).turn(Step(Card("6S"), Spot.CELL)).after
    reordered = Position(position.columns[::-1], position.cells[::-1])
    assert reordered.key == position.key
    assert len({deal(1, rules).key for rules in EVERY_RULES}) == len(EVERY_RULES)


@pytest.mark.parametrize(
    ("step", "code"),
    [
        (Step(Card("6S"), Card("7D")), "not_on_top"),
        (Step(Card("6S"), Spot.EMPTY_COLUMN), "no_room"),
        (Step(Card("JD"), Spot.CELL), "not_a_run"),
    ],
)
def test_following_a_line_checks_every_step(step, code):
    with pytest.raises(IllegalMoveError) as error:
        deal(1).follow([step])
    assert error.value.code == code


def test_positions_pickle_to_the_same_cards():
    copy = pickle.loads(pickle.dumps(deal(1)))
    assert copy == deal(1)
    assert copy.columns[0][0] is Card("JD")


def test_every_public_name_exists():
    assert all(getattr(freecell, name) is not None for name in freecell.__all__)
    assert not hasattr(freecell, "spider")
