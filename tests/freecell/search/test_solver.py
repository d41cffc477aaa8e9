import random
import threading
from collections import deque
from itertools import combinations, islice

import pytest

import freecell
from freecell import Foundation, Limit, Position, Rules, Verdict, deal, solve
from freecell.game.moves import Spot
from freecell.kernel import bridge
from freecell.wire.games import read_game
from tests.support.positions import (
    DATA,
    EVERY_RULES,
    HOPELESS,
    UNSOLVABLE_DEALS,
    mid_game_rows,
    position_of,
    random_endgame,
)

NO_TIME_LIMIT = Limit(seconds=None)
TOO_BIG_TO_PROVE = read_game(HOPELESS).position


def fewest_moves(position):
    """The length of the shortest win by breadth-first search under the plain rules, or None."""
    start = position.autoplay()[1]
    distances, queue = {start.key: 0}, deque([start])
    while queue:
        position = queue.popleft()
        if position.won:
            return distances[position.key]
        for child in map(position.play, position.legal_moves()):
            if child.key not in distances:
                distances[child.key] = distances[position.key] + 1
                queue.append(child)
    return None


def can_be_won(position, most_positions):
    """Search depth first under the plain rules. Returns None beyond `most_positions`."""
    start = position.autoplay()[1]
    seen, stack = {start.key}, [start]
    while stack and len(seen) < most_positions:
        position = stack.pop()
        if position.won:
            return True
        children = map(position.play, position.legal_moves())
        for child in sorted((each for each in children if each.key not in seen), key=_promise):
            if child.key not in seen:
                seen.add(child.key)
                stack.append(child)
    return None if stack else False


def _promise(position):
    """A rough score, so that the most promising moves are tried first."""
    disorder = sum(
        a.rank < b.rank for column in position.columns for a, b in combinations(column, 2)
    )
    return 4 * sum(position.foundations) - disorder


@pytest.mark.parametrize("take_back", [False, True])
@pytest.mark.parametrize("autoplay", ["safe", pytest.param("off", marks=pytest.mark.slow)])
def test_recorded_positions_get_their_verdicts(take_back, autoplay):
    rules = Rules(take_back=take_back, autoplay=autoplay)
    rows = mid_game_rows()
    verdicts = [solve(position_of(row, rules), "fast", NO_TIME_LIMIT).verdict for row in rows]
    assert verdicts == [row["verdict_with_take_back" if take_back else "verdict"] for row in rows]


@pytest.mark.parametrize("take_back", [False, True])
@pytest.mark.parametrize("number", UNSOLVABLE_DEALS)
def test_the_unsolvable_deals_are_proved_so(number, take_back):
    solution = solve(deal(number, Rules(take_back=take_back)), limit=NO_TIME_LIMIT)
    assert solution.verdict == Verdict.UNSOLVABLE
    assert solution.line == ()
    assert solution.length is None


@pytest.mark.slow
@pytest.mark.parametrize("rules", EVERY_RULES, ids=lambda rules: rules.key)
def test_verdicts_agree_with_a_search_under_the_plain_rules(rules):
    rng = random.Random(rules.key)
    for expected, sizes in (Verdict.SOLVABLE, [9, 16, 24]), (Verdict.UNSOLVABLE, [44, 99]):
        positions = (
            random_endgame(rng, rules, rng.choice(sizes), cells_used=rules.cells)
            for _ in range(500)
        )
        won = expected == Verdict.SOLVABLE
        decided = list(islice((each for each in positions if can_be_won(each, 150) is won), 4))
        assert {solve(each, "fast", NO_TIME_LIMIT).verdict for each in decided} == {expected}


@pytest.mark.parametrize(
    "rules",
    [rules for rules in EVERY_RULES if not rules.take_back and rules.cells in (0, 1, 4)],
    ids=lambda rules: rules.key,
)
def test_best_is_the_shortest_on_small_endgames(rules):
    rng = random.Random(rules.key)
    for _ in range(3):
        position = random_endgame(rng, rules, 9 if rules.autoplay == "safe" else 6, 2)
        assert solve(position, "best", NO_TIME_LIMIT).length == fewest_moves(position), position


def test_only_eight_off_keeps_empty_columns_for_kings():
    piles = [[rank + suit for rank in "K89TJQ" for suit in "HSD"], *[[]] * 7]
    bakers, eight_off = (
        solve(Position(piles, [], (13, 7, 7, 7), Rules(game, cells=4)))
        for game in ("bakers_game", "eight_off")
    )
    assert any(step.onto is Spot.EMPTY_COLUMN and step.card.rank < 13 for step in bakers.line)
    assert eight_off.verdict == Verdict.UNSOLVABLE


