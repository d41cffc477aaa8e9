"""Effort ranks: how hard a stored line has been searched for a shorter one, as one integer.

A store keeps the highest rank that it has been offered for a position. A request is answered from
the store if the stored rank is at least the one that its own search would earn.

| Rank | The search was |
|---|---|
| 0 | `fast`, or ended by `should_stop` |
| 1 | `normal` and complete. Only earlier releases write this; it is read as 33 |
| 2 to 32 | `normal`, but reached its limit. Each doubling of the limit adds 1 |
| 33 | `normal` and complete |
| From 34 | `best`. The rank is 2 plus the limit in milliseconds |
| `PROVED` | A proof that the win is the shortest, or that there is none |

Earlier releases read 2 to 33 as `best` with a limit below 32 ms, and wrote those ranks for such
limits. Either way, the mix-up costs at most one more search or a slightly longer win.
"""

from typing import Final

from freecell.search.limits import Effort, Limit, Solution

FAST: Final = 0
PROVED: Final = 2**31 - 1
HIGHEST_UNPROVED: Final = PROVED - 1

_OLD_NORMAL: Final = 1
_LOWEST_LIMITED: Final = 2
_NORMAL: Final = 33
_POSITIONS_PER_MILLISECOND: Final = 1000  # A rough figure, used only to compare limits.


def is_enough(rank: int, effort: Effort, limit: Limit) -> bool:
    """Whether a line of this `rank` makes a search with `effort` and `limit` unnecessary."""
    return (_NORMAL if rank == _OLD_NORMAL else rank) >= _rank_at_limit(effort, limit)


def earned_by(solution: Solution, effort: Effort, limit: Limit) -> int:
    """The rank of a search that ran with `effort` and `limit`, and proved nothing."""
    if effort is Effort.NORMAL and solution.length is not None and not _used_up(solution, limit):
        return _NORMAL
    return _rank_at_limit(effort, limit)


def _rank_at_limit(effort: Effort, limit: Limit) -> int:
    """The rank of a search that uses all of `limit`."""
    if effort is Effort.FAST:
        return FAST
    milliseconds = _as_milliseconds(limit)
    if effort is Effort.NORMAL:
        return min(_LOWEST_LIMITED + milliseconds.bit_length(), _NORMAL - 1)
    return max(_LOWEST_LIMITED + milliseconds, _NORMAL + 1)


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
