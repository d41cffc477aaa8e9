# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Lists a position's promising moves, each scored by how it changes the position's score.

No child is built. The difference need not be exact: a child that is chosen gets a full score,
so errors never add up.
"""

from libc.stdint cimport uint32_t

from freecell.kernel.cards cimport (
    KINGS, NO_CARD, Cards, highest, lowest, lowest_only, only, size, up_to,
)
from freecell.kernel.moves cimport liftable, returnable, run_limit
from freecell.kernel.play cimport Move, move_home
from freecell.kernel.survey cimport ColumnSurvey, Survey, cell_cost, region_of_needed, room_cost
from freecell.kernel.scorer cimport run_cost
from freecell.kernel.state cimport (
    CELL, COLUMNS, HOME, Game, State, column_holding, column_topped_by, holders_of, top_of,
)
from freecell.kernel.terms cimport Weights


cdef struct Child:
    Move move
    int score
    uint32_t region_change


# The first half of a move.
cdef struct Lift:
    int score
    bint empties
    uint32_t region_change


cdef inline int raising_cost(const Survey* survey, Cards card) noexcept nogil:
    """A guess at all that follows when `card` goes home."""
    cdef const Weights* weights = &survey.scorer.weights
    return (
        weights.raises_lowest * ((card & survey.lowest_needed) != 0)
        + weights.raises_last_lowest * (card == survey.lowest_needed)
        + weights.next_is_in_cell * ((card << 4 & survey.state.cells) != 0)
        + weights.next_is_on_top * ((card << 4 & survey.state.tops) != 0)
    )


cdef inline uint32_t raising_region(const Survey* survey, Cards card) noexcept nogil:
    return region_of_needed(survey.state.needed + 15 * card) - region_of_needed(survey.state.needed)


cdef inline Lift lift(const Survey* survey, int source, Cards cards) noexcept nogil:
    cdef const Weights* weights = &survey.scorer.weights
    cdef const ColumnSurvey* column = &survey.columns[source]
    cdef Cards left = survey.state.runs[source] ^ cards
    cdef int whole = -(left == 0)  # All ones or none: a mask, as a branch here is unpredictable.
    cdef Cards uncovered = left | column.bed.run & <Cards><long long>whole
    cdef Cards top = lowest_only(uncovered)
    cdef Lift result = Lift(
        survey.score
        + weights.splits_run - (whole & (weights.splits_run + column.lying_cost))
        + run_cost(survey.scorer, column.bed, left) - column.run_cost
        - size(cards) * column.cover_cost
        + weights.uncovers_fitting * ((uncovered & survey.wanted) != 0)
        + weights.uncovers_holder * ((top & survey.wanted_holders) != 0),
        uncovered == 0,
        whole & column.bed.region_change,
    )
    if top & survey.state.automatic:
        result.score += weights.uncovers_harmless + raising_cost(survey, top)
        result.score -= whole & column.bed.next_misfit_cost
        result.empties = whole & (top == column.bed.cards)
        result.region_change += raising_region(survey, top)
    return result


cdef inline Lift lift_loose(const Survey* survey, int source, int card) noexcept nogil:
    """From a cell or a foundation."""
    cdef int change = survey.scorer.weights.leaves_cell - cell_cost(survey, card)
    return Lift(survey.score + change * (source == CELL), False, 0)


cdef inline int offer_cost(const Survey* survey, Cards cards) noexcept nogil:
    return survey.scorer.weights.offers_holder * ((lowest_only(cards) & survey.wanted_holders) != 0)


cdef inline Child* add_onto_tops(
    const Survey* survey, Child* child, Lift lifted, Cards cards, int source
) noexcept nogil:
    cdef const Weights* weights = &survey.scorer.weights
    cdef int card = highest(cards)
    cdef Cards holders = holders_of(survey.scorer.game, only(card)) & survey.state.tops
    cdef const ColumnSurvey* column
    cdef int target
    cdef int score = (
        lifted.score
        + weights.lands_on_holder
        + offer_cost(survey, cards)
        + room_cost(survey, source == CELL, lifted.empties)
    )
    while holders:
        target = column_topped_by(survey.state, lowest(holders))
        column = &survey.columns[target]
        child[0] = Child(
            Move(card, source, target, 0),
            score
            + run_cost(survey.scorer, column.bed, survey.state.runs[target] | cards)
            - column.run_cost
            + size(cards) * column.cover_cost
            + weights.lands_settled * ((lowest_only(holders) & survey.settled) != 0),
            lifted.region_change,
        )
        child += 1
        holders &= holders - 1
    return child


cdef inline Child* add_to_cells(const Survey* survey, Child* child) noexcept nogil:
    cdef int room = room_cost(survey, -1, 0)
    cdef int emptying = room_cost(survey, -1, 1) - room
    cdef int source, card
    cdef Cards run
    cdef Lift lifted
    for source in range(COLUMNS):
        run, card = survey.state.runs[source], top_of(survey.state, source)
        lifted = lift(survey, source, lowest_only(run))
        child[0] = Child(
            Move(card, source, CELL, 0),
            lifted.score + cell_cost(survey, card) + room + emptying * lifted.empties,
            lifted.region_change,
        )
        child += run != 0
    return child


cdef inline Child into_empty(
    const Survey* survey, Lift lifted, Cards cards, int source, int target
) noexcept nogil:
    return Child(
        Move(highest(cards), source, target, 0),
        lifted.score
        + survey.scorer.base_cost[highest(cards) + 1]
        + offer_cost(survey, cards)
        + room_cost(survey, source == CELL, lifted.empties - 1),
        lifted.region_change,
    )


cdef inline Child* add_runs_into_empty(
    const Survey* survey, Child* child, bint splitting
) noexcept nogil:
    cdef const State* state = survey.state
    cdef const Game* game = survey.scorer.game
    cdef int target = column_topped_by(state, NO_CARD)
    cdef int limit = run_limit(game, state, state.empty_columns - 1)
    cdef int source
    cdef Cards heads, cards
    for source in range(COLUMNS):
        heads = liftable(state, source, limit)
        if not survey.columns[source].bed.cards:
            if not splitting:
                continue
            heads &= ~only(highest(state.runs[source] | 1))
        if game.rules.kings_only:
            heads &= KINGS
        while heads:
            cards = state.runs[source] & up_to(highest(heads))
            child[0] = into_empty(survey, lift(survey, source, cards), cards, source, target)
            child += 1
            heads = heads ^ only(highest(heads)) if splitting else 0
    return child


cdef inline Child* add_runs_onto_tops(const Survey* survey, Child* child) noexcept nogil:
    cdef const State* state = survey.state
    cdef int limit = run_limit(survey.scorer.game, state, state.empty_columns)
    cdef Cards heads = survey.in_runs & survey.wanted
    cdef Cards cards
    cdef int source
    while heads:
        source = column_holding(state, lowest_only(heads))
        cards = state.runs[source] & up_to(lowest(heads))
        heads &= heads - 1
        if size(cards) <= limit:
            child = add_onto_tops(survey, child, lift(survey, source, cards), cards, source)
    return child


cdef inline Child* add_loose(
    const Survey* survey, Child* child, Cards loose, int source
) noexcept nogil:
    cdef Cards cards = loose & survey.wanted
    cdef Lift lifted
    while cards:
        lifted = lift_loose(survey, source, lowest(cards))
        child = add_onto_tops(survey, child, lifted, lowest_only(cards), source)
        cards &= cards - 1
    if survey.state.empty_columns:
        cards = loose & KINGS if survey.scorer.game.rules.kings_only else loose
    while cards:
        lifted = lift_loose(survey, source, lowest(cards))
        child[0] = into_empty(
            survey, lifted, lowest_only(cards), source, column_topped_by(survey.state, NO_CARD)
        )
        child += 1
        cards &= cards - 1
    return child


cdef inline Child* add_home(const Survey* survey, Child* child, Cards cards) noexcept nogil:
    cdef Move move
    cdef Lift lifted
    while cards:
        move = move_home(survey.state, lowest(cards))
        if move.source == CELL:
            lifted = lift_loose(survey, CELL, move.card)
        else:
            lifted = lift(survey, move.source, only(move.card))
        child[0] = Child(
            move,
            lifted.score
            + survey.scorer.weights.goes_home
            + raising_cost(survey, only(move.card))
            + room_cost(survey, move.source == CELL, lifted.empties),
            lifted.region_change + raising_region(survey, only(move.card)),
        )
        child += 1
        cards &= cards - 1
    return child


cdef inline int list_children(const Survey* survey, Child* first, bint splitting) noexcept nogil:
    """Without `splitting`, only a column's longest liftable run goes to an empty one."""
    cdef const State* state = survey.state
    cdef Child* child = first
    if state.free_cells:
        child = add_to_cells(survey, child)
    if state.empty_columns:
        child = add_runs_into_empty(survey, child, splitting)
    if survey.scorer.game.rules.take_back:
        child = add_loose(survey, child, returnable(survey.scorer.game, state), HOME)
    child = add_loose(survey, child, state.cells, CELL)
    child = add_runs_onto_tops(survey, child)
    child = add_home(survey, child, state.needed & (state.tops | state.cells))
    return child - first
