"""Thoroughness: how hard a stored line has been searched for a shorter one, as one integer.

A store keeps the highest value that it has been offered for a position. A request is answered from
the store if the stored value is at least the one that its own search would earn.

| Value | The search was |
|---|---|
| 0 | `fast`, or ended by `should_stop` |
| 2 to 32 | `normal`, but reached its limit. Each doubling of the limit adds 1 |
| 33 | `normal` and complete |
| From 34 | `best`. The value is 2 plus the limit in milliseconds |
| `PROVED` | A proof that the win is the shortest, or that there is none |
"""

from typing import Final

from freecell.search.limits import Effort, Limit, Solution

FAST: Final = 0
NORMAL: Final = 33
PROVED: Final = 2**31 - 1
HIGHEST_UNPROVED: Final = PROVED - 1

_LOWEST_LIMITED: Final = 2
_POSITIONS_PER_MILLISECOND: Final = 1000  # A rough figure, used only to compare limits.


def is_enough(thoroughness: int, effort: Effort, limit: Limit) -> bool:
    """Whether a line of this `thoroughness` saves a search with `effort` and `limit`."""
    return thoroughness >= _at_limit(effort, limit)


def earned_by(solution: Solution, effort: Effort, limit: Limit) -> int:
    """The thoroughness of a search that ran with `effort` and `limit`, and proved nothing."""
    if effort is Effort.NORMAL and solution.length is not None and not _used_up(solution, limit):
        return NORMAL
    return _at_limit(effort, limit)


def _at_limit(effort: Effort, limit: Limit) -> int:
    """The thoroughness of a search that uses all of `limit`."""
    if effort is Effort.FAST:
        return FAST
    milliseconds = _as_milliseconds(limit)
    if effort is Effort.NORMAL:
        return min(_LOWEST_LIMITED + milliseconds.bit_length(), NORMAL - 1)
    return max(_LOWEST_LIMITED + milliseconds, NORMAL + 1)


def _as_milliseconds(limit: Limit) -> int:
    bounds: list[float] = [HIGHEST_UNPROVED - _LOWEST_LIMITED]
    if limit.seconds is not None:
        bounds.append(limit.seconds * 1000)
    if limit.positions is not None:
        bounds.append(limit.positions // _POSITIONS_PER_MILLISECOND)
    return int(min(bounds))


def _used_up(solution: Solution, limit: Limit) -> bool:
    return (limit.seconds is not None and solution.seconds >= limit.seconds) or (
        limit.positions is not None and solution.positions >= limit.positions
    )
