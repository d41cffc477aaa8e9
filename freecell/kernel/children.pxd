# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Lists and scores a position's moves, for best-first search and the beam.

A move's score is the parent position's score plus an estimate of the change, so the child position
does not have to be built. A child that is chosen later gets a full evaluation, so errors in the
estimates do not accumulate.
"""

from libc.stdint cimport uint32_t

from freecell.kernel.cards cimport NO_CARD, Cards, highest, lowest, lowest_only, only, size, up_to
from freecell.kernel.evaluation cimport (
    ColumnEvaluation, Evaluation, cell_cost, region_of_needed, room_cost,
)
from freecell.kernel.moves cimport movable, returnable, run_limit
from freecell.kernel.play cimport Move, move_home
from freecell.kernel.scorer cimport run_cost
from freecell.kernel.state cimport (
    CELL, HOME, Game, State, column_holding, column_topped_by, fitting_in_empty, holders_of, top_of,
)
from freecell.kernel.terms cimport Weights


cdef struct Child:
    Move move
    int score
    uint32_t region_change


# The effect of the first half of a move: picking the cards up.
cdef struct Lift:
    int score
    bint empties  # The source column becomes empty.
    uint32_t region_change


cdef inline int home_cost(const Evaluation* parent, Cards card) noexcept nogil:
    """Estimate how the score changes when `card` goes home, with the moves that may follow."""
    cdef const Weights* weights = &parent.scorer.weights
    return (
        weights.raises_lowest * ((card & parent.lowest_needed) != 0)
        + weights.raises_last_lowest * (card == parent.lowest_needed)
        + weights.next_is_in_cell * ((card << 4 & parent.state.cells) != 0)
        + weights.next_is_on_top * ((card << 4 & parent.state.tops) != 0)
    )


cdef inline uint32_t home_region_change(const Evaluation* parent, Cards card) noexcept nogil:
    # Adding 15 × `card` replaces its bit with the one four places up: the next card of its suit.
    return region_of_needed(parent.state.needed + 15 * card) - region_of_needed(parent.state.needed)


cdef inline Lift lift(const Evaluation* parent, int source, Cards cards) noexcept nogil:
    """Score picking `cards` up from the column `source`."""
    cdef const Weights* weights = &parent.scorer.weights
    cdef const ColumnEvaluation* column = &parent.columns[source]
    cdef Cards left = parent.state.runs[source] ^ cards
    cdef int whole = -(left == 0)  # All ones if the whole run moves. A mask avoids a branch.
    cdef Cards uncovered = left | column.bed.run & <Cards><long long>whole
    cdef Cards top = lowest_only(uncovered)
    cdef Lift result = Lift(
        parent.score
        + weights.splits_run - (whole & (weights.splits_run + column.placement_cost))
        + run_cost(parent.scorer, column.bed, left) - column.run_cost
        - size(cards) * column.cover_cost
        + weights.uncovers_fitting * ((uncovered & parent.wanted) != 0)
        + weights.uncovers_holder * ((top & parent.wanted_holders) != 0),
        uncovered == 0,
        whole & column.bed.region_change,
    )
    if top & parent.state.automatic:
        result.score += weights.uncovers_harmless + home_cost(parent, top)
        result.score -= whole & column.bed.next_misfit_cost
        result.empties = whole & (top == column.bed.cards)
        result.region_change += home_region_change(parent, top)
    return result


cdef inline Lift lift_from_cell_or_home(
    const Evaluation* parent, int source, int card
) noexcept nogil:
    cdef int change = parent.scorer.weights.leaves_cell - cell_cost(parent, card)
    return Lift(parent.score + change * (source == CELL), False, 0)


cdef inline int new_top_cost(const Evaluation* parent, Cards cards) noexcept nogil:
    """The score for making the top of `cards` a column's top card, if a waiting card fits on it."""
    return parent.scorer.weights.offers_holder * ((lowest_only(cards) & parent.wanted_holders) != 0)


cdef inline Child* add_onto_tops(
    const Evaluation* parent, Child* child, Lift lifted, Cards cards, int source
) noexcept nogil:
    """Write a child for each top card that `cards` fits on, and return the next free slot.

    The other `add_` functions return the next free slot too.
    """
    cdef const Weights* weights = &parent.scorer.weights
    cdef int card = highest(cards)
    cdef Cards holders = holders_of(parent.scorer.game, only(card)) & parent.state.tops
    cdef const ColumnEvaluation* column
    cdef int target
    cdef int score = (
        lifted.score
        + weights.lands_on_holder
        + new_top_cost(parent, cards)
        + room_cost(parent, source == CELL, lifted.empties)
    )
    while holders:
        target = column_topped_by(parent.state, lowest(holders))
        column = &parent.columns[target]
        child[0] = Child(
            Move(card, source, target, 0),
            score
            + run_cost(parent.scorer, column.bed, parent.state.runs[target] | cards)
            - column.run_cost
            + size(cards) * column.cover_cost
            + weights.lands_settled * ((lowest_only(holders) & parent.settled) != 0),
            lifted.region_change,
        )
        child += 1
        holders &= holders - 1
    return child


