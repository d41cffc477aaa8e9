# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Packed positions and their moves, for games that build by suit. docs/engine.md has the argument.

In a *packed* position, every card that can be on its foundation or its holder is there. Such a
position is fixed by the *heads* of its runs, which are their highest cards, and by which of those
are *bases*, at the bottom of a column. A move takes a card with all the cards that follow it.
"""

from libc.stdint cimport uint8_t

from freecell.kernel.cards cimport (
    CLUBS, DECK_SIZE, KINGS, NO_CARD, Cards, highest, lowest, only, size, suit_of, up_to,
)
from freecell.kernel.rules cimport KINGS_ONLY, UNLIMITED, Rules
from freecell.kernel.state cimport MAX_COLUMNS, NO_BED, Game, State, bed_of

cdef enum Target:
    ONTO_HOLDER
    INTO_CELLS
    INTO_COLUMN

cdef enum:
    # Every card into an empty column, and each column's run elsewhere. One more slot is for code
    # that writes a move before it knows whether to keep it.
    MAX_RUN_MOVES = DECK_SIZE + MAX_COLUMNS + 1


cdef struct RunMove:
    uint8_t card
    uint8_t target
    uint8_t evicted  # The king whose run first goes into cells to make way, or `NO_CARD`.


cdef struct Packed:
    Cards heads
    Cards bases  # Includes the bases that are still covered.
    Cards in_runs  # The cards of each column's top run.
    Cards cells
    Cards needed  # The next card for each foundation.
    Cards buried  # The cards beneath the top runs.


cdef struct PackedGame:
    Rules rules
    Cards beneath[DECK_SIZE]  # For each misfit of the root, the run that it lies on.


cdef inline Cards run_from(const Packed* position, int card) noexcept nogil:
    """`card`, which is in a run, and the cards that lie on it."""
    cdef Cards suit = CLUBS << suit_of(card) & up_to(card)
    cdef Cards ends = suit & (~position.in_runs | position.heads) & ~only(card)
    return suit & ~up_to(highest(ends)) if ends else suit


cdef inline void remove_head(const PackedGame* game, Packed* position, int card) noexcept nogil:
    """`card` leaves its place, which empties its column or uncovers the run beneath it."""
    cdef Cards uncovered = 0 if position.bases & only(card) else game.beneath[card]
    # `highest` needs a set that is not empty.
    position.heads ^= only(card) | uncovered & only(highest(uncovered | 1))
    position.bases &= ~only(card)
    position.in_runs |= uncovered
    position.buried ^= uncovered


cdef inline void move_run(
    const PackedGame* game, Packed* position, int card, int target
) noexcept nogil:
    """Move `card` and the cards on it, without packing. A run on its holder has no head."""
    cdef Cards run = run_from(position, card) if target == INTO_CELLS else 0
    if position.heads & only(card):
        remove_head(game, position, card)
    position.in_runs ^= run
    position.cells |= run
    if target == INTO_COLUMN:
        position.heads |= only(card)
        position.bases |= only(card)
        position.in_runs |= only(card)
        position.cells &= ~only(card)


cdef inline bint has_empty_column(const PackedGame* game, const Packed* position) noexcept nogil:
    return size(position.heads) < game.rules.columns


cdef inline void pack_position(const PackedGame* game, Packed* position) noexcept nogil:
    """Send cards home, and take cards out of cells, for as long as that is possible."""
    cdef Cards cards = position.needed & (position.in_runs | position.cells), heads
    while cards:
        position.needed ^= cards | cards << 4
        position.in_runs &= ~cards
        position.cells &= ~cards
        heads = cards & position.heads
        while heads:
            remove_head(game, position, lowest(heads))
            heads &= heads - 1
        cards = position.needed & (position.in_runs | position.cells)
    if game.rules.empty_columns == KINGS_ONLY:
        while position.cells & KINGS and has_empty_column(game, position):
            move_run(game, position, highest(position.cells), INTO_COLUMN)
    cards = position.in_runs >> 4 & position.cells
    while cards:
        position.in_runs |= cards
        position.cells ^= cards
        cards = cards >> 4 & position.cells


cdef inline void play_run_move(
    const PackedGame* game, Packed* position, RunMove move
) noexcept nogil:
    if move.evicted != NO_CARD:
        move_run(game, position, move.evicted, INTO_CELLS)
    move_run(game, position, move.card, move.target)
    pack_position(game, position)


cdef inline void load_packed(
    PackedGame* packed_game, Packed* position, const Game* game, const State* state
) noexcept nogil:
    cdef int column, bed
    cdef Cards run
    packed_game.rules = game.rules
    position[0] = Packed(0, 0, 0, state.cells, state.needed, 0)
    for column in range(game.rules.columns):
        run, bed = state.runs[column], bed_of(state, column)
        if run:
            position.heads |= only(highest(run))
            position.in_runs |= run
            position.buried |= game.beds[bed].cards
            while bed != NO_BED:
                packed_game.beneath[highest(run)] = game.beds[bed].run
                run, bed = game.beds[bed].run, game.beds[bed].under
            position.bases |= only(highest(run))
    pack_position(packed_game, position)


cdef inline bint can_carry(
    const PackedGame* game, const Packed* position, int card, int free_cells
) noexcept nogil:
    """Whether `card` can go to another column, while the cards on it wait in cells."""
    return (
        position.cells & only(card)
        or size(run_from(position, card)) <= free_cells + 1
        or game.rules.runs == UNLIMITED
    )


cdef inline RunMove* add_into_column(
    const PackedGame* game, const Packed* position, RunMove* move, int free_cells, int evicted
) noexcept nogil:
    cdef Cards cards = (position.cells | position.in_runs) & ~position.bases
    if game.rules.empty_columns == KINGS_ONLY:
        cards &= KINGS
    while cards:
        move[0] = RunMove(lowest(cards), INTO_COLUMN, evicted)
        move += can_carry(game, position, lowest(cards), free_cells)
        cards &= cards - 1
    return move


cdef inline int list_run_moves(
    const PackedGame* game, const Packed* position, RunMove* first
) noexcept nogil:
    """Write the moves from `first` on, and return their number.

    A run goes into cells only if packing would not take it straight out again. Where only kings
    fill columns, a king leaves its column only to make way for another.
    """
    cdef int free_cells = game.rules.cells - size(position.cells), card, length
    cdef bint has_empty = has_empty_column(game, position)
    cdef Cards sole_fillers = KINGS if game.rules.empty_columns == KINGS_ONLY else 0
    cdef Cards heads = position.heads
    cdef RunMove* move = first
    if has_empty:
        move = add_into_column(game, position, move, free_cells, NO_CARD)
    while heads:
        card = lowest(heads)
        heads &= heads - 1
        length = size(run_from(position, card))
        if only(card + 4) & position.in_runs:
            move[0] = RunMove(card, ONTO_HOLDER, NO_CARD)
            move += length <= free_cells + 1 or game.rules.runs == UNLIMITED
        elif length > free_cells or (has_empty and only(card) & sole_fillers):
            continue
        elif only(card) & sole_fillers & position.bases:
            move = add_into_column(game, position, move, free_cells - length, card)
        else:
            move[0] = RunMove(card, INTO_CELLS, NO_CARD)
            move += 1
    return move - first
