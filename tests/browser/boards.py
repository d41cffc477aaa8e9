"""Positions whose outcome follows from the rules, whichever solution the solver finds."""

import math

# These drags fill the cells in deal 1. The game can be won after the third, but not the fourth.
FILLING_THE_CELLS = [("6S", "cell-0"), ("6D", "cell-1"), ("3S", "cell-2"), ("4C", "cell-3")]

# 9♥ 8♠ is a run that fits on either black ten. The black sevens are buried, so that autoplay
# leaves the board as it is.
RUNS = """\
Foundations: H-6 C-6 D-6 S-6
Freecells: - - - -
: 7C KH 9H 8S
: 7S KD TC
: 7H KC TS
: 7D KS QH QD JC
: 8H 8D 8C 9D 9C 9S QC
: TH TD JH JD JS QS
:
:
"""

# Every column descends, so with autoplay off it can be finished at once.
ALMOST_WON = """\
Foundations: H-J C-J D-J S-J
Freecells: - - - -
: KH QS
: KS QH
: KD QC
: KC QD
:
:
:
:
"""

# A win takes a few moves, and autoplay does the rest.
SHORT_GAME = """\
Foundations: H-9 C-J D-J S-J
Freecells: - - - -
: TH KH JH
: QH KS
: KD QC
: KC QD
: QS
:
:
:
"""

# With no cells, nothing can move.
DEAD_END = """\
Foundations: H-9 C-9 D-9 S-9
Freecells:
: TH KH
: TD KD
: TC KC
: TS KS
: QH JH
: QD JD
: QC JC
: QS JS
"""

# With three cells, this can be won after 4♥ 3♠ go onto 5♠, but not once 3♥ has gone home too.
THREE_STILL_NEEDED = """\
Foundations: H-2 C-0 D-4 S-A
Freecells: - - JH
: KC QD JC
: 9S 8H 7S 6D 5S
: KH
: 5C 9H KS QH JS TD 9C
: 6H 7C 8D KD 8C 7H 6S 5H 4C 3H
: 2C QC JD TS 9D
: TH 3C TC 4H 3S
: 2S AC QS 8S 7D 6C 5D 4S
"""


def with_tallest_column(columns):
    """A board whose first column is as tall as a game can make it: a dealt one, and a whole run."""
    run = ["KS", "QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H"]
    others = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS" if rank + suit not in run]
    buried = math.ceil(52 / columns) - 1
    piles = [others[:buried] + run]
    piles += [others[buried + index :: columns - 1] for index in range(columns - 1)]
    return "".join(f": {' '.join(pile)}\n" for pile in piles)