cdef inline Child* add_to_cells(const Evaluation* parent, Child* child) noexcept nogil:
    cdef int room = room_cost(parent, -1, 0)
    cdef int emptying = room_cost(parent, -1, 1) - room
    cdef int source, card
    cdef Cards run
    cdef Lift lifted
    for source in range(parent.scorer.game.rules.columns):
        run, card = parent.state.runs[source], top_of(parent.state, source)
        lifted = lift(parent, source, lowest_only(run))
        child[0] = Child(
            Move(card, source, CELL, 0),
            lifted.score + cell_cost(parent, card) + room + emptying * lifted.empties,
            lifted.region_change,
        )
        child += run != 0
    return child


cdef inline Child into_empty(
    const Evaluation* parent, Lift lifted, Cards cards, int source, int target
) noexcept nogil:
    return Child(
        Move(highest(cards), source, target, 0),
        lifted.score
        + parent.scorer.base_cost[highest(cards) + 1]
        + new_top_cost(parent, cards)
        + room_cost(parent, source == CELL, lifted.empties - 1),
        lifted.region_change,
    )


cdef inline Child* add_runs_into_empty(
    const Evaluation* parent, Child* child, bint splitting
) noexcept nogil:
    cdef const State* state = parent.state
    cdef const Game* game = parent.scorer.game
    cdef int target = column_topped_by(state, NO_CARD)
    cdef int limit = run_limit(game, state, state.empty_columns - 1)
    cdef int source
    cdef Cards heads, cards  # A *head* is the highest card of the part of a run that moves.
    for source in range(game.rules.columns):
        heads = movable(state, source, limit)
        if not parent.columns[source].bed.cards:
            if not splitting:
                continue
            heads &= ~only(highest(state.runs[source] | 1))  # Moving a whole column is pointless.
        heads = fitting_in_empty(game, heads)
        while heads:
            cards = state.runs[source] & up_to(highest(heads))
            child[0] = into_empty(parent, lift(parent, source, cards), cards, source, target)
            child += 1
            heads = heads ^ only(highest(heads)) if splitting else 0
    return child


cdef inline Child* add_runs_onto_tops(const Evaluation* parent, Child* child) noexcept nogil:
    cdef const State* state = parent.state
    cdef int limit = run_limit(parent.scorer.game, state, state.empty_columns)
    cdef Cards heads = parent.in_runs & parent.wanted
    cdef Cards cards
    cdef int source
    while heads:
        source = column_holding(state, lowest_only(heads))
        cards = state.runs[source] & up_to(lowest(heads))
        heads &= heads - 1
        if size(cards) <= limit:
            child = add_onto_tops(parent, child, lift(parent, source, cards), cards, source)
    return child


cdef inline Child* add_from_cell_or_home(
    const Evaluation* parent, Child* child, Cards available, int source
) noexcept nogil:
    cdef Cards cards = available & parent.wanted
    cdef Lift lifted
    while cards:
        lifted = lift_from_cell_or_home(parent, source, lowest(cards))
        child = add_onto_tops(parent, child, lifted, lowest_only(cards), source)
        cards &= cards - 1
    if parent.state.empty_columns:
        cards = fitting_in_empty(parent.scorer.game, available)
    while cards:
        lifted = lift_from_cell_or_home(parent, source, lowest(cards))
        child[0] = into_empty(
            parent, lifted, lowest_only(cards), source, column_topped_by(parent.state, NO_CARD)
        )
        child += 1
        cards &= cards - 1
    return child


cdef inline Child* add_home(const Evaluation* parent, Child* child, Cards cards) noexcept nogil:
    cdef Move move
    cdef Lift lifted
    while cards:
        move = move_home(parent.state, lowest(cards))
        if move.source == CELL:
            lifted = lift_from_cell_or_home(parent, CELL, move.card)
        else:
            lifted = lift(parent, move.source, only(move.card))
        child[0] = Child(
            move,
            lifted.score
            + parent.scorer.weights.goes_home
            + home_cost(parent, only(move.card))
            + room_cost(parent, move.source == CELL, lifted.empties),
            lifted.region_change + home_region_change(parent, only(move.card)),
        )
        child += 1
        cards &= cards - 1
    return child


cdef inline int list_children(
    const Evaluation* parent, Child* first, bint splitting
) noexcept nogil:
    """Write the scored moves from `first` on, with moves home last, and return their number.

    Without `splitting`, only the longest movable part of each run goes into an empty column.
    """
    cdef const State* state = parent.state
    cdef Child* child = first
    if state.free_cells:
        child = add_to_cells(parent, child)
    if state.empty_columns:
        child = add_runs_into_empty(parent, child, splitting)
    if parent.scorer.game.rules.take_back:
        child = add_from_cell_or_home(parent, child, returnable(parent.scorer.game, state), HOME)
    child = add_from_cell_or_home(parent, child, state.cells, CELL)
    child = add_runs_onto_tops(parent, child)
    child = add_home(parent, child, state.needed & (state.tops | state.cells))
    return child - first
