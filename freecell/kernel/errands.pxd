# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Moves for the proof of a shortest win, when cards move one at a time and go home for nothing.

A move into a cell can always wait until the move that needs it. So the search makes *errands*:
one move to a column or a foundation, just after the moves into cells that clear its two ends.
"""

from libc.stdint cimport uint8_t

from freecell.kernel.cards cimport (
    DECK_SIZE, KINGS, NO_CARD, Cards, lowest, lowest_only, only, size,
)
from freecell.kernel.knots cimport Knots, Tangle, knot_cost, unmoved, untangles
from freecell.kernel.play cimport Move
from freecell.kernel.rules cimport two_ahead_cards
from freecell.kernel.scorer cimport higher_in_suit
from freecell.kernel.state cimport (
    CELL, COLUMNS, HOME, NO_BED, Game, State, bed_of, fitting_on,
)

cdef enum:
    DEPTHS = 9  # One more than the most cells.
    # Each card to its foundation, its two holders and each column once it is emptied.
    MAX_ERRANDS = DECK_SIZE * (3 + COLUMNS)


cdef struct Errand:
    Move move
    uint8_t from_source  # How many cards go from there into cells first.
    uint8_t from_target
    uint8_t cost


cdef struct Planning:
    const Game* game
    const State* state
    Knots* knots
    int allowance
    Cards blocking  # Cards that lie over a lower one of their suit.
    Cards knotted  # The others that lie as they did at the root.
    Cards cards[COLUMNS]
    Cards within[DEPTHS]  # The cards that so many moves into cells can uncover, or fewer.
    Cards cleared[COLUMNS][DEPTHS]  # What those moves take from a column,
    uint8_t top[COLUMNS][DEPTHS]  # and the card that is then on top.
    uint8_t depths[COLUMNS]  # How many of those are worth trying.
    uint8_t column_of[DECK_SIZE]
    uint8_t depth_of[DECK_SIZE]
    Errand* next


cdef inline void look_at_column(Planning* plan, int column, Cards certain) noexcept nogil:
    cdef const Game* game = plan.game
    cdef Cards run = plan.state.runs[column], cleared = 0
    cdef int bed = bed_of(plan.state, column), depth = 0, card
    plan.cards[column] = run | game.beds[bed].cards
    while depth <= plan.state.free_cells:
        card = lowest(run | only(NO_CARD))
        plan.top[column][depth], plan.cleared[column][depth] = card, cleared
        depth += 1
        if not run:
            break
        plan.column_of[card], plan.depth_of[card] = column, depth - 1
        plan.within[depth - 1] |= only(card)
        if only(card) & certain:  # It goes home as soon as it is uncovered.
            break
        cleared |= only(card)
        run &= run - 1
        if not run:
            run, bed = game.beds[bed].run, game.beds[bed].under
    plan.depths[column] = depth


cdef inline void find_bound(Planning* plan) noexcept nogil:
    cdef const Game* game = plan.game
    cdef Cards run
    cdef int column, bed
    plan.blocking = plan.knotted = 0
    for column in range(COLUMNS):
        plan.knotted |= unmoved(plan.knots, game, plan.state, column)
        run, bed = plan.state.runs[column], bed_of(plan.state, column)
        while bed != NO_BED:
            plan.blocking |= run & higher_in_suit(game.beds[bed].cards)
            run, bed = game.beds[bed].run, game.beds[bed].under
    plan.knotted &= ~plan.blocking


cdef inline bint is_within_allowance(const Planning* plan) noexcept nogil:
    """A dearer bound than that of `offer`, since it also counts the cards that have moved."""
    cdef Tangle tangle
    cdef Cards run, moved, cards
    cdef int column
    tangle.knots, tangle.moved = plan.knots, 0
    for column in range(COLUMNS):
        run = plan.state.runs[column]
        moved = run & ~plan.blocking & ~plan.knotted
        tangle.moved |= moved
        cards = plan.game.beds[bed_of(plan.state, column)].cards & plan.knotted
        while cards:
            tangle.over[lowest(cards)] = plan.knots.over[lowest(cards)] & plan.knotted | moved
            cards &= cards - 1
        cards = run
        while cards:
            tangle.over[lowest(cards)] = run & ~cards
            cards &= cards - 1
    return untangles(&tangle, plan.knotted | tangle.moved, plan.allowance - size(plan.blocking))


cdef inline void offer(Planning* plan, int card, int target, int from_target) noexcept nogil:
    """`card` is in a cell, among those cleared from `target`, or within reach in another column."""
    cdef Cards gone = only(card), stays = 0
    cdef int source = CELL, from_source = 0
    if target != HOME:
        gone |= plan.cleared[target][from_target]
        stays = plan.cards[target] & ~gone
    if not only(card) & plan.state.cells and plan.column_of[card] != target:
        source, from_source = plan.column_of[card], plan.depth_of[card]
        gone |= plan.cleared[source][from_source]
    cdef int cost = from_source + from_target + (target != HOME)
    cdef int outlook = (
        cost + size(plan.blocking & ~gone) + ((only(card) & higher_in_suit(stays)) != 0)
    )
    if outlook <= plan.allowance:
        outlook += knot_cost(plan.knots, plan.knotted & ~gone)
        plan.next[0] = Errand(Move(card, source, target, 0), from_source, from_target, cost)
        plan.next += outlook <= plan.allowance


cdef inline void offer_onto(Planning* plan, int column, int depth, Cards certain) noexcept nogil:
    cdef const State* state = plan.state
    cdef int top = plan.top[column][depth]
    cdef Cards cards = plan.within[state.free_cells - depth] & ~plan.cards[column] | state.cells
    if depth > 1:  # All but the last of those just cleared may come back.
        cards |= plan.cleared[column][depth - 1]
    if top == NO_CARD:
        cards &= KINGS if plan.game.rules.kings_only else cards
    else:
        cards &= 0 if only(top) & certain else fitting_on(plan.game, only(top))
    cards &= ~certain
    while cards:
        offer(plan, lowest(cards), column, depth)
        cards &= cards - 1


cdef inline int list_errands(
    const Game* game, const State* state, Knots* knots, int allowance, Errand* first
) noexcept nogil:
    """Those after which a win may still cost no more than `allowance`, all told."""
    cdef Planning plan
    cdef Cards certain = state.automatic | state.needed & two_ahead_cards(state.home)
    cdef int column, depth
    cdef bint had_empty = False
    plan.game, plan.state, plan.knots, plan.allowance, plan.next = (
        game, state, knots, allowance, first
    )
    find_bound(&plan)
    if not is_within_allowance(&plan):
        return 0
    for depth in range(DEPTHS):
        plan.within[depth] = 0
    for column in range(COLUMNS):
        look_at_column(&plan, column, certain)
    for depth in range(state.free_cells):
        plan.within[depth + 1] |= plan.within[depth]

    cdef Cards cards = state.needed & (plan.within[state.free_cells] | state.cells)
    if certain & (state.tops | state.cells):
        offer(&plan, lowest(certain & (state.tops | state.cells)), HOME, 0)
        return plan.next - first
    while cards:
        offer(&plan, lowest(cards), HOME, 0)
        cards ^= lowest_only(cards)
    for column in range(COLUMNS):
        if plan.cards[column] or not had_empty:  # The first empty column stands for all.
            had_empty |= not plan.cards[column]
            for depth in range(plan.depths[column]):
                offer_onto(&plan, column, depth, certain)
    return plan.next - first
