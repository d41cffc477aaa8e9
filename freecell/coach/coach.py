"""`Coach`: the library's entry point for hints, rescues, analysis and reviews."""

from freecell.coach.advice import (
    RESCUE_MOVES,
    Hint,
    Past,
    Rescue,
    RescueSize,
    UndoStack,
    hint,
    rescue,
)
from freecell.coach.analysis import Analysis, analyze
from freecell.coach.budget import Budget, ShouldStop, Solver
from freecell.coach.lines import LineStore, MemoryLines
from freecell.coach.planner import Plan, Planner
from freecell.coach.review import Review, review
from freecell.game.history import History
from freecell.game.position import Position
from freecell.search.limits import Effort, Limit
from freecell.search.solver import DEFAULT_LIMIT, solve


class Coach:
    """Answers questions about positions, and remembers its wins so that its hints always win.

    Each method takes a `Position`, or the `History` that led to it. All the searches of one call
    share its `limit`, and end early once `should_stop` returns True. A coach is thread-safe.
    """

    def __init__(self, lines: LineStore | None = None, *, _solver: Solver = solve) -> None:
        self._lines = MemoryLines() if lines is None else lines
        self._solver = _solver

    def solve(
        self,
        game: Position | History,
        effort: Effort | str = Effort.NORMAL,
        limit: Limit = DEFAULT_LIMIT,
        *,
        should_stop: ShouldStop = None,
    ) -> Plan:
        """A whole win. A stored win is returned if it was found with at least this much effort."""
        return self._planner(effort, limit, should_stop).plan(_history(game).position)

    def hint(
        self,
        game: Position | History,
        effort: Effort | str = Effort.NORMAL,
        limit: Limit = DEFAULT_LIMIT,
        *,
        earlier: UndoStack = (),
        should_stop: ShouldStop = None,
    ) -> Hint:
        """The next move of a win; for a lost game with a history, how many moves to take back.

        In place of a history, `earlier` may give the positions before `game`, oldest first.
        """
        past, planner = _past(game, earlier), self._planner(effort, limit, should_stop)
        return hint(planner.plan(_history(game).position), past, planner)

    def rescue(  # noqa: PLR0913
        self,
        game: Position | History,
        effort: Effort | str = Effort.NORMAL,
        limit: Limit = DEFAULT_LIMIT,
        *,
        count: int = RESCUE_MOVES,
        max_count: int | None = None,
        count_harmless: bool = True,
        earlier: UndoStack = (),
        should_stop: ShouldStop = None,
    ) -> Rescue:
        """The next `count` moves of a win, or none if every card can already go home in order.

        With `max_count` it goes on until it has made a gain and left a free cell or an empty
        column, if that takes no more than `max_count` moves.

        Without `count_harmless`, a move that sends home a card which no other card could still
        need is listed but not counted. `earlier` is as in `hint`.
        """
        if count < 1:
            raise ValueError(f"count must be at least 1, not {count!r}")
        if max_count is not None and max_count < count:
            raise ValueError(f"max_count must be at least count, not {max_count!r}")
        past, planner = _past(game, earlier), self._planner(effort, limit, should_stop)
        plan = planner.plan(_history(game).position)
        return rescue(plan, past, planner, RescueSize(count, max_count or count, count_harmless))

    def analyze(
        self,
        game: Position | History,
        effort: Effort | str = Effort.NORMAL,
        limit: Limit = DEFAULT_LIMIT,
        *,
        should_stop: ShouldStop = None,
    ) -> Analysis:
        """Every legal move with its verdict and the shortest win found after it, best first."""
        return analyze(_history(game).position, self._planner(effort, limit, should_stop))

    def review(
        self,
        game: Position | History,
        effort: Effort | str = Effort.NORMAL,
        limit: Limit = DEFAULT_LIMIT,
        *,
        should_stop: ShouldStop = None,
    ) -> Review:
        """Mark each move of a game, and suggest a better one for each slow or losing move."""
        return review(_history(game), self._planner(effort, limit, should_stop))

    def _planner(self, effort: Effort | str, limit: Limit, should_stop: ShouldStop) -> Planner:
        return Planner(self._lines, Effort(effort), Budget(limit, should_stop, self._solver))


def _history(game: Position | History) -> History:
    return game if isinstance(game, History) else History(game, (), game, 0)


def _past(game: Position | History, earlier: UndoStack) -> Past:
    if earlier and isinstance(game, History):
        raise ValueError("Give either a History or earlier, not both")
    history = _history(game)
    if any(position.rules != history.position.rules for position in earlier):
        raise ValueError("Every position in earlier must have the game's rules")
    return Past.of(history, earlier)
