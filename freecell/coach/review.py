"""A whole game, marked move by move."""

from bisect import bisect
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from freecell.coach.budget import Work
from freecell.coach.planner import Planner
from freecell.coach.suggestions import Suggestion, suggest
from freecell.coach.turning_point import find_turning_point
from freecell.game.errors import IllegalMoveError
from freecell.game.history import Entry, History
from freecell.game.moves import Line, Move, Step
from freecell.game.position import Position, Turn
from freecell.search.limits import Verdict


class Mark(StrEnum):
    GOOD = "good"
    SLOW = "slow"  # The shortest win found got longer, or the game came back to a position.
    LOSING = "losing"  # There was a win before it, and there is none after.


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """`verdict` and `moves_left` hold after the move, and `index` is its place as sent.

    There is no `mark` once the game is lost, nor where the budget ran out.
    """

    index: int
    turn: Turn
    verdict: Verdict
    moves_left: int | None
    mark: Mark | None
    better_move: Suggestion | None


@dataclass(frozen=True, slots=True)
class Review:
    """`verdict` is for the last position, and `lost_at` is the losing move's index."""

    verdict: Verdict
    moves: tuple[ReviewedMove, ...]
    lost_at: int | None
    work: Work


class _Stop(NamedTuple):
    """A position of the game, after any autoplay that a literal history leaves due."""

    position: Position
    key: str


class _Standing(NamedTuple):
    """What is known at a stop, and whether the game has been there before."""

    position: Position
    verdict: Verdict
    win: Line | None
    repeated: bool

    @property
    def moves_left(self) -> int | None:
        return None if self.win is None else len(self.win)


def review(history: History, planner: Planner) -> Review:
    standings = _assess(history, planner)
    moves = [
        _judge(entry, before, after)
        for entry, (before, after) in zip(history.entries, pairwise(standings), strict=True)
    ]
    played = [entry.index for entry in history.entries]
    moves += [
        _already_made(index, move, standings[bisect(played, index)])
        for index, move in history.skipped
    ]
    moves.sort(key=lambda move: move.index)
    lost_at = next((move.index for move in moves if move.mark is Mark.LOSING), None)
    return Review(standings[-1].verdict, tuple(moves), lost_at, planner.budget.work)


def _assess(history: History, planner: Planner) -> list[_Standing]:
    """The standing before the first move, and after each."""
    turns = [entry.turn for entry in history.entries]
    positions = [turn.before for turn in turns] + [history.position]
    stops = [_Stop(settled, settled.key) for _, settled in map(Position.autoplay, positions)]
    point = find_turning_point([stop.position for stop in stops], planner)

    wins: dict[str, Line] = {}
    if point.win:
        winnable = stops[: point.last_winnable + 1]
        steps = [turn.step for turn in turns[: point.last_winnable]]
        wins = _search_forwards(winnable, steps, planner)
        _keep_shorter(wins, winnable[-1], point.win.line)
        _credit_the_player(wins, winnable, steps)

    standings, seen = [], set()
    for number, (position, key) in enumerate(stops):
        without_win = Verdict.UNSOLVABLE if number >= point.first_lost else Verdict.UNKNOWN
        verdict = Verdict.SOLVABLE if key in wins else without_win
        standings.append(_Standing(position, verdict, wins.get(key), repeated=key in seen))
        seen.add(key)
    return standings


def _search_forwards(
    stops: Sequence[_Stop], steps: Sequence[Step], planner: Planner
) -> dict[str, Line]:
    """A win for each stop. While the player keeps to one, there is nothing to search for."""
    wins: dict[str, Line] = {}
    for number, stop in enumerate(stops):
        if number and (line := wins.get(stops[number - 1].key)):
            rest = _without(line, steps[number - 1], stop.position)
            if rest is not None:
                _keep_shorter(wins, stop, rest)
        if stop.key not in wins:
            plan = planner.plan(stop.position, parts=len(stops) - number)
            if plan.verdict is Verdict.SOLVABLE:
                wins[stop.key] = plan.line
    return wins


def _without(line: Line, played: Step, position: Position) -> Line | None:
    """`line` less a move that was played early or on time, if that wins from `position`."""
    with suppress(ValueError):  # The move is not in the line, or the rest is now illegal.
        place = line.index(played)
        rest = line[:place] + line[place + 1 :]
        if position.follow(rest).won:
            return rest
    return None


def _credit_the_player(
    wins: dict[str, Line], stops: Sequence[_Stop], steps: Sequence[Step]
) -> None:
    """The player's own moves, then a win from there, may beat what the search found."""
    for number in reversed(range(len(steps))):
        before, after = stops[number : number + 2]
        # In a literal history, autoplay may have taken the card that the player moved.
        with suppress(IllegalMoveError):
            if after.key in wins and before.position.turn(steps[number]).after.key == after.key:
                _keep_shorter(wins, before, (steps[number], *wins[after.key]))


def _keep_shorter(wins: dict[str, Line], stop: _Stop, line: Line) -> None:
    wins[stop.key] = min(wins.get(stop.key, line), line, key=len)


def _judge(entry: Entry, before: _Standing, after: _Standing) -> ReviewedMove:
    mark = _mark(entry.turn, before, after)
    better_move = None
    if before.win and mark in (Mark.SLOW, Mark.LOSING):
        better_move = suggest(before.position.turn(before.win[0]), before.win[1:])
    return ReviewedMove(entry.index, entry.turn, after.verdict, after.moves_left, mark, better_move)


def _already_made(index: int, move: Move, standing: _Standing) -> ReviewedMove:
    """A move that autoplay had made is listed too, to keep in step with the entries as sent."""
    turn = Turn(standing.position, move, (), standing.position)
    mark = None if standing.win is None else Mark.GOOD
    return ReviewedMove(index, turn, standing.verdict, standing.moves_left, mark, None)


def _mark(turn: Turn, before: _Standing, after: _Standing) -> Mark | None:
    if before.win is None:
        return None
    if after.win is None:
        return Mark.LOSING if after.verdict is Verdict.UNSOLVABLE else None
    # Two searches often differ by a move, so merely getting no closer is not slow.
    setback = len(after.win) - len(before.win)
    slow = setback > 0 or (setback == 0 and after.repeated)
    automatic = not before.win or turn.move in turn.before.autoplay()[0]
    return Mark.SLOW if slow and not automatic else Mark.GOOD
