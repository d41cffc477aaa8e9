"""Runs Freecell Solver, the "peer" in these benchmarks, from Debian's freecell-solver-bin."""

from functools import cache
from statistics import median
from typing import Final, NamedTuple

from benchmarks.engine.clocks import run
from freecell import Position, Rules, Verdict, replay, write_board

FAST: Final = ("-l", "lg")
COMPLETE: Final = ("-to", "01ABCDE", "-sp", "r:tf")
# The fast presets skip some moves, so only the complete search after them can prove a loss.
FAST_THEN_COMPLETE: Final = (*FAST, "-ni", *COMPLETE)

_ONE_CARD_LEFT: Final = Position([["KS"], *[[]] * 7], [], (13, 13, 13, 12))


class Answer(NamedTuple):
    verdict: Verdict
    moves: str
    cpu: float  # CPU seconds, excluding the process's start-up.


def range_seconds(first: int, last: int) -> float:
    """The CPU seconds that the peer's range solver takes for deals `first` to `last`."""
    result = run(["freecell-solver-range-parallel-solve", first, last, last, *FAST])
    if f"Reached Board No. {last}" not in result.output:
        raise RuntimeError(f"The peer did not reach deal {last}: {result.output[-200:]}")
    return result.cpu


def solve(position: Position, search: tuple[str, ...], seconds: int = 60) -> Answer:
    verdict, moves, cpu = _solve(position, search, seconds)
    return Answer(verdict, moves, max(cpu - _start_up(search), 0))


def length_of_win(position: Position, answer: Answer) -> int | None:
    """Replay the peer's moves, which include every move home. None if they do not win."""
    manual = position.with_rules(position.rules.replace(autoplay="off"))
    won = replay(manual, answer.moves, "listed").position.won
    return len(answer.moves.split()) if won else None


def _solve(position: Position, search: tuple[str, ...], seconds: int) -> Answer:
    capped = ["sh", "-c", f'ulimit -t {seconds}; FREECELL_SOLVER_QUIET=1 exec "$@"', "sh"]
    flags = [*_rule_flags(position.rules), *search, "-sel", "-m", "-snx"]
    result = run([*capped, "fc-solve", *flags], write_board(position))
    if "This game is solveable" in result.output:
        moves = result.output.split("-=-\n")[1].split("This game")[0]
        return Answer(Verdict.SOLVABLE, moves, result.cpu)
    proved = "I could not solve this game" in result.output
    return Answer(Verdict.UNSOLVABLE if proved else Verdict.UNKNOWN, "", result.cpu)


def _rule_flags(rules: Rules) -> list[object]:
    return [
        *("--stacks-num", rules.columns, "--freecells-num", rules.cells),
        *("--sequences-are-built-by", "suit" if rules.builds_by_suit else "alternate_color"),
        *("--empty-stacks-filled-by", rules.empty_columns),
    ]


@cache
def _start_up(search: tuple[str, ...]) -> float:
    """Estimate the peer's start-up time by solving a position with one card left."""
    return median(_solve(_ONE_CARD_LEFT, search, 60).cpu for _ in range(15))
