"""Finds a win for a position: the stored one if it is good enough, or else by a search."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from freecell.coach.budget import Budget, Work
from freecell.coach.decisions import finishing_line, split_supermoves, win_without_first_move
from freecell.coach.lines import LineStore, StoredLine
from freecell.coach.suggestions import Suggestion, suggest_all
from freecell.coach.thoroughness import FAST, HIGHEST_UNPROVED, NORMAL, PROVED, earned_by, is_enough
from freecell.game.moves import Line
from freecell.game.position import Position, Turn, autoplay_is_waiting
from freecell.search.limits import Effort, Solution, Trapped, Verdict


@dataclass(frozen=True)
class Plan(Solution):
    """A `Solution` that came from a search or, if `cached`, from a stored line."""

    cached: bool = False
    _thoroughness: int = field(default=FAST, repr=False, compare=False)

    @property
    def work(self) -> Work:
        return Work(self.positions, self.seconds, self.cached)

    def moves(self, *, single_cards: bool = False) -> tuple[Suggestion, ...]:
        """The winning moves with their reasons. `single_cards` splits up each supermove."""
        line = split_supermoves(self.position, self.line) if single_cards else self.line
        return suggest_all(tuple(self.position.turns(line)))


class Planner:
    """Runs all of one question's searches within one budget, and stores what they find.

    Lines are stored under the key of the *settled* position: the one after the autoplay that comes
    before the player's next move.
    """

    def __init__(self, lines: LineStore, effort: Effort, budget: Budget) -> None:
        self.budget = budget
        self._lines = lines
        self._effort = effort

    def plan(
        self, position: Position, *, fraction: float = 1, effort: Effort | None = None
    ) -> Plan:
        """Find a win or a loss for `position`, using at most `fraction` of the remaining budget."""
        effort = effort or self._effort
        _, settled = position.autoplay()
        share = self.budget.share(fraction)
        known = self._look_up(position, settled)
        if known and is_enough(known._thoroughness, effort, share or self.budget.limit):
            return known

        solution = self.budget.search(settled, effort, share)
        thoroughness = FAST
        if solution.shortest:
            thoroughness = PROVED
        elif share and not self.budget.stopped:
            thoroughness = earned_by(solution, effort, share)
        if solution.verdict is Verdict.SOLVABLE:
            return self._store_win(position, settled.key, solution.line, thoroughness)
        if known:
            # Record the fruitless search too, or every following hint would repeat it.
            return self._store_win(
                position, settled.key, known.line, max(known._thoroughness, thoroughness)
            )
        if solution.verdict is Verdict.UNSOLVABLE:
            self._lines.offer(settled.key, StoredLine.of_loss(solution.trapped))
        return self._make_plan(position, solution.verdict, trapped=solution.trapped)

    def without_return(self, plan: Plan, previous: Position) -> Plan | None:
        """A win at most one move longer than `plan`, whose first move would return to `previous`.

        It suits only a player who came from there, so it is not stored under the plan's position.
        """
        length = len(plan.line)
        # If the line from `previous` is this long, the player may have come here by its hint. The
        # number of moves left must then go on falling.
        before = self._lines.get(previous.key)
        may_be_longer = before is None or before.length < length
        line = win_without_first_move(plan.position, plan.line, length + may_be_longer)
        if line is None:
            return None
        thoroughness = min(plan._thoroughness, NORMAL)
        return replace(plan, line=line, _thoroughness=thoroughness, shortest=False)

    def store_continuations(self, plan: Plan, turns: Sequence[Turn]) -> None:
        """Store the rest of `plan` under the position after each of `turns`, its first moves."""
        stored = StoredLine.of(plan.line, plan._thoroughness)
        for played, turn in enumerate(turns, start=1):
            if not turn.after.won:
                self._lines.offer(turn.after.key, stored.after(played))

    def store_with_first_move(self, turn: Turn, plan: Plan) -> None:
        """Store the win that consists of `turn` followed by `plan`."""
        # Another first move may give a shorter win.
        thoroughness = min(plan._thoroughness, HIGHEST_UNPROVED)
        self._lines.offer(turn.before.key, StoredLine.of((turn.step, *plan.line), thoroughness))

    def _look_up(self, position: Position, settled: Position) -> Plan | None:
        """The best plan that is available without a search, whatever its thoroughness."""
        if settled.won:
            return self._make_plan(position, Verdict.SOLVABLE, thoroughness=PROVED)
        key = settled.key
        if settled.can_finish and not autoplay_is_waiting(settled):
            return self._store_win(position, key, finishing_line(settled), PROVED)
        stored = self._lines.get(key)
        return self._read(position, key, stored) if stored else None

    def _store_win(self, position: Position, key: str, line: Line, thoroughness: int) -> Plan:
        """Offer `line` to the store, and return the line that the store keeps.

        Concurrent searches for one position thus all answer with the same line.
        """
        offered = StoredLine.of(line, thoroughness)
        kept = self._lines.offer(key, offered)
        if kept.moves != offered.moves:
            if kept.is_loss:  # The referee accepted `line`, so the stored loss is wrong.
                self._lines.discard(key)
            elif earlier := self._read(position, key, kept):
                return earlier
            kept = self._lines.offer(key, offered)
        return self._make_plan(position, Verdict.SOLVABLE, line, kept.thoroughness)

    def _read(self, position: Position, key: str, stored: StoredLine) -> Plan | None:
        """Turn a stored entry into a plan. A line that does not win is deleted instead."""
        if stored.is_loss:
            return self._make_plan(position, Verdict.UNSOLVABLE, (), PROVED, stored.trapped)
        line = stored.checked_steps(position)
        if line is None:
            self._lines.discard(key)
            return None
        return self._make_plan(position, Verdict.SOLVABLE, line, stored.thoroughness)

    def _make_plan(
        self,
        position: Position,
        verdict: Verdict,
        line: Line = (),
        thoroughness: int = FAST,
        trapped: Trapped | None = None,
    ) -> Plan:
        shortest = thoroughness == PROVED and verdict is Verdict.SOLVABLE
        return Plan(
            position,
            verdict,
            line,
            *self.budget.work,
            thoroughness,
            shortest=shortest,
            trapped=trapped,
        )
