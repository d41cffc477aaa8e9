"""Reviews a game: marks each move as good, slow or losing."""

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
from freecell.coach.turning_point import (
    last_winnable_in_history,
    positions_before_moves,
    with_autoplay_started,
)
from freecell.game.errors import IllegalMoveError
from freecell.game.history import Entry, History
from freecell.game.moves import Line, Move, Step
from freecell.game.position import Position, Turn, table_of
from freecell.search.limits import Verdict


class Mark(StrEnum):
    GOOD = "good"
    SLOW = "slow"  # The shortest win found got longer, or the move repeated a position.
    LOSING = "losing"  # The game could be won before this move, and never again after it.


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """One move of a review. `index` is its place in the history as it was sent.

    `verdict` and `moves_left` describe the position after the move. `mark` is None while the
    game is lost, and where the budget ran out.
    """

    index: int
    turn: Turn
    verdict: Verdict
    moves_left: int | None
    mark: Mark | None
    better_move: Suggestion | None


@dataclass(frozen=True, slots=True)
class Review:
    """A reviewed game. `verdict` is for its last position; `lost_at` is the losing move's index."""

    verdict: Verdict
    moves: tuple[ReviewedMove, ...]
    lost_at: int | None
    work: Work


class _Settled(NamedTuple):
    """A position of the game after any pending autoplay, with its key computed once."""

    position: Position
    key: str


class _Assessment(NamedTuple):
    """What is known about one position of the game."""

    position: Position
    verdict: Verdict
    win: Line | None
    repeated: bool  # The game has been in this position before.
    winnable_later: bool  # A later position of the game has a win.

    @property
    def moves_left(self) -> int | None:
        return None if self.win is None else len(self.win)


class _Findings:
    """The shortest win found for each position, and the proved losses, by position key."""

    def __init__(self) -> None:
        self.wins: dict[str, Line] = {}
        self.lost: set[str] = set()

    def add_win(self, key: str, line: Line) -> None:
        self.wins[key] = min(self.wins.get(key, line), line, key=len)

    def verdict(self, key: str) -> Verdict:
        if key in self.wins:
            return Verdict.SOLVABLE
        return Verdict.UNSOLVABLE if key in self.lost else Verdict.UNKNOWN


def review(history: History, planner: Planner) -> Review:
    """Mark each move of `history`, and suggest a better one for each slow or losing move."""
    assessments = _assess(history, planner)
    moves = [
        _review_move(entry, before, after)
        for entry, (before, after) in zip(history.entries, pairwise(assessments), strict=True)
    ]
    played = [entry.index for entry in history.entries]
    moves += [
        _review_automatic_move(index, move, assessments[bisect(played, index)])
        for index, move in history.skipped
    ]
    moves.sort(key=lambda move: move.index)
    lost_at = next((move.index for move in moves if move.mark is Mark.LOSING), None)
    return Review(assessments[-1].verdict, tuple(moves), lost_at, planner.budget.work)


def _assess(history: History, planner: Planner) -> list[_Assessment]:
    """Assess the position before the first move, and the one after each move."""
    turns = [entry.turn for entry in history.entries]
    positions = [*positions_before_moves(history), history.position]
    if turns:
        positions[-1] = with_autoplay_started(positions[-1])
    game = [_Settled(settled, settled.key) for _, settled in map(Position.autoplay, positions)]
    point = last_winnable_in_history(positions, planner)

    found = _Findings()
    found.lost.update(game[index].key for index in point.lost)
    if point.win:
        up_to_last_win = game[: point.last_winnable + 1]
        steps = [turn.step for turn in turns[: point.last_winnable]]
        undecided = len(up_to_last_win) + 1
        while True:  # Each further pass gives the undecided positions the budget that is left.
            _search_each(found, up_to_last_win, steps, planner)
            found.add_win(up_to_last_win[-1].key, point.win.line)
            _try_players_moves(found, up_to_last_win, steps)
            left = sum(found.verdict(each.key) is Verdict.UNKNOWN for each in up_to_last_win)
            if left in (0, undecided):
                break
            undecided = left

    assessments, seen = [], set()
    for index, (position, key) in enumerate(game):
        verdict, win = found.verdict(key), found.wins.get(key)
        assessments.append(
            _Assessment(position, verdict, win, key in seen, index < point.last_winnable)
        )
        seen.add(key)
    return assessments


def _search_each(
    found: _Findings, game: Sequence[_Settled], steps: Sequence[Step], planner: Planner
) -> None:
    """Decide each position in order. No search is needed while the player follows a known win."""
    for index, (position, key) in enumerate(game):
        if index and (line := found.wins.get(game[index - 1].key)):
            rest = _line_without(line, steps[index - 1], position)
            if rest is not None:
                found.add_win(key, rest)
        if found.verdict(key) is Verdict.UNKNOWN:
            undecided = sum(found.verdict(each.key) is Verdict.UNKNOWN for each in game[index:])
            plan = planner.plan(position, fraction=1 / undecided)
            if plan.verdict is Verdict.SOLVABLE:
                found.add_win(key, plan.line)
            elif plan.verdict is Verdict.UNSOLVABLE:
                found.lost.add(key)


def _line_without(line: Line, played: Step, position: Position) -> Line | None:
    """`line` with the move `played` taken out, if the rest still wins from `position`."""
    with suppress(ValueError):  # The move is not in the line, or the rest is now illegal.
        place = line.index(played)
        rest = line[:place] + line[place + 1 :]
        if position.follow(rest).won:
            return rest
    return None


def _try_players_moves(found: _Findings, game: Sequence[_Settled], steps: Sequence[Step]) -> None:
    """Record the player's own move plus the win after it, where that beats the search's win."""
    for index in reversed(range(len(steps))):
        before, after = game[index : index + 2]
        if after.key not in found.wins:
            continue
        # In a `listed` history, autoplay may already have taken the card that the player moved.
        with suppress(IllegalMoveError):
            if before.position.turn(steps[index]).after.key == after.key:
                found.add_win(before.key, (steps[index], *found.wins[after.key]))


def _review_move(entry: Entry, before: _Assessment, after: _Assessment) -> ReviewedMove:
    mark = _mark(entry.turn, before, after)
    better_move = None
    if before.win and mark in (Mark.SLOW, Mark.LOSING):
        better_move = suggest(before.position.turn(before.win[0]), before.win[1:])
    return ReviewedMove(entry.index, entry.turn, after.verdict, after.moves_left, mark, better_move)


def _review_automatic_move(index: int, move: Move, at: _Assessment) -> ReviewedMove:
    """List a sent move that autoplay had already made, so that every entry has its review."""
    turn = Turn(at.position, move, (), at.position)
    mark = None if at.win is None else Mark.GOOD
    return ReviewedMove(index, turn, at.verdict, at.moves_left, mark, None)


def _mark(turn: Turn, before: _Assessment, after: _Assessment) -> Mark | None:
    if before.win is None:
        return None
    if after.win is None:
        lost = after.verdict is Verdict.UNSOLVABLE and not after.winnable_later
        return Mark.LOSING if lost else None
    # Two searches often differ by a move, so a move that merely gets no closer is not slow.
    setback = len(after.win) - len(before.win)
    slow = setback > 0 or (setback == 0 and after.repeated)
    automatic = not before.win or turn.move in table_of(turn.before).autoplay()
    return Mark.SLOW if slow and not automatic else Mark.GOOD
