"""Finds a win for a position: the stored one if it is good enough, or else by a search."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

from freecell.coach.budget import Budget, Work
from freecell.coach.inspection import finishing_line
from freecell.coach.lines import LOST, LineStore, StoredLine
from freecell.coach.single_cards import spell_out
from freecell.coach.suggestions import Suggestion, suggest_all
from freecell.game.errors import FreeCellError
from freecell.game.moves import Line
from freecell.game.position import Position, Turn
from freecell.referee.bridge import wins
from freecell.search.limits import Effort, Limit, Solution, Verdict

_FAST: Final = 0
_NORMAL: Final = 1
_UTMOST: Final = 2**31 - 1  # No effort can better it: the win is the shortest, or there is none.
_POSITIONS_PER_MILLISECOND: Final = 1000  # Roughly; it only ranks one limit against another.

LONGEST_TRUSTED: Final = 300
"""Release 1.0 could store a wandering win of thousands of moves."""


@dataclass(frozen=True)
class Plan(Solution):
    """A `Solution` that came from a search or, if `cached`, from a stored line."""

    cached: bool = False
    _effort: int = field(default=_FAST, repr=False, compare=False)

    @property
    def work(self) -> Work:
        return Work(self.positions, self.seconds, self.cached)

    def moves(self, *, single_cards: bool = False) -> tuple[Suggestion, ...]:
        """The win with a reason for each move; `single_cards` spells supermoves out."""
        return suggest_all(spell_out(self.turns) if single_cards else self.turns)


class Planner:
    """Answers one question's searches from one budget, and keeps the store up to date."""

    def __init__(self, lines: LineStore, effort: Effort, budget: Budget) -> None:
        self.budget = budget
        self._lines = lines
        self._effort = effort

    def plan(self, position: Position, *, parts: float = 1, effort: Effort | None = None) -> Plan:
        """Plan from `position` with one of `parts` equal shares of the budget."""
        effort = effort or self._effort
        _, settled = position.autoplay()
        share = self.budget.share(parts)
        wanted = _rank(effort, share or self.budget.limit)
        known = self._look_up(position, settled)
        if known and known._effort >= wanted:
            return known

        solution = self.budget.search(settled, effort, share)
        if solution.verdict is Verdict.SOLVABLE:
            cut_short = self.budget.stopped or (
                effort is Effort.NORMAL and _ran_out(solution, share)
            )
            rank = _UTMOST if solution.shortest else _FAST if cut_short else wanted
            return self._keep(position, settled.key, solution.line, rank)
        if solution.verdict is Verdict.UNSOLVABLE:
            self._lines.offer(settled.key, StoredLine(LOST, _UTMOST))
        if known:
            return self._plan(position, Verdict.SOLVABLE, known.line, known._effort)
        return self._plan(position, solution.verdict)

    def recall(self, position: Position) -> Plan | None:
        """What `plan` would give, if that takes no search."""
        known = self._look_up(position, position.autoplay()[1])
        return known if known and known._effort >= _rank(self._effort, self.budget.limit) else None

    def pass_on(self, plan: Plan, turns: Sequence[Turn]) -> None:
        """Store the rest of `plan` wherever a player may stop along its first `turns`."""
        stored = StoredLine.of(plan.line, plan._effort)
        for played, turn in enumerate(turns, start=1):
            if not turn.after.won:
                self._lines.offer(turn.after.key, stored.after(played))

    def lead_into(self, turn: Turn, plan: Plan) -> None:
        """Store the win that is `turn` and then `plan`."""
        effort = min(plan._effort, _UTMOST - 1)  # Another first move may lead to a shorter one.
        self._lines.offer(turn.before.key, StoredLine.of((turn.step, *plan.line), effort))

    def _look_up(self, position: Position, settled: Position) -> Plan | None:
        if settled.won:
            return self._plan(position, Verdict.SOLVABLE, effort=_UTMOST)
        key = settled.key
        if settled.can_finish:
            return self._keep(position, key, finishing_line(settled), _UTMOST)
        stored = self._lines.get(key)
        return self._replay(position, key, stored) if stored else None

    def _keep(self, position: Position, key: str, line: Line, effort: int) -> Plan:
        """Answer with what the store keeps, so that racing searches agree."""
        offered = StoredLine.of(line, effort)
        kept = self._lines.offer(key, offered)
        if kept.moves != offered.moves:
            if kept.moves == LOST:  # The win in hand was replayed, so the store is damaged.
                self._lines.discard(key)
            elif earlier := self._replay(position, key, kept):
                return earlier
            kept = self._lines.offer(key, offered)
        return self._plan(position, Verdict.SOLVABLE, line, kept.effort)

    def _replay(self, position: Position, key: str, stored: StoredLine) -> Plan | None:
        if stored.moves == LOST:
            return self._plan(position, Verdict.UNSOLVABLE, effort=_UTMOST)
        with suppress(FreeCellError):
            line = stored.steps()
            if len(line) <= LONGEST_TRUSTED and wins(position, line):
                return self._plan(position, Verdict.SOLVABLE, line, stored.effort)
        self._lines.discard(key)
        return None

    def _plan(
        self, position: Position, verdict: Verdict, line: Line = (), effort: int = _FAST
    ) -> Plan:
        shortest = effort == _UTMOST and verdict is Verdict.SOLVABLE
        return Plan(position, verdict, line, *self.budget.work, effort, shortest=shortest)


def _rank(effort: Effort, limit: Limit) -> int:
    """`best` uses all that it is given, so with a larger limit it is a greater effort."""
    if effort is not Effort.BEST:
        return _FAST if effort is Effort.FAST else _NORMAL
    milliseconds = [_UTMOST - _NORMAL - 2.0]
    if limit.seconds is not None:
        milliseconds.append(limit.seconds * 1000)
    if limit.positions is not None:
        milliseconds.append(limit.positions / _POSITIONS_PER_MILLISECOND)
    return _NORMAL + 1 + int(min(milliseconds))


def _ran_out(solution: Solution, limit: Limit | None) -> bool:
    return (
        limit is None
        or (limit.seconds is not None and solution.seconds >= limit.seconds)
        or (limit.positions is not None and solution.positions >= limit.positions)
    )
