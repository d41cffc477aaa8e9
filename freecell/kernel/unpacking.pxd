# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Turns the moves between packed positions into moves that a player can make.

The real position may have cards in cells that the packed one has in columns. Such a card leaves its
cell only when a move needs it or its cell, which saves many moves. The rules must allow
supermoves, as step 2 of plan.pxd makes sure.
"""

from freecell.kernel.budget cimport Budget
from freecell.kernel.cards cimport (
    CLUBS, NO_CARD, Cards, highest, lowest, only, size, suit_of, up_to,
)
from freecell.kernel.line cimport Line, append_step
from freecell.kernel.moves cimport run_limit
from freecell.kernel.packed cimport (
    INTO_CELLS, INTO_COLUMN, ONTO_HOLDER, Packed, PackedGame, RunMove, move_run, run_from,
)
from freecell.kernel.play cimport TO_CELL, TO_EMPTY_COLUMN, Step, play_step
from freecell.kernel.state cimport Game, State


cdef struct Unpacker:
    Budget* budget
    const Game* game
    const PackedGame* packed_game
    Line* line
    State state  # The real position.
    bint out_of_memory


cdef inline void add_step(Unpacker* unpacker, int card, int onto) noexcept nogil:
    unpacker.out_of_memory |= not append_step(unpacker.budget, unpacker.line, Step(card, onto))
    play_step(unpacker.game, &unpacker.state, Step(card, onto))


cdef inline void leave_cell(Unpacker* unpacker, const Packed* packed, Cards cards) noexcept nogil:
    """Move the highest of `cards` that is in a cell to its place in `packed`."""
    cdef int card = highest(cards & unpacker.state.cells)
    add_step(unpacker, card, TO_EMPTY_COLUMN if packed.bases & only(card) else card + 4)


cdef inline void move_real_run(
    Unpacker* unpacker, const Packed* packed, int card, int target
) noexcept nogil:
    """Move those cards of the run from `card` that are really in a column, making room first."""
    cdef const State* state = &unpacker.state
    if state.cells & only(card):
        return
    cdef Cards run = run_from(packed, card), others = packed.in_runs & ~run, holder_run
    run &= ~state.cells
    if target == INTO_CELLS:
        while run:
            if not state.free_cells:
                leave_cell(unpacker, packed, others)
            add_step(unpacker, lowest(run), TO_CELL)
            run &= run - 1
        return
    if target == ONTO_HOLDER:  # First complete the run that ends in the holder.
        holder_run = run_from(packed, lowest(packed.heads & CLUBS << suit_of(card) & ~up_to(card)))
        while holder_run & state.cells:
            leave_cell(unpacker, packed, holder_run)
    cdef bint fills_column = target == INTO_COLUMN
    while size(run) > run_limit(unpacker.game, state, state.empty_columns - fills_column):
        leave_cell(unpacker, packed, others)
    add_step(unpacker, card, card + 4 if target == ONTO_HOLDER else TO_EMPTY_COLUMN)


cdef inline void unpack_move(Unpacker* unpacker, Packed packed, RunMove move) noexcept nogil:
    """Play and append the real moves for `move`, which starts from `packed`."""
    if move.evicted != NO_CARD:
        move_real_run(unpacker, &packed, move.evicted, INTO_CELLS)
        move_run(unpacker.packed_game, &packed, move.evicted, INTO_CELLS)
    move_real_run(unpacker, &packed, move.card, move.target)
