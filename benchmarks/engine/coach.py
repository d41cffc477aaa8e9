"""Measures the coach's advice as a player meets it: goals, reversals, losses and rescues."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from benchmarks.engine.report import Report
from freecell import Coach, History, Move, Rules, Verdict, deal, replay, solve
from freecell.coach.inspection import is_pointless
from tests.support.hints import hinted_moves, is_reached

RULE_SETS: Final = {
    "classic": Rules(),
    "autoplay `off`": Rules(autoplay="off"),
    "autoplay `all`": Rules(autoplay="all"),
    "one card a move": Rules(runs="single"),
    "take-back": Rules(take_back=True),
    "Baker's Game": Rules("bakers_game"),
    "Seahaven Towers": Rules("seahaven_towers"),
}
FAR: Final = 5


def goals(report: Report) -> None:
    """Follow the hints of whole games, and count the goals that change early, fail or are far."""
    for name, rules in RULE_SETS.items():
        counts: Counter[str] = Counter()
        for number in range(1, report.scaled(100) + 1):
            moves = hinted_moves(Coach(), deal(number, rules))
            counts["hints"] += len(moves)
            counts["far"] += sum(move.goal.moves_ahead > FAR for move in moves)
            counts["untrue"] += sum(not is_reached(moves[at:]) for at in range(len(moves)))
            counts["changed"] += sum(
                (one.kind, one.card, one.moves_ahead - 1) != (two.kind, two.card, two.moves_ahead)
                for one, two in pairwise(move.goal for move in moves)
                if one.moves_ahead
            )
        report.row(
            f"Goals of {counts['hints']:,} hints, {name}",
            f"{counts['changed']} changed early; {counts['untrue']} untrue;"
            f" {counts['far'] / counts['hints']:.1%} over {FAR} moves away",
        )


def reversals(report: Report) -> None:
    """Follow some hints, make a random move that keeps the game winnable, and ask again."""
    rng, counts = random.Random(1), Counter[str]()
    for number in range(1, report.scaled(3000) + 1):
        coach, start = Coach(), deal(number)
        followed = hinted_moves(coach, start, rng.randrange(25))
        before = followed[-1].turn.after if followed else start.autoplay()[1]
        own = [move for move in before.legal_moves() if not is_pointless(before.turn(move))]
        if not own:
            continue
        game = replay(start, [*(move.move for move in followed), rng.choice(own)])
        if (hint := coach.hint(game)).move:
            reverses = hint.position_after.key == before.key
            counts.update(hints=1, reversed=reverses, flagged=reverses and hint.reverses_last_move)
    report.row(
        f"Hints after {counts['hints']:,} random sound moves",
        f"{counts['reversed'] / counts['hints']:.1%} reverse it;"
        f" {counts['reversed'] - counts['flagged']} of those are not flagged",
    )


def lost_games(report: Report) -> None:
    """Play carelessly until the game is lost, and ask for a rescue."""
    counts: Counter[str] = Counter()
    for game in _just_lost(report.scaled(500)):
        counts["games"] += 1
        for max_count in 5, 8:
            rescue = Coach().rescue(game, max_count=max_count)
            assert rescue.undo
            assert rescue.undo.rescue
            after = rescue.undo.rescue.position_after
            counts[f"no room {max_count}"] += not (after.free_cells or after.empty_columns)
        counts["trapped"] += rescue.trapped is not None
    shares = {name: f"{count / counts['games']:.1%}" for name, count in counts.items()}
    report.row(f"{counts['games']} games just lost", f"{shares['trapped']} name a trapped card")
    report.row(
        "Their rescues that end with no free cell or empty column",
        f"{shares['no room 5']}; with `max_count: 8`, {shares['no room 8']}",
    )


def _just_lost(count: int) -> Iterator[History]:
    """Games in which half the moves are hints and half are random, up to the losing move."""
    rng = random.Random(1)
    while count:
        start = deal(rng.randint(1, 10**6))
        position, moves = start.autoplay()[1], list[Move]()
        while (win := solve(position)).length and len(moves) < 100:
            careless = rng.random() < 0.5
            moves.append(rng.choice(position.legal_moves()) if careless else win.turns[0].move)
            position = position.play(moves[-1])
        if moves and win.verdict is Verdict.UNSOLVABLE:
            count -= 1
            yield replay(start, moves)
