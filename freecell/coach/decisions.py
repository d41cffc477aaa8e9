"""The coach's decisions about a known line. The kernel makes them, as it does for JavaScript."""

from typing import Final

from freecell.coach.goals import Goal, GoalKind
from freecell.game.cards import DECK
from freecell.game.moves import Line
from freecell.game.position import Position
from freecell.game.rules import Rules, numbered_options
from freecell.kernel import bridge, engine
from freecell.search.solver import confirm_win

_GOAL_KINDS: Final = tuple(GoalKind)


def find_goals(position: Position, line: Line, count: int) -> list[Goal | None]:
    """The goal of each of the first `count` moves. Every move of a win has one."""
    return [
        Goal(_GOAL_KINDS[goal[0]], DECK[goal[1]], goal[2]) if goal else None
        for goal in _advice(position, line).goals(count)
    ]


def rescue_length(
    position: Position, win: Line, count: int, max_count: int, *, count_harmless: bool
) -> int:
    """How many moves of `win` a rescue gives; see `Coach.rescue`."""
    most = len(win) + 1  # A larger number changes nothing, and might not fit the kernel's integers.
    return _advice(position, win).rescue_length(
        min(count, most), min(max_count, most), count_harmless
    )


def finishing_line(position: Position) -> Line:
    """The moves that send every card home, lowest first. Empty unless that is possible."""
    return bridge.read_line(_advice(position, ()).with_finish())


def split_supermoves(position: Position, line: Line) -> Line:
    """Replace each supermove with single-card moves that end in the same position.

    A supermove stays whole if that is impossible.
    """
    return bridge.read_line(_advice(position, line).in_single_cards())


def win_without_first_move(position: Position, win: Line, max_length: int) -> Line | None:
    """A win near `win` that starts with another move, if there is one."""
    steps = _advice(position, win).without_first_move(max_length)
    if steps is None:
        return None
    line = bridge.read_line(steps)
    confirm_win(position, line)
    return line


def autoplay_can_lose(rules: Rules) -> bool:
    """Whether the game's autoplay can turn a winnable position into a lost one."""
    return engine.autoplay_can_lose(numbered_options(rules))


def _advice(position: Position, line: Line) -> engine.Advice:
    rules = numbered_options(position.rules)
    return engine.Advice(rules, *bridge.write_layout(position), bridge.write_line(line))
