"""Rates how hard a position is, by the fewest cells with which a win is found."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Final

from freecell.coach.budget import Budget, ShouldStop, Work
from freecell.coach.scores import Measures, has_scale, score_of
from freecell.game.moves import Line
from freecell.game.options import Autoplay, Game, Runs
from freecell.game.position import Position
from freecell.game.rules import Rules
from freecell.search.limits import Effort, Limit, Solution, Verdict

_NO_CLOCK: Final = Limit(seconds=None)
VERDICT_POSITIONS: Final = 3_000_000
FEWER_CELLS_POSITIONS: Final = 1_000_000
"""Limits on one search, which nearly all searches stay far below. Changing them changes ratings."""

GRADED_BY_SCORE: Final = frozenset({Game.SEAHAVEN_TOWERS})
"""Games in which nearly every deal needs nearly every cell, so that cells cannot grade them."""


class Difficulty(StrEnum):
    """How many of the game's usual cells a win can do without: 3 or more, 2, 1 or none.

    In Seahaven Towers it is the quarter in which the score lies, wherever there is a score.
    """

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @classmethod
    def of(cls, cells_needed: int, game: Game) -> Difficulty:
        spare = game.usual_cells - cells_needed
        return (cls.EXPERT, cls.HARD, cls.MEDIUM, cls.EASY)[max(0, min(spare, 3))]

    def cells(self, rules: Rules) -> list[int]:
        """The values of `cells_needed` that can give this difficulty under `rules`."""
        return [
            cells
            for cells in range(rules.dealt_to_cells, rules.cells + 1)
            if _is_graded_by_score(rules) or Difficulty.of(cells, rules.game) is self
        ]


def _is_graded_by_score(rules: Rules) -> bool:
    return rules.game in GRADED_BY_SCORE and has_scale(rules)


@dataclass(frozen=True, slots=True)
class Rating:
    """How hard a position is. `verdict` and `length` are for the position's own rules.

    Without a win, `line` is empty and the numbers and `difficulty` are None. `score` is also
    None if the rules change the game's `columns`, `build`, `empty_columns` or `dealt_to_cells`.
    """

    verdict: Verdict
    length: int | None
    cells_needed: int | None
    difficulty: Difficulty | None
    work: Work
    score: int | None = None  # From 0 to 100: the share of this game's deals that are easier.
    line: Line = field(default=(), repr=False)  # The win that `length` counts.


def rate(position: Position, limit: Limit = _NO_CLOCK, *, should_stop: ShouldStop = None) -> Rating:
    """Rate `position` by taking cells away until no win is found.

    The searches are limited by positions and not by time, so a position always gets the same
    rating. If `limit` or `should_stop` ends the work early, the verdict is `unknown`.

    The search for the verdict gives up after 3 million positions, unless `limit` has `seconds`
    and no `positions`. Then it may use all of that time.
    """
    return rate_within(position, Budget(limit, should_stop))


def rate_within(position: Position, budget: Budget, *, retry_undecided: bool = True) -> Rating:
    """Like `rate`, within a budget that other searches may share.

    Without `retry_undecided`, the verdict never gets more than its 3 million positions.
    """
    solution, measures = measure(position, budget, retry_undecided=retry_undecided)
    if measures is None:
        verdict = Verdict.UNKNOWN if solution.verdict is Verdict.SOLVABLE else solution.verdict
        return Rating(verdict, None, None, None, budget.work)
    rules, needed = position.rules, measures.cells_needed
    difficulty, score = Difficulty.of(needed, rules.game), score_of(rules, measures)
    if score is not None and _is_graded_by_score(rules):
        difficulty = list(Difficulty)[min(score // 25, 3)]
    line = solution.line
    return Rating(solution.verdict, len(line), needed, difficulty, budget.work, score, line)


def measure(
    position: Position, budget: Budget, *, retry_undecided: bool = True
) -> tuple[Solution, Measures | None]:
    """Solve `position` under its own rules, and take the measures that a rating is made from.

    The measures are None without a win, or if the budget ran out.
    """
    _, position = position.autoplay()
    rules = position.rules
    # The order of the columns affects a search, so sort them to keep it out of the rating.
    held = sorted(filter(None, position.cells))
    position = Position(sorted(position.columns), held, position.foundations, rules)

    own = _search(position, Effort.NORMAL, VERDICT_POSITIONS, budget)
    hit_cap = own.verdict is Verdict.UNKNOWN and own.positions >= VERDICT_POSITIONS
    only_timed = budget.limit.seconds is not None and budget.limit.positions is None
    if retry_undecided and hit_cap and only_timed:
        # Drop the cap only now. The cap affects which win the kernel finds, and a position that
        # can be won within it must get the same rating with or without a time limit.
        own = _search(position, Effort.NORMAL, None, budget)
    if own.verdict is not Verdict.SOLVABLE:
        return own, None
    needed = rules.cells
    while needed > max(len(held), rules.dealt_to_cells) and wins_with(
        position, needed - 1, FEWER_CELLS_POSITIONS, budget
    ):
        needed -= 1
    usual = _under_usual_rules(own, needed, budget)
    return own, None if budget.spent else Measures(needed, len(usual.line), usual.positions)


def _under_usual_rules(own: Solution, cells_needed: int, budget: Budget) -> Solution:
    """Solve the position again under the game's usual rules, so that lengths are comparable."""
    rules = own.position.rules
    usual = rules.replace(
        cells=max(rules.game.usual_cells, cells_needed),
        autoplay=Autoplay.SAFE,
        runs=Runs.UNLIMITED if rules.runs is Runs.UNLIMITED else Runs.STANDARD,
        autoplay_at_start=True,
    )
    if usual == rules:
        return own
    _, position = own.position.with_rules(usual).autoplay()
    position = Position(sorted(position.columns), position.cells, position.foundations, usual)
    found = _search(position, Effort.NORMAL, VERDICT_POSITIONS, budget)
    return found if found.verdict is Verdict.SOLVABLE else own


def wins_with(position: Position, cells: int, positions: int, budget: Budget) -> bool:
    """Whether a search of at most `positions` finds a win with only `cells` free cells."""
    rules = position.rules
    # A win with `safe` autoplay is also a win with any more cautious policy, so those rate alike.
    bolder = rules.autoplay in (Autoplay.SAFE_OR_TWO_AHEAD, Autoplay.ALL)
    fewer = rules.replace(cells=cells, autoplay=rules.autoplay if bolder else Autoplay.SAFE)
    solution = _search(position.with_rules(fewer), Effort.FAST, positions, budget)
    return solution.verdict is Verdict.SOLVABLE


def _search(position: Position, effort: Effort, cap: int | None, budget: Budget) -> Solution:
    """Search at most `cap` positions. The budget still interrupts the search when time is up.

    The kernel is not told the time limit: it would plan by it, and results would then vary.
    """
    share = budget.share()
    if share:
        positions = min(filter(None, (cap, share.positions)), default=None)
        share = replace(share, seconds=None, positions=positions)
    return budget.search(position, effort, share)
