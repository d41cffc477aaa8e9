"""One limit, shared by all the searches that a question needs."""

from collections.abc import Callable
from time import monotonic
from typing import Final, NamedTuple, Protocol, TypeAlias

from freecell.game.position import Position
from freecell.search.limits import Effort, Limit, Solution, Verdict
from freecell.search.solver import solve

ShouldStop: TypeAlias = Callable[[], bool] | None

_POLL_SECONDS: Final = 0.01


class Solver(Protocol):
    """The shape of `freecell.solver.solve`."""

    def __call__(
        self, position: Position, effort: Effort, limit: Limit, /, *, should_stop: ShouldStop
    ) -> Solution: ...


class Work(NamedTuple):
    """The searching that an answer took. It is `cached` if it took none."""

    positions: int
    seconds: float
    cached: bool


class Budget:
    """What is left of `limit`. Its clock starts with the first search."""

    def __init__(
        self, limit: Limit, should_stop: ShouldStop = None, solver: Solver = solve
    ) -> None:
        self.limit = limit
        self._should_stop = should_stop
        self._solver = solver
        self._positions = 0
        self._seconds = 0.0
        self._started: float | None = None
        self._next_poll = 0.0
        self.stopped = False  # Once `should_stop` has said so, it is not asked again.

    @property
    def work(self) -> Work:
        return Work(self._positions, self._seconds, cached=self._started is None)

    @property
    def spent(self) -> bool:
        return self.stopped or self.share() is None

    def share(self, parts: float = 1) -> Limit | None:
        """One of `parts` equal shares of what is left; None if nothing is."""
        seconds, positions = self.limit.seconds, self.limit.positions
        if seconds is not None:
            elapsed = 0 if self._started is None else monotonic() - self._started
            seconds = (seconds - elapsed) / parts
            if seconds <= 0:
                return None
        if positions is not None:
            if positions <= self._positions:
                return None
            positions = max(1, int((positions - self._positions) / parts))
        return Limit(seconds=seconds, positions=positions, memory_mb=self.limit.memory_mb)

    def search(self, position: Position, effort: Effort, share: Limit | None) -> Solution:
        """Search within `share` and the budget's own clock, and charge the budget for it."""
        if self._started is None:
            self._started = monotonic()
        # A run of searches that are each too short to poll must still be stoppable.
        if monotonic() >= self._next_poll:
            self._poll()
        if share is None or self.stopped:
            return Solution(position, Verdict.UNKNOWN)
        solution = self._solver(position, effort, share, should_stop=self._poll)
        self._positions += solution.positions
        self._seconds += solution.seconds
        return solution

    def _poll(self) -> bool:
        self._next_poll = monotonic() + _POLL_SECONDS
        if self._should_stop and not self.stopped:
            self.stopped = self._should_stop()
        return self.spent
