"""One limit, shared by all the searches that a question needs."""

from collections.abc import Callable
from time import monotonic
from typing import Final, NamedTuple, Protocol, TypeAlias

from freecell.game.position import Position
from freecell.search.limits import Effort, Limit, Solution, Verdict
from freecell.search.solver import solve

ShouldStop: TypeAlias = Callable[[], bool] | None
"""Polled during a search. True ends the search with what it has; an exception abandons it."""

_POLL_SECONDS: Final = 0.01


class Solver(Protocol):
    """The signature of `freecell.solve`."""

    def __call__(
        self, position: Position, effort: Effort, limit: Limit, /, *, should_stop: ShouldStop
    ) -> Solution: ...


class Work(NamedTuple):
    """How much searching an answer took. `cached` is true if it needed no search."""

    positions: int
    seconds: float
    cached: bool


class Budget:
    """Tracks how much of `limit` is left. The clock starts with the first search."""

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
        self.stopped = False  # Set once `should_stop` returns True; it is not called again.

    @property
    def work(self) -> Work:
        return Work(self._positions, self._seconds, cached=self._started is None)

    @property
    def spent(self) -> bool:
        return self.stopped or self.share() is None

    def share(self, fraction: float = 1) -> Limit | None:
        """A limit of `fraction` of what is left, or None if nothing is left."""
        seconds, positions = self.limit.seconds, self.limit.positions
        if seconds is not None:
            elapsed = 0 if self._started is None else monotonic() - self._started
            seconds = (seconds - elapsed) * fraction
            if seconds <= 0:
                return None
        if positions is not None:
            if positions <= self._positions:
                return None
            positions = max(1, int((positions - self._positions) * fraction))
        return Limit(seconds=seconds, positions=positions, memory_mb=self.limit.memory_mb)

    def search(self, position: Position, effort: Effort, share: Limit | None) -> Solution:
        """Search within `share`, and subtract the work from the budget.

        A share without `seconds` is still interrupted when the budget's time runs out.
        """
        if self._started is None:
            self._started = monotonic()
        # Poll here too: a search shorter than the polling interval may never call `should_stop`.
        if monotonic() >= self._next_poll:
            self._is_stopped()
        if share is None or self.stopped:
            return Solution(position, Verdict.UNKNOWN)
        # If the share has `seconds`, leave the deadline to the kernel. Interrupting it from here
        # would skip its brief clean-up of a last-moment win, which can be thousands of moves long.
        poll = self._is_stopped if share.seconds else lambda: self._is_stopped() or self.spent
        solution = self._solver(position, effort, share, should_stop=poll)
        self._positions += solution.positions
        self._seconds += solution.seconds
        return solution

    def _is_stopped(self) -> bool:
        self._next_poll = monotonic() + _POLL_SECONDS
        if self._should_stop and not self.stopped:
            self.stopped = self._should_stop()
        return self.stopped
