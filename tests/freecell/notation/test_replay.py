"""Standard notation, and replaying moves with the automatic ones omitted or listed."""

import random

import pytest

from freecell import (
    Card,
    Cell,
    Column,
    Foundation,
    IllegalMoveError,
    Move,
    Position,
    Rules,
    Suit,
    UnreadableError,
    deal,
)
from freecell.notation import replay, write_moves
from freecell.search.solver import solve
from tests.support.positions import EVERY_RULES

OFF = Rules(autoplay="off")
RUN = Position(
    [["KS", "QH", "JS"], [], ["KC"], ["KD", "QS"], ["QC", "KH"], [], [], []],
    foundations=[11, 12, 11, 10],
    rules=Rules(autoplay="off", take_back=True),
)
# In deal 1, autoplay follows these with AC, AS and 2C.
OPENING = [Move((Card("3D"),), Column(5), Cell(0)), Move((Card("2C"),), Column(5), Cell(1))]


def home(card, source):
    return Move((Card(card),), source, Foundation(Suit(card[1])))


def illegal(*arguments):
    with pytest.raises(IllegalMoveError) as caught:
        replay(*arguments)
    return caught.value.code, caught.value.params["index"]


@pytest.mark.parametrize("rules", EVERY_RULES, ids=lambda rules: rules.key)
def test_notation_reads_back_as_the_same_moves(rules):
    rng = random.Random(rules.key)
    start = deal(rng.randint(1, 10**6), rules)
    position, turns = start.autoplay()[1], []
    while len(turns) < 60 and position.legal_moves():
        turns.append(position.turn(rng.choice(position.legal_moves())))
        position = turns[-1].after
    assert [entry.turn for entry in replay(start, write_moves(turns)).entries] == turns


@pytest.mark.parametrize(
    ("notation", "cards"),
    [("13", "QH JS"), ("12", "JS"), ("12v2", "QH JS"), ("1h", "JS"), ("hD3", "QD"), ("1d", "JS")],
)
def test_notation_resolves_to_the_right_cards(notation, cards):
    ((_, turn),) = replay(RUN, notation).entries
    assert " ".join(turn.move.cards) == cards
    assert write_moves([turn]) == notation


def test_the_eighth_cell_is_k():
    assert replay(deal(1, Rules(cells=8)), "1k").position.cells[7] == "6S"


@pytest.mark.parametrize(
    "text", ["6A,6B", "#1 A. Player\r\n6a 6b\r\n", "-=-=-=-\n\n6а; 6b\nThis game is solveable.\n"]
)
def test_published_forms(text):
    assert replay(deal(1), text) == replay(deal(1), OPENING)


@pytest.mark.parametrize("word", ["9a", "1", "1i", "h1", "12v0", "12vz", "1a2"])
def test_an_unreadable_move_has_its_index(word):
    with pytest.raises(UnreadableError) as caught:
        replay(deal(1), f"6a {word}")
    assert caught.value.params == {"text": word, "index": 1}


@pytest.mark.parametrize(
    ("notation", "code"),
    [
        ("2a", "empty_source"),
        ("2h", "empty_source"),
        ("43", "same_colour"),
        ("31", "wrong_rank"),
        ("12v4", "cards_not_there"),
        ("52v2", "not_a_run"),
        ("1e", "no_such_place"),
        ("5h", "not_next_for_foundation"),
    ],
)
def test_an_illegal_move_gets_the_rule_that_it_breaks(notation, code):
    assert illegal(RUN, notation) == (code, 0)


def test_objects_for_cards_just_sent_home_are_skipped_in_any_order():
    sent = [*OPENING, home("AC", Column(5)), home("2C", Cell(1)), home("AS", Column(5))]
    last = Move((Card("QC"),), Column(5), Cell(1))
    history = replay(deal(1), [*sent, last])
    assert [entry.index for entry in history.entries] == [0, 1, 5]
    assert history.sent == 6
    assert history.skipped == tuple(enumerate(sent))[2:]
    assert history.position == replay(deal(1), [*OPENING, last]).position


def test_a_card_sent_home_earlier_is_not_skipped():
    ace = home("AC", Column(5))
    assert illegal(deal(1), [*OPENING, ace, ace]) == ("already_home", 3)
    assert illegal(deal(1), [*OPENING, "1b", ace]) == ("already_home", 3)


def test_listed_moves_are_played_literally():
    position = replay(deal(1), OPENING, "listed").position
    assert position.foundations == (0, 0, 0, 0)
    assert position.autoplay()[1] == replay(deal(1), OPENING).position


def test_the_same_notation_moves_other_cards_when_listed():
    omitted, listed = (replay(deal(968), "5h", mode) for mode in ("omitted", "listed"))
    assert omitted.entries[0].turn.move.cards != listed.entries[0].turn.move.cards


@pytest.mark.parametrize("auto_moves", ["omitted", "listed"])
def test_a_win_with_all_its_automatic_moves_replays_either_way(auto_moves):
    start = deal(968)
    moves = list(start.autoplay()[0])
    for turn in solve(start).turns:
        moves += [turn.move, *turn.auto]
    assert replay(start, moves, auto_moves).position.won


def test_notation_from_a_game_without_autoplay_replays_as_listed():
    assert replay(deal(617), write_moves(solve(deal(617, OFF)).turns), "listed").position.won
