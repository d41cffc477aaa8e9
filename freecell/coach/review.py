"""A whole game, marked move by move."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from freecell.coach.budget import Work
from freecell.coach.planner import Planner
from freecell.coach.suggestions import Suggestion, suggest
from freecell.coach.turning_point import find_turning_point
from freecell.errors import IllegalMoveError
from freecell.history import Entry, History
from freecell.moves import Line, Step
from freecell.position import Position, Turn
from freecell.search import Verdict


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


def review(history: History, planner: Planner) -> Review:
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

    def verdict(number: int) -> Verdict:
        if stops[number].key in wins:
            return Verdict.SOLVABLE
        return Verdict.UNSOLVABLE if number >= point.first_lost else Verdict.UNKNOWN

    moves = []
    seen = set()
    for number, entry in enumerate(history.entries):
        before, after = stops[number : number + 2]
        seen.add(before.key)
        moves.append(
            _judge(entry, before, wins, after, verdict(number + 1), repeats=after.key in seen)
        )
    lost_at = next((move.index for move in moves if move.mark is Mark.LOSING), None)
    return Review(verdict(len(turns)), tuple(moves), lost_at, planner.budget.work)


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


def _judge(  # noqa: PLR0913
    entry: Entry,
    before: _Stop,
    wins: dict[str, Line],
    after: _Stop,
    verdict: Verdict,
    *,
    repeats: bool,
) -> ReviewedMove:
    line, rest = wins.get(before.key), wins.get(after.key)
    mark = better_move = None
    if line is not None and verdict is Verdict.UNSOLVABLE:
        mark = Mark.LOSING
    elif line is not None and rest is not None:
        # Two searches often differ by a move, so standing still is not enough to be slow.
        slow = len(rest) > len(line) or (repeats and len(rest) == len(line))
        mark = Mark.SLOW if slow and line and not _is_automatic(entry.turn) else Mark.GOOD
    if line and mark in (Mark.SLOW, Mark.LOSING):
        better_move = suggest(before.position.turn(line[0]), line[1:])
    moves_left = None if rest is None else len(rest)
    return ReviewedMove(entry.index, entry.turn, verdict, moves_left, mark, better_move)


def _is_automatic(turn: Turn) -> bool:
    return turn.move in turn.before.autoplay()[0]
