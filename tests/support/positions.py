"""Rule sets and positions for tests: recorded mid-game positions, and seeded random ones."""

import json
import math
import random
from functools import cache
from itertools import product, starmap
from pathlib import Path

from freecell import Autoplay, Build, EmptyColumns, Game, Position, Rules, Runs, deal
from freecell.game.cards import DECK

DATA = Path(__file__).parent.parent / "data"

UNSOLVABLE_DEALS = [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948]

_HIGH_CARDS = [rank + suit for suit in "CDHS" for rank in "6789TJQK"]
HOPELESS = {
    "rules": {"cells": 8, "columns": 10, "empty_columns": "kings"},
    "position": {
        "columns": [
            [rank + suit for rank in "A5432" for suit in "CDHS"],
            *(_HIGH_CARDS[start::9] for start in range(9)),
        ]
    },
}
"""A request that no search decides. Twelve low cards have only 8 cells to go to, so the aces stay
buried. But the high cards can be arranged in so many ways that the proof outlasts every limit."""

EVERY_RULES = [
    Rules(game, cells=cells, take_back=take_back, autoplay=autoplay)
    for (game, cells), take_back, autoplay in product(
        [
            *(("freecell", cells) for cells in (0, 1, 2, 4, 8)),
            *(("bakers_game", cells) for cells in (0, 4)),
            *(("eight_off", cells) for cells in (4, 8)),
            ("forecell", 4),
        ],
        [False, True],
        ["safe", "off"],
    )
]
EVERY_OPTION = [
    Rules(game, cells=cells, take_back=take_back, autoplay=autoplay, runs=runs)
    for (game, cells), take_back, autoplay, runs in product(
        [("freecell", 1), ("freecell", 4), ("bakers_game", 4), ("eight_off", 4), ("forecell", 4)],
        [False, True],
        Autoplay,
        Runs,
    )
]
"""Each autoplay policy with each run limit, in each game, with and without take-back."""

EVERY_TABLEAU = [
    Rules(columns=columns, build=build, empty_columns=empty_columns)
    for columns, build, empty_columns in product(range(4, 11), Build, EmptyColumns)
]
"""Each number of columns, with each rule for building and for empty columns."""


def _with_other_options(tableau, waits, draw):
    rng = random.Random(f"{tableau.key} {waits} {draw}")
    cells = rng.randint(0, min(12 - tableau.columns, 7))  # With more, hardly any position is lost.
    return Rules(
        rng.choice(list(Game)),
        cells=cells,
        take_back=rng.random() < 0.5,
        autoplay=rng.choice([*Autoplay, Autoplay.ALL]),
        runs=rng.choice(list(Runs)),
        columns=tableau.columns,
        build=tableau.build,
        empty_columns=tableau.empty_columns,
        dealt_to_cells=rng.randint(0, min(cells, 4)),
        autoplay_at_start=not waits,
    )


MIXED_RULES = list(starmap(_with_other_options, product(EVERY_TABLEAU, [False, True], range(2))))
"""`EVERY_TABLEAU` with both values of `autoplay_at_start`, and random values for the rest."""


@cache
def mid_game_rows():
    """The recorded mid-game positions, as dicts.

    Their keys are kind, deal, history, position, verdict, verdict_with_take_back and undo.
    """
    return [json.loads(line) for line in (DATA / "mid-game.jsonl").read_text().splitlines()]


def position_of(row, rules=None):
    board = row["position"]
    foundations = [board["foundations"][suit] for suit in "CDHS"]
    return Position(board["columns"], board["cells"], foundations, rules or Rules())


def recorded_positions(name):
    """The positions in a JSON Lines file of `DATA`, each with its own rules."""
    return [
        Position(
            map(str.split, row["columns"]), row["cells"], row["foundations"], Rules(**row["rules"])
        )
        for row in map(json.loads, (DATA / name).read_text().splitlines())
    ]


def random_walk(rng, position, moves):
    """The position after `moves` random legal moves."""
    position = position.autoplay()[1]
    for _ in range(moves):
        if legal := position.legal_moves():
            position = position.play(rng.choice(legal))
    return position


def random_mid_game(rng, rules):
    return random_walk(rng, deal(rng.randint(1, 10**6), rules), rng.randint(0, 40))


def random_endgame(rng, rules, cards_left, columns_used=8, cells_used=None):
    """A position with about `cards_left` cards, shuffled into the first columns and the cells.

    `columns_used` is out of 8. A game of another width uses the same share of its columns.
    """
    used = math.ceil(columns_used * rules.columns / 8)
    foundations = [13] * 4
    for _ in range(cards_left):
        suit = rng.randrange(4)
        foundations[suit] = max(foundations[suit] - 1, 0)
    cards = [card for card in DECK if card.rank > foundations[card.suit_index]]
    rng.shuffle(cards)
    if cells_used is None:
        cells_used = rng.randint(0, min(rules.cells, len(cards)))
    cells = [cards.pop() for _ in range(cells_used)]
    columns = [cards[index::used] if index < used else [] for index in range(rules.columns)]
    return Position(columns, cells, foundations, rules)


def random_tight_position(rng, rules):
    """A position with full cells, uneven foundations and long runs.

    It has few legal moves, so the rule options often decide whether it can be won.
    """
    foundations = [rng.randint(0, 6 if rules.cells < 4 else 3) for _ in range(4)]
    cards = [card for card in DECK if card.rank > foundations[card.suit_index]]
    rng.shuffle(cards)
    cells = [cards.pop() for _ in range(rules.cells)]
    columns = [[cards.pop()] for _ in range(rules.columns)]
    while cards:
        column = rng.choice(columns)
        fitting = [card for card in cards if rules.fits(card, column[-1])]
        column.append(fitting[0] if fitting and rng.random() < 0.3 else cards[-1])
        cards.remove(column[-1])
    return Position(columns, cells, foundations, rules)
