# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The Python interface of the referee. No input can make it read or write out of bounds."""

from libc.stdint cimport uint64_t

from freecell.referee.piles cimport (
    MAX_COLUMNS, TO_CELL, TO_EMPTY_COLUMN, TO_FOUNDATION, Board, Rules, add_card, all_are_home,
    clear, deal_cards, decode_card, play_steps,
)

INTO_CELL, ONTO_FOUNDATION, INTO_EMPTY_COLUMN = TO_CELL, TO_FOUNDATION, TO_EMPTY_COLUMN


cdef class Referee:
    """Replays steps under one set of rules. It keeps no other state, so threads may share it."""

    cdef Rules rules

    def __cinit__(self, rules):
        self.rules = rules
        if not 4 <= self.rules.columns <= MAX_COLUMNS:
            raise ValueError(f"A game cannot have {self.rules.columns} columns")
        if not 0 <= self.rules.dealt_to_cells <= self.rules.cells <= 8:
            raise ValueError(f"This game cannot have {self.rules.cells} cells")

    def replay(self, columns, bytes cells not None, bytes home not None, bytes steps not None):
        """Replay `steps` from a position, and return (number of legal steps, whether they win)."""
        cdef Board board
        cdef bytes pile
        cdef int index, code, total = 0
        cdef tuple piles = (cells, *columns)
        if len(piles) != 1 + self.rules.columns or len(home) != 4 or len(cells) > self.rules.cells:
            raise ValueError("A position has 4 foundations, and the columns and cells of its rules")
        clear(&board)
        for index, pile in enumerate(piles):
            total += len(pile)
            if total > 52:
                raise ValueError("A position has 52 cards")
            for code in pile:
                add_card(&board.piles[index], decode_card(code))
        for index in range(4):
            board.home[index] = home[index]
            total += home[index]
        if total != 52:
            raise ValueError("A position has 52 cards")
        return self.replay_on(&board, steps)

    def replay_deal(self, uint64_t number, bytes steps not None):
        """Like `replay`, but from a numbered deal, which the referee deals independently."""
        cdef Board board
        deal_cards(&board, &self.rules, number)
        return self.replay_on(&board, steps)

    cdef tuple replay_on(self, Board* board, bytes steps):
        cdef int legal = play_steps(board, &self.rules, steps, len(steps) // 2)
        return legal, 2 * legal == len(steps) and all_are_home(board)
