# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The referee's boundary with Python. It checks all input."""

from libc.stdint cimport uint64_t

from freecell.referee.piles cimport (
    A_CELL, AN_EMPTY_COLUMN, ITS_FOUNDATION, Baize, House, all_are_home, card_coded, clear,
    deal_out, play_steps, put,
)

INTO_CELL, ONTO_FOUNDATION, INTO_EMPTY_COLUMN = A_CELL, ITS_FOUNDATION, AN_EMPTY_COLUMN
# In the order of the enums in piles.pxd.
POLICIES = "off", "aces", "aces_and_twos", "safe", "two_ahead", "safe_or_two_ahead", "all"
RUN_LIMITS = "standard", "linear", "additive", "cells", "single", "unlimited"


cdef class Referee:
    cdef House house

    def __cinit__(self, *, autoplay, runs, **more):
        self.house = dict(more, autoplay=POLICIES.index(autoplay), runs=RUN_LIMITS.index(runs))
        if not 0 <= self.house.dealt_to_cells <= self.house.cells <= 8:
            raise ValueError(f"This game cannot have {self.house.cells} cells")

    def replay(self, columns, bytes cells not None, bytes home not None, bytes steps not None):
        """How many steps are legal, and whether all are and they win."""
        cdef Baize baize
        cdef bytes pile
        cdef int index, code, total = 0
        cdef tuple piles = (*columns, cells)
        if len(piles) != 9 or len(home) != 4 or len(cells) > self.house.cells:
            raise ValueError("A position has 8 columns, 4 foundations and its cells")
        clear(&baize)
        for index, pile in enumerate(piles):
            total += len(pile)
            if total > 52:
                raise ValueError("A position has 52 cards")
            for code in pile:
                put(&baize.piles[index], card_coded(code))
        for index in range(4):
            baize.home[index] = home[index]
            total += home[index]
        if total != 52:
            raise ValueError("A position has 52 cards")
        return self.judge(&baize, steps)

    def replay_deal(self, uint64_t number, bytes steps not None):
        """The same from a numbered deal, which it deals for itself."""
        cdef Baize baize
        deal_out(&baize, &self.house, number)
        return self.judge(&baize, steps)

    cdef tuple judge(self, Baize* baize, bytes steps):
        cdef int legal = play_steps(baize, &self.house, steps, len(steps) // 2)
        return legal, 2 * legal == len(steps) and all_are_home(baize)
