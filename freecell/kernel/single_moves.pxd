# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Converts a win that uses supermoves into one that moves a single card at a time.

This is much faster than a best-first search with single cards, which gets lost among the many ways
to rearrange a run.
"""

from libc.string cimport memcmp

from freecell.kernel.budget cimport Budget, Buffer, release, reserve
from freecell.kernel.cards cimport Cards, highest, lowest, lowest_only, rank_of, size, suit_of
from freecell.kernel.line cimport Line, set_length, steps_of
from freecell.kernel.play cimport TO_CELL, Move, Step, cards_moved, move_of, play, step_of
from freecell.kernel.rules cimport ANY_CARD
from freecell.kernel.state cimport CELL, Game, Key, State


cdef struct Splitter:
    Budget* budget
    const Game* game
    Line* singles  # The converted line so far.
    Buffer keys  # The key of the position before each step of `singles`.
    State state
    int free_cells  # The free cells at the start of the current supermove.
    bint out_of_memory


cdef inline void add_move(Splitter* splitter, Move move) noexcept nogil:
    """Play and append `move`. If that repeats an earlier position, the loop is cut out."""
    cdef Line* singles = splitter.singles
    cdef int index, length = singles.length + 1
    if not (
        set_length(splitter.budget, singles, length)
        and reserve(splitter.budget, &splitter.keys, length * sizeof(Key))
    ):
        splitter.out_of_memory = True
        play(splitter.game, &splitter.state, move)
        return
    cdef Key* keys = <Key*>splitter.keys.data
    keys[length - 1] = splitter.state.key
    steps_of(singles)[length - 1] = step_of(&splitter.state, move)
    play(splitter.game, &splitter.state, move)
    for index in range(length):
        if memcmp(&keys[index], &splitter.state.key, sizeof(Key)) == 0:
            singles.length = index


cdef inline void move_card(Splitter* splitter, int card, int target) noexcept nogil:
    """Move `card` to `target`, unless autoplay has sent it home earlier in this supermove."""
    cdef Move move = move_of(&splitter.state, Step(card, TO_CELL))
    move.target = target
    if rank_of(card) >= splitter.state.home[suit_of(card)]:
        add_move(splitter, move)


cdef inline void move_singly(Splitter* splitter, Cards run, int target, int spare) noexcept nogil:
    """Move `run` to `target` card by card. `spare` has a bit for each usable empty column."""
    cdef Cards aside = 0
    cdef int others = spare & (spare - 1)
    while size(run) > ((splitter.free_cells + 1) << size(others) if spare else 1):
        if not spare:
            move_card(splitter, lowest(run), CELL)
        aside |= lowest_only(run)
        run &= run - 1
    if not spare:
        run |= aside
        while run:
            move_card(splitter, highest(run), target)
            run ^= 1ULL << highest(run)
    elif aside:
        move_singly(splitter, aside, lowest(spare), others)
        move_singly(splitter, run, target, others)
        move_singly(splitter, aside, target, others)
    else:
        move_singly(splitter, run, target, others)


cdef inline bint split_line(
    Budget* budget, const Game* game, const State* root, const Line* line, Line* singles
) noexcept nogil:
    """Store the single-card form of `line` in `singles`. False if memory runs out."""
    cdef Splitter splitter = Splitter(budget, game, singles, Buffer(NULL, 0), root[0], 0, False)
    cdef int index, column, spare
    cdef Move move
    singles.length = 0
    for index in range(line.length):
        move = move_of(&splitter.state, steps_of(line)[index])
        if size(cards_moved(&splitter.state, move)) == 1:
            add_move(&splitter, move)
            continue
        spare = 0
        for column in range(game.rules.columns if game.rules.empty_columns == ANY_CARD else 0):
            spare |= (splitter.state.runs[column] == 0 and column != move.target) << column
        splitter.free_cells = splitter.state.free_cells
        move_singly(&splitter, cards_moved(&splitter.state, move), move.target, spare)
    release(budget, &splitter.keys)
    return not splitter.out_of_memory