def test_a_win_behind_a_split_run_is_found():
    """Best-first search wins this deal only by moving part of a run into an empty column."""
    limit = Limit(seconds=None, positions=5_000_000)
    assert solve(deal(739_671), "fast", limit).verdict == Verdict.SOLVABLE


def test_take_back_turns_a_loss_into_a_win():
    text = (DATA / "won-only-by-take-back.txt").read_text()
    classic = freecell.read_board(text, Rules()).position
    assert solve(classic).verdict == Verdict.UNSOLVABLE
    first = solve(classic.with_rules(Rules(take_back=True))).turns[0]
    assert isinstance(first.move.source, Foundation)


def test_take_back_is_used_only_when_needed():
    for number in range(1, 21):
        assert solve(deal(number, Rules(take_back=True))).line == solve(deal(number)).line


def test_no_card_is_taken_back_that_autoplay_sends_straight_home():
    rows = [row for row in mid_game_rows() if row["kind"] == "take_back_only"]
    turns = [turn for row in rows for turn in solve(position_of(row, Rules(take_back=True))).turns]
    taken_back = [turn for turn in turns if isinstance(turn.move.source, Foundation)]
    assert len(taken_back) >= len(rows)
    assert all(turn.after.key != turn.before.key for turn in taken_back)


@pytest.mark.parametrize("autoplay", ["safe", "off"])
def test_more_effort_never_gives_a_longer_line(autoplay):
    limit = Limit(seconds=None, positions=100_000)
    lengths = [
        [
            solve(deal(number, Rules(autoplay=autoplay)), effort, limit).length
            for number in range(1, 9)
        ]
        for effort in ("fast", "normal", "best")
    ]
    assert all(fast >= normal >= best for fast, normal, best in zip(*lengths, strict=True))
    assert sum(lengths[0]) > sum(lengths[1]) > sum(lengths[2])


def test_a_won_position_is_solvable_with_no_moves():
    solution = solve(Position([[]] * 8, [], (13, 13, 13, 13)), "best")
    assert solution.verdict == Verdict.SOLVABLE
    assert solution.length == 0
    assert solution.turns == ()


@pytest.mark.parametrize(
    ("limit", "most_positions"),
    [
        (Limit(seconds=1e-9), 2),
        (Limit(seconds=None, positions=5000), 5000),
        (Limit(seconds=None, memory_mb=2), 2 * 2**20 // 16),  # A position's key has 16 bytes.
    ],
)
def test_each_kind_of_limit_ends_in_unknown(limit, most_positions):
    solution = solve(TOO_BIG_TO_PROVE, limit=limit)
    assert solution.verdict == Verdict.UNKNOWN
    assert solution.line == ()
    assert solution.positions <= most_positions


@pytest.mark.parametrize("autoplay", ["safe", "off"])
def test_a_win_survives_a_beam_that_runs_out_of_memory(autoplay):
    for number in range(1, 6):
        position = deal(number, Rules(autoplay=autoplay))
        assert solve(position, "best", Limit(seconds=None, memory_mb=1)).verdict == Verdict.SOLVABLE


@pytest.mark.parametrize(
    "values",
    [
        {"seconds": 0},
        {"seconds": float("nan")},
        {"positions": 0},
        {"positions": 1.5},
        {"memory_mb": -1},
    ],
)
def test_a_limit_must_be_positive(values):
    with pytest.raises(ValueError, match=next(iter(values))):
        Limit(**values)


def test_another_thread_runs_during_a_search_and_can_stop_it():
    started, stop, solutions = threading.Event(), threading.Event(), []

    def should_stop():
        started.set()
        return stop.is_set()

    thread = threading.Thread(
        target=lambda: solutions.append(
            solve(deal(1), "best", NO_TIME_LIMIT, should_stop=should_stop)
        )
    )
    thread.start()
    started.wait()
    stop.set()
    thread.join()
    assert solutions[0].positions < 5_000_000


def test_an_error_in_should_stop_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        solve(TOO_BIG_TO_PROVE, should_stop=lambda: 1 / 0)


@pytest.mark.parametrize("damage", [lambda line: line[:-1], lambda line: line[1:]])
def test_a_wrong_line_from_the_kernel_is_never_returned(monkeypatch, damage):
    read_line = bridge.read_line
    monkeypatch.setattr(bridge, "read_line", lambda steps: damage(read_line(steps)))
    with pytest.raises(RuntimeError, match="kernel"):
        solve(deal(1))
