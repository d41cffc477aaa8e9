import pytest

from freecell import Card, deal
from freecell.coach import Coach
from freecell.coach.lines import MemoryLines, StoredLine
from freecell.game.moves import Spot, Step


def test_the_stored_format_is_fixed():
    steps = [("9H", Card("TC")), ("2S", Spot.CELL), ("KD", Spot.EMPTY_COLUMN), ("3C", Spot.HOME)]
    line = tuple(Step(Card(card), onto) for card, onto in steps)
    stored = StoredLine.of(line, 1)
    assert stored == ("9HTC2S-cKD-e3C-h", 1)
    assert stored.steps() == line
    assert stored.after(3).steps() == line[3:]


def test_only_a_shorter_line_replaces_one_and_the_effort_never_falls():
    lines = MemoryLines()
    assert lines.offer("key", StoredLine("2S-c3S-c", 1)) == ("2S-c3S-c", 1)
    assert lines.offer("key", StoredLine("4S-c5S-c", 0)) == ("2S-c3S-c", 1)
    assert lines.offer("key", StoredLine("4S-c5S-c6S-c", 5)) == ("2S-c3S-c", 5)
    assert lines.offer("key", StoredLine("7S-c", 0)) == ("7S-c", 5) == lines.get("key")


def test_the_least_recently_used_line_is_evicted():
    lines, line = MemoryLines(capacity=2), StoredLine("2S-c", 0)
    lines.offer("used", line)
    lines.offer("idle", line)
    lines.get("used")
    lines.offer("new", line)
    assert [lines.get(key) for key in ("used", "idle", "new")] == [line, None, line]


@pytest.mark.parametrize("moves", ["", "junk", "6S-", "6S-c", "KD-h", "6S-c" * 5])
def test_a_damaged_line_is_replaced_and_never_returned(moves):
    lines, position = MemoryLines(), deal(1)
    lines.offer(position.key, StoredLine(moves, 99))
    plan = Coach(lines).solve(position)
    assert position.follow(plan.line).won
    assert lines.get(position.key).steps() == plan.line


def test_a_line_that_is_damaged_after_it_was_served_is_caught():
    lines, position = MemoryLines(), deal(1)
    coach = Coach(lines)
    coach.solve(position)
    assert coach.solve(position).cached
    lines.offer(position.key, lines.get(position.key).after(1))
    assert position.follow(coach.solve(position).line).won


def test_the_loser_of_a_race_answers_with_the_winners_line():
    class AlwaysMisses(MemoryLines):
        def get(self, _key):
            return None

    coach = Coach(AlwaysMisses())
    short = coach.solve(deal(617), "normal").line
    assert coach.solve(deal(617), "fast").line == short
