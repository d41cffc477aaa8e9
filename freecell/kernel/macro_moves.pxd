# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Lists macro moves, which let the proof of the shortest win store far fewer positions.

They apply when cards move one at a time, autoplay is manual and there is no take-back. A move into
a cell can then always be postponed until just before the move that needs it. So a *macro move* is
one move to a column or a foundation, preceded by the moves into cells that uncover its card and its
target. Its cost is the number of these moves that do not go home.
"""

from libc.stdint cimport uint8_t

from freecell.kernel.cards cimport DECK_SIZE, NO_CARD, Cards, lowest, lowest_only, only, size
from freecell.kernel.deadlock_cycles cimport (
    CurrentDeadlocks, Deadlocks, can_break_cycles, deadlock_cost, unmoved_cards,
)
from freecell.kernel.play cimport Move
from freecell.kernel.rules cimport two_ahead_cards
from freecell.kernel.scorer cimport higher_in_suit
from freecell.kernel.state cimport (
    CELL, HOME, MAX_COLUMNS, NO_BED, Game, State, bed_of, fitting_in_empty, fitting_on,
)

cdef enum:
    MAX_DEPTHS = 9  # From 0 to 8 cards can be cleared from a column into cells.
    # Each card can go to its foundation, to its two holders, and to each column once that is empty.
    MAX_MACRO_MOVES = DECK_SIZE * (3 + MAX_COLUMNS)


cdef struct MacroMove:
    Move move
    uint8_t from_source  # How many cards first go from the source column into cells.
    uint8_t from_target  # The same for the target column.
    uint8_t cost


# Working data for listing one position's macro moves. A depth is a number of cards moved to cells.
cdef struct MacroLister:
    const Game* game
    const State* state
    Deadlocks* deadlocks
    int max_cost  # The most that the rest of the win may cost.
    Cards blocking  # Cards that lie above a lower card of their suit.
    Cards unmoved  # The other cards that are still where they were at the root.
    Cards cards[MAX_COLUMNS]
    Cards within[MAX_DEPTHS]  # The cards that can be uncovered at this depth or less.
    Cards cleared[MAX_COLUMNS][MAX_DEPTHS]  # The cards that leave a column, for each depth.
    uint8_t top[MAX_COLUMNS][MAX_DEPTHS]  # The card that is then on top.
    uint8_t depths[MAX_COLUMNS]  # How many depths are worth trying in each column.
    uint8_t column_of[DECK_SIZE]
    uint8_t depth_of[DECK_SIZE]
    MacroMove* next  # Where the next macro move is written.


cdef inline void scan_column(MacroLister* lister, int column, Cards dominant) noexcept nogil:
    """Record which cards of `column` can be uncovered with the free cells, and at what depth."""
    cdef const Game* game = lister.game
    cdef Cards run = lister.state.runs[column], cleared = 0
    cdef int bed = bed_of(lister.state, column), depth = 0, card
    lister.cards[column] = run | game.beds[bed].cards
    while depth <= lister.state.free_cells:
        card = lowest(run | only(NO_CARD))
        lister.top[column][depth], lister.cleared[column][depth] = card, cleared
        depth += 1
        if not run:
            break
        lister.column_of[card], lister.depth_of[card] = column, depth - 1
        lister.within[depth - 1] |= only(card)
        if only(card) & dominant:  # This card goes home as soon as it is uncovered.
            break
        cleared |= only(card)
        run &= run - 1
        if not run:
            run, bed = game.beds[bed].run, game.beds[bed].under
    lister.depths[column] = depth


cdef inline void classify_cards(MacroLister* lister) noexcept nogil:
    """Fill in `blocking` and `unmoved`, from which the lower bounds are computed."""
    cdef const Game* game = lister.game
    cdef Cards run
    cdef int column, bed
    lister.blocking = lister.unmoved = 0
    for column in range(game.rules.columns):
        lister.unmoved |= unmoved_cards(lister.deadlocks, game, lister.state, column)
        run, bed = lister.state.runs[column], bed_of(lister.state, column)
        while bed != NO_BED:
            lister.blocking |= run & higher_in_suit(game.beds[bed].cards)
            run, bed = game.beds[bed].run, game.beds[bed].under
    lister.unmoved &= ~lister.blocking


cdef inline bint may_win_within_cost(const MacroLister* lister) noexcept nogil:
    """Whether the lower bound for this position is at most `max_cost`.

    This bound is tighter and slower than the one in `add_macro`, because it also looks for deadlock
    cycles through cards that have moved since the root.
    """
    cdef CurrentDeadlocks current
    cdef Cards run, moved, cards
    cdef int column
    current.deadlocks, current.moved = lister.deadlocks, 0
    for column in range(lister.game.rules.columns):
        run = lister.state.runs[column]
        moved = run & ~lister.blocking & ~lister.unmoved
        current.moved |= moved
        cards = lister.game.beds[bed_of(lister.state, column)].cards & lister.unmoved
        while cards:
            current.over[lowest(cards)] = (
                lister.deadlocks.over[lowest(cards)] & lister.unmoved | moved
            )
            cards &= cards - 1
        cards = run
        while cards:
            current.over[lowest(cards)] = run & ~cards
            cards &= cards - 1
    return can_break_cycles(
        &current, lister.unmoved | current.moved, lister.max_cost - size(lister.blocking)
    )


cdef inline void add_macro(
    MacroLister* lister, int card, int target, int from_target
) noexcept nogil:
    """Add the macro move of `card` to `target`, unless the lower bound rules it out.

    `card` is in a cell, is among the cards cleared from `target`, or can be uncovered in another
    column.
    """
    cdef Cards gone = only(card), stays = 0
    cdef int source = CELL, from_source = 0
    if target != HOME:
        gone |= lister.cleared[target][from_target]
        stays = lister.cards[target] & ~gone
    if not only(card) & lister.state.cells and lister.column_of[card] != target:
        source, from_source = lister.column_of[card], lister.depth_of[card]
        gone |= lister.cleared[source][from_source]
    cdef int cost = from_source + from_target + (target != HOME)
    cdef int bound = (
        cost + size(lister.blocking & ~gone) + ((only(card) & higher_in_suit(stays)) != 0)
    )
    if bound <= lister.max_cost:
        bound += deadlock_cost(lister.deadlocks, lister.unmoved & ~gone)
        lister.next[0] = MacroMove(Move(card, source, target, 0), from_source, from_target, cost)
        lister.next += bound <= lister.max_cost


cdef inline void add_macros_onto(
    MacroLister* lister, int column, int depth, Cards dominant
) noexcept nogil:
    """Add the macro moves that clear `depth` cards from `column` and then move a card onto it."""
    cdef const State* state = lister.state
    cdef int top = lister.top[column][depth]
    cdef Cards cards = lister.within[state.free_cells - depth] & ~lister.cards[column] | state.cells
    if depth > 1:  # Any card that was just cleared, except the last, may come back.
        cards |= lister.cleared[column][depth - 1]
    if top == NO_CARD:
        cards = fitting_in_empty(lister.game, cards)
    else:
        cards &= 0 if only(top) & dominant else fitting_on(lister.game, only(top))
    cards &= ~dominant
    while cards:
        add_macro(lister, lowest(cards), column, depth)
        cards &= cards - 1


cdef inline int list_macro_moves(
    const Game* game, const State* state, Deadlocks* deadlocks, int max_cost, MacroMove* first
) noexcept nogil:
    """List the macro moves that may lead to a win within `max_cost`, and return their number."""
    cdef MacroLister lister
    cdef Cards dominant = state.automatic | state.needed & two_ahead_cards(state.home)
    cdef int column, depth
    cdef bint had_empty = False
    lister.game, lister.state, lister.deadlocks, lister.max_cost, lister.next = (
        game, state, deadlocks, max_cost, first
    )
    classify_cards(&lister)
    if not may_win_within_cost(&lister):
        return 0
    for depth in range(MAX_DEPTHS):
        lister.within[depth] = 0
    for column in range(game.rules.columns):
        scan_column(&lister, column, dominant)
    for depth in range(state.free_cells):
        lister.within[depth + 1] |= lister.within[depth]

    cdef Cards cards = state.needed & (lister.within[state.free_cells] | state.cells)
    if dominant & (state.tops | state.cells):
        add_macro(&lister, lowest(dominant & (state.tops | state.cells)), HOME, 0)
        return lister.next - first
    while cards:
        add_macro(&lister, lowest(cards), HOME, 0)
        cards ^= lowest_only(cards)
    for column in range(game.rules.columns):
        if lister.cards[column] or not had_empty:  # Only the first empty column is tried.
            had_empty |= not lister.cards[column]
            for depth in range(lister.depths[column]):
                add_macros_onto(&lister, column, depth, dominant)
    return lister.next - first
