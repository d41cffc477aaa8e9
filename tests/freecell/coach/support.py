"""Positions, games and a recording solver that the coach's tests share."""

import random

from freecell import Limit, Position, Rules, Solution, Verdict, deal, replay
from freecell.search.solver import solve
from freecell.wire.games import read_game
from tests.support.positions import EVERY_RULES, mid_game_rows, random_endgame, random_mid_game

NO_CLOCK = Limit(seconds=None)
AUTOPLAY_OFF = Rules(autoplay="off")
RULES_WITH_4_CELLS_OR_MORE = [rules for rules in EVERY_RULES if rules.cells >= 4]


def rows(kind, count):
    """The first `count` recorded mid-game positions of one kind."""
    return [row for row in mid_game_rows() if row["kind"] == kind][:count]


def history_of(row, **fields):
    return read_game({"deal": row["deal"], "history": row["history"], **fields}).past.history()


def lost_after_skipping_autoplay():
    """A `listed` history of 9 moves. Only the position after the seventh has a win."""
    start = deal(208, Rules(cells=2, autoplay="all"))
    return replay(start, "4h 4h 35 56 5a 5b a5 1a 61", "listed")


def board(*columns, cells="", rules=AUTOPLAY_OFF):
    """Build a position from only the cards that matter.

    Cards below a suit's lowest named card are home. Other unnamed cards are in the last column.
    """
    piles = [column.split() for column in columns]
    held = cells.split()
    placed = {card for pile in piles for card in pile} | set(held)
    ranks = "A23456789TJQK"
    home = [min((ranks.index(r) for r, s in placed if s == suit), default=13) for suit in "CDHS"]
    rest = [
        rank + suit
        for rank in reversed(ranks)
        for suit, top in zip("CDHS", home, strict=True)
        if ranks.index(rank) >= top and rank + suit not in placed
    ]
    return Position([*piles, *[[]] * (7 - len(piles)), rest], held, home, rules)


def shuffled(position, rng):
    columns, cells = list(position.columns), list(position.cells)
    rng.shuffle(columns)
    rng.shuffle(cells)
    return Position(columns, cells, position.foundations, position.rules)


def winnable_positions(seed, rules, count):
    """Openings, middle games and endgames, each with a win."""
    rng = random.Random(seed)
    found = []
    while len(found) < count:
        position = (
            random_mid_game(rng, rules)
            if rng.random() < 0.5
            else random_endgame(rng, rules, rng.randint(10, 40), rng.randint(4, 8))
        )
        if solve(position, "fast", Limit(seconds=None, positions=20_000)).length:
            found.append(position)
    return found


class Spy:
    """Wraps the real solver. It records the efforts, and gives up on `undecided` positions."""

    def __init__(self, undecided=()):
        self.undecided = {position.key for position in undecided}
        self.efforts = []

    def __call__(self, position, effort, limit, *, should_stop):
        self.efforts.append(effort)
        if position.key in self.undecided:
            return Solution(position, Verdict.UNKNOWN)
        return solve(position, effort, limit, should_stop=should_stop)
