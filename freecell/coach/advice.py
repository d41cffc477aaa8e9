"""Hints and rescues: the next moves of a win or, in a lost game, how many moves to take back.

A hint gives one move. A *rescue* gives several, usually as a reward for watching an ad.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Final, NamedTuple, TypeAlias

from freecell.coach.budget import Work
from freecell.coach.decisions import rescue_length
from freecell.coach.planner import Plan, Planner
from freecell.coach.suggestions import Suggestion, suggest_all, summarize
from freecell.coach.turning_point import (
    last_winnable_in_history,
    last_winnable_in_undo_stack,
    positions_before_moves,
)
from freecell.game.history import History
from freecell.game.position import Position
from freecell.search.limits import Trapped, Verdict
from freecell.words.language import say

RESCUE_MOVES: Final = 5

UndoStack: TypeAlias = Sequence[Position]
"""The positions that a game's Undo button leads to, oldest first."""


class Past(NamedTuple):
    """How a game reached its position: by its `history`, or else through `earlier` positions."""

    history: Callable[[], History]  # Replaying takes time, so this is called only if it is needed.
    earlier: UndoStack
    previous: Position | None  # The position before the player's last move.

    @classmethod
    def of(cls, history: History, earlier: UndoStack = ()) -> "Past":
        played = [entry.turn.before for entry in history.entries[-1:]]
        return cls(lambda: history, earlier, next(reversed(earlier or played), None))


@dataclass(frozen=True, slots=True)
class Comeback:
    """The first moves of a win, as `Undo.rescue` gives them. Later hints continue that win."""

    moves: tuple[Suggestion, ...]
    moves_left: int
    position_after: Position

    def summary(self, lang: str = "en") -> str | None:
        """One sentence on what the moves achieve together."""
        return _summary(self.moves, lang)


@dataclass(frozen=True, slots=True)
class Undo:
    """Take back `count` moves to reach `position`, then play `better_move`.

    With `earlier` positions in place of a history, `count` is a number of those. If `proved`,
    taking back fewer cannot win. Otherwise the budget ran out before a later position was decided.
    """

    count: int
    proved: bool
    position: Position
    better_move: Suggestion | None  # None if autoplay alone wins from there.
    moves_left: int
    rescue: Comeback | None = None  # Only in a rescue.


@dataclass(frozen=True, slots=True)
class Hint:
    """The next move of a win. `moves_left` counts the moves after it, and is None without a win."""

    verdict: Verdict
    move: Suggestion | None
    moves_left: int | None
    position_after: Position
    undo: Undo | None
    work: Work
    trapped: Trapped | None = None

    @property
    def reverses_last_move(self) -> bool:
        """Whether the move returns to the position before the player's last move."""
        return bool(self.move and self.move.reverses_last_move)


@dataclass(frozen=True, slots=True)
class Rescue:
    """The next moves of a win. `moves_left` counts those after them, and is None without a win."""

    verdict: Verdict
    moves: tuple[Suggestion, ...]
    moves_left: int | None
    position_after: Position
    undo: Undo | None
    work: Work
    trapped: Trapped | None = None

    @property
    def reverses_last_move(self) -> bool:
        """Whether the first move returns to the position before the player's last move."""
        return bool(self.moves and self.moves[0].reverses_last_move)

    @property
    def available(self) -> bool:
        """Whether a win was found that takes more than sending the cards home in order."""
        return bool(self.moves)

    def summary(self, lang: str = "en") -> str | None:
        """One sentence on what the moves achieve together."""
        return _summary(self.moves, lang)


class RescueSize(NamedTuple):
    """How many moves a rescue gives; see `Coach.rescue`."""

    min_count: int
    max_count: int
    count_harmless: bool

    def moves_of(self, win: Plan) -> int:
        counts = self.min_count, self.max_count
        return rescue_length(win.position, win.line, *counts, count_harmless=self.count_harmless)


def hint(plan: Plan, past: Past, planner: Planner) -> Hint:
    """The first move of `plan`, or an `Undo` if the position is lost."""
    first = _first_moves(plan, past.previous, planner)
    undo = _find_undo(past, planner) if plan.verdict is Verdict.UNSOLVABLE else None
    moves_left = None if plan.length is None else first.moves_left
    move, work = first.moves[0] if first.moves else None, planner.budget.work
    return Hint(plan.verdict, move, moves_left, first.position_after, undo, work, plan.trapped)


def rescue(plan: Plan, past: Past, planner: Planner, size: RescueSize) -> Rescue:
    """The first moves of `plan`, or an `Undo` if the position is lost."""
    _, settled = plan.position.autoplay()
    ahead = Comeback((), len(plan.line), settled)
    if not settled.can_finish:
        ahead = _first_moves(plan, past.previous, planner, size)
    undo = _find_undo(past, planner, size) if plan.verdict is Verdict.UNSOLVABLE else None
    moves_left = None if plan.length is None else ahead.moves_left
    after, work = ahead.position_after, planner.budget.work
    return Rescue(plan.verdict, ahead.moves, moves_left, after, undo, work, plan.trapped)


def _first_moves(
    plan: Plan, previous: Position | None, planner: Planner, size: RescueSize | None = None
) -> Comeback:
    """Explain a rescue's moves, or without `size` one move. Store the rest for the next hints."""
    if not plan.line:
        return Comeback((), 0, plan.position.autoplay()[1])
    turns = plan.position.turns(plan.line)
    first = next(turns)
    reverses = previous is not None and first.after.key == previous.autoplay()[1].key
    if reverses and (other := planner.without_return(plan, first.after)):
        return _first_moves(other, None, planner, size)

    shown = [first, *islice(turns, size.moves_of(plan) - 1 if size else 0)]
    planner.store_continuations(plan, shown)
    rest = plan.line[len(shown) :]
    move, *later = suggest_all(shown, rest)
    return Comeback(
        (move._replace(reverses_last_move=reverses), *later), len(rest), shown[-1].after
    )


def _find_undo(past: Past, planner: Planner, size: RescueSize | None = None) -> Undo | None:
    """Find the last position with a win, if there is one, and the moves to play from there."""
    if positions := past.earlier:
        point = last_winnable_in_undo_stack(positions, planner)
        counts = list(range(len(positions), 0, -1))
    else:
        history = past.history()
        positions = positions_before_moves(history)
        point = last_winnable_in_history(positions, planner)
        counts = [history.sent - entry.index for entry in history.entries]
    if point.win is None:
        return None
    index, plan = point.last_winnable, planner.plan(point.win.position)
    if plan.verdict is not Verdict.SOLVABLE:  # The line was evicted, and the budget is spent.
        plan = point.win
    ahead = _first_moves(plan, positions[index - 1] if index else None, planner, size)
    return Undo(
        count=counts[index],
        proved=point.lost.issuperset(range(index + 1, len(counts))),
        position=plan.position,
        better_move=ahead.moves[0] if ahead.moves else None,
        moves_left=ahead.moves_left + len(ahead.moves[1:]),
        rescue=ahead if size else None,
    )


def _summary(moves: tuple[Suggestion, ...], lang: str) -> str | None:
    message = summarize(moves)
    return say(message, lang) if message else None
