"""Finds a win for a position: the stored one if it is good enough, or else by a search."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

from freecell.coach.budget import Budget, Work
from freecell.coach.inspection import finishing_line
from freecell.coach.lines import LineStore, MemoryLines, StoredLine
from freecell.coach.single_cards import spell_out
from freecell.coach.suggestions import Suggestion, suggest_all
from freecell.game.errors import FreeCellError
from freecell.game.moves import Line
from freecell.game.position import Position, Turn
from freecell.search.limits import Effort, Limit, Solution, Verdict

_FAST: Final = 0
_NORMAL: Final = 1
_UTMOST: Final = 2**31 - 1
_POSITIONS_PER_MILLISECOND: Final = 1000  # Roughly; it only ranks one limit against another.

_REPLAYED: Final = MemoryLines(capacity=4096)
"""Wins that this process has played through. A replay is most of the cost of a stored hint."""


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
            return self._keep(position, settled.key, solution.line, _FAST if cut_short else wanted)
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
                key, rest = turn.after.key, stored.after(played)
                _REPLAYED.offer(key, rest)
                self._lines.offer(key, rest)

    def lead_into(self, turn: Turn, plan: Plan) -> None:
        """Store the win that is `turn` and then `plan`."""
        self._lines.offer(turn.before.key, StoredLine.of((turn.step, *plan.line), plan._effort))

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
            if earlier := self._replay(position, key, kept):
                return earlier
            kept = self._lines.offer(key, offered)
        return self._plan(position, Verdict.SOLVABLE, line, kept.effort)

    def _replay(self, position: Position, key: str, stored: StoredLine) -> Plan | None:
        with suppress(FreeCellError):
            line, replayed = stored.steps(), _REPLAYED.get(key)
            if (replayed and replayed.moves == stored.moves) or position.follow(line).won:
                _REPLAYED.offer(key, stored)
                return self._plan(position, Verdict.SOLVABLE, line, stored.effort)
        self._lines.discard(key)
        return None

    def _plan(
        self, position: Position, verdict: Verdict, line: Line = (), effort: int = _FAST
    ) -> Plan:
        return Plan(position, verdict, line, *self.budget.work, effort)


def _rank(effort: Effort, limit: Limit) -> int:
    """`best` uses all that it is given, so with a larger limit it is a greater effort."""
    if effort is not Effort.BEST:
        return _FAST if effort is Effort.FAST else _NORMAL
    milliseconds = [_UTMOST - _NORMAL - 1.0]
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
