"""A trapped card is a claim like `unsolvable`, so it is checked against brute force."""

import random
from collections import Counter

import pytest

from freecell import Card, Coach, Rules, Trapped, Verdict, deal, solve
from freecell.coach.lines import MemoryLines, StoredLine
from tests.support.brute_force import BruteForce, TooLargeError
from tests.support.positions import EVERY_OPTION, MIXED_RULES, random_tight_position


def compare_with_brute_force(every_rules, tries, max_states):
    """Returns how many losses named the lowest trapped card, a higher one, or none."""
    rng, counts = random.Random(1), Counter()
    for rules in every_rules * tries:
        position = random_tight_position(rng, rules)
        found = solve(position, "fast")
        if found.verdict is not Verdict.UNSOLVABLE:
            assert found.trapped is None
            continue
        try:
            states = BruteForce(rules).reachable(position, max_states)
        except TooLargeError:
            continue
        highest = [max(state[2][suit] for state in states) for suit in range(4)]
        if found.trapped:
            card = found.trapped.card
            assert card.rank > highest[card.suit_index], position.key
            counts["lowest" if card.rank == min(highest) + 1 else "higher"] += 1
            counts["after progress"] += highest != list(position.foundations)
        else:
            counts["none"] += 1
    return counts


@pytest.mark.parametrize("every_rules", [EVERY_OPTION, MIXED_RULES * 5], ids=["options", "mixed"])
def test_no_line_of_play_sends_a_trapped_card_home(every_rules):
    counts = compare_with_brute_force(every_rules, 2, 300)
    assert counts["after progress"] > 100
    assert counts["lowest"] > 20 * (counts["higher"] + counts["none"])


@pytest.mark.slow
def test_no_line_of_play_sends_a_trapped_card_home_in_larger_games():
    counts = compare_with_brute_force([*EVERY_OPTION, *MIXED_RULES * 3], 3, 3000)
    assert counts["after progress"] > 500


def test_a_lost_deal_names_its_trapped_card_in_words():
    trapped = solve(deal(11982)).trapped
    assert trapped == Trapped(Card("AC"))
    assert trapped.text() == "A♣ can never reach its foundation"
    assert trapped.text("ru") == "Туз ♣ уже никак не попадёт в базовую стопку"


def test_a_stored_loss_keeps_its_trapped_card():
    coach, lost = Coach(), deal(1, Rules(cells=0))
    first = coach.solve(lost)
    assert first.trapped is not None
    for again in coach.solve(lost), coach.hint(lost), coach.rescue(lost):
        assert again.work.cached
        assert again.trapped == first.trapped


def test_a_stored_loss_may_have_no_trapped_card():
    lines, lost = MemoryLines(), deal(11982)
    lines.offer(lost.autoplay()[1].key, StoredLine.of_loss(None))
    hint = Coach(lines).hint(lost)
    assert hint.verdict is Verdict.UNSOLVABLE
    assert hint.trapped is None
