"""How hard a position is: the fewest cells with which a win is found."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Final

from freecell.coach.budget import Budget, ShouldStop, Work
from freecell.coach.scores import Measures, score_of
from freecell.game.position import Position
from freecell.game.rules import Autoplay, Game, Rules, Runs
from freecell.search.limits import Effort, Limit, Solution, Verdict

_NO_CLOCK: Final = Limit(seconds=None)
_VERDICT_POSITIONS: Final = 3_000_000
_FEWER_CELLS_POSITIONS: Final = 1_000_000  # Nearly all searches end far below this.


class Difficulty(StrEnum):
    """By the cells that a win can spare of the game's usual number: 3 or more, 2, 1 or none."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @classmethod
    def of(cls, cells_needed: int, game: Game) -> Difficulty:
        spare = game.usual_cells - cells_needed
        return (cls.EXPERT, cls.HARD, cls.MEDIUM, cls.EASY)[max(0, min(spare, 3))]

    def cells(self, rules: Rules) -> list[int]:
        """The values of `cells_needed` that have this difficulty and fit within `rules`."""
        return [
            cells
            for cells in range(rules.game.fewest_cells, rules.cells + 1)
            if Difficulty.of(cells, rules.game) is self
        ]


@dataclass(frozen=True, slots=True)
class Rating:
    """`verdict` and `length` are under the position's own rules. The rest needs a win."""

    verdict: Verdict
    length: int | None
    cells_needed: int | None
    difficulty: Difficulty | None
    work: Work
    score: int | None = None  # From 0 to 100: the share of this game's deals that are easier.


def rate(position: Position, limit: Limit = _NO_CLOCK, *, should_stop: ShouldStop = None) -> Rating:
    """Take cells away until no win is found.

    Each search has a fixed budget of positions, so a position always gets the same rating.
    If `limit` or `should_stop` ends the work early, the verdict is `unknown`, not a guess.
    """
    return rate_within(position, Budget(limit, should_stop))


def rate_within(position: Position, budget: Budget) -> Rating:
    solution, measures = measure(position, budget)
    if measures is None:
        verdict = Verdict.UNKNOWN if solution.verdict is Verdict.SOLVABLE else solution.verdict
        return Rating(verdict, None, None, None, budget.work)
    game, needed = position.rules.game, measures.cells_needed
    difficulty, score = Difficulty.of(needed, game), score_of(game, measures)
    return Rating(solution.verdict, solution.length, needed, difficulty, budget.work, score)


def measure(position: Position, budget: Budget) -> tuple[Solution, Measures | None]:
    """The search under the position's own rules; with a win and time enough, the measures too."""
    _, position = position.autoplay()
    rules = position.rules
    # The order of the columns steers a search, and must not steer the rating.
    held = sorted(filter(None, position.cells))
    position = Position(sorted(position.columns), held, position.foundations, rules)

    own = _search(position, Effort.NORMAL, _VERDICT_POSITIONS, budget)
    if own.verdict is not Verdict.SOLVABLE:
        return own, None
    needed = rules.cells
    while needed > max(len(held), rules.game.fewest_cells) and wins_with(
        position, needed - 1, _FEWER_CELLS_POSITIONS, budget
    ):
        needed -= 1
    usual = _under_usual_rules(own, needed, budget)
    return own, None if budget.spent else Measures(needed, len(usual.line), usual.positions)


def _under_usual_rules(own: Solution, cells_needed: int, budget: Budget) -> Solution:
    """Lengths compare only if they count the same moves."""
    rules = own.position.rules
    usual = rules.replace(
        cells=max(rules.game.usual_cells, cells_needed),
        autoplay=Autoplay.SAFE,
        runs=Runs.UNLIMITED if rules.runs is Runs.UNLIMITED else Runs.STANDARD,
    )
    if usual == rules:
        return own
    _, position = own.position.with_rules(usual).autoplay()
    position = Position(sorted(position.columns), position.cells, position.foundations, usual)
    found = _search(position, Effort.NORMAL, _VERDICT_POSITIONS, budget)
    return found if found.verdict is Verdict.SOLVABLE else own


def wins_with(position: Position, cells: int, positions: int, budget: Budget) -> bool:
    """Whether a search of that many `positions` finds a win that uses only so many `cells`."""
    rules = position.rules
    # A win with `safe` is a win with any policy that is no bolder, and those should rate alike.
    bolder = rules.autoplay in (Autoplay.SAFE_OR_TWO_AHEAD, Autoplay.ALL)
    fewer = rules.replace(cells=cells, autoplay=rules.autoplay if bolder else Autoplay.SAFE)
    solution = _search(position.with_rules(fewer), Effort.FAST, positions, budget)
    return solution.verdict is Verdict.SOLVABLE


def _search(position: Position, effort: Effort, positions: int, budget: Budget) -> Solution:
    """The search gets no `seconds`, as it would plan by them and so not be repeatable."""
    share = budget.share()
    if share:
        share = replace(share, seconds=None, positions=min(positions, share.positions or positions))
    return budget.search(position, effort, share)
