# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""How many cards must go aside even with endless cells, beyond those that block their own suit.

The rest can still block one another across suits, in a ring. Only cards that lie as they did at
the root are counted, so a set of cards says all, and its answer holds for a whole search.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from freecell.kernel.budget cimport Budget, Buffer, reserve
from freecell.kernel.cards cimport CLUBS, DECK_SIZE, Cards, lowest, lowest_only, size
from freecell.kernel.scorer cimport scramble
from freecell.kernel.state cimport COLUMNS, NO_BED, Game, State, bed_of


cdef struct Knots:
    Cards over[DECK_SIZE]  # What lies on each card at the root.
    Cards first_run[DECK_SIZE + 1]  # The run that lies on each bed there,
    Cards first_base[COLUMNS]  # and at the bottom of each column.
    Buffer known  # A set of cards, over a byte with its answer. A newer one replaces an older.
    int bits


cdef inline bint start_knots(
    Budget* budget, Knots* knots, const Game* game, const State* root, int bits
) noexcept nogil:
    cdef Cards run, over
    cdef int column, bed
    for column in range(COLUMNS):
        run, bed, over = root.runs[column], bed_of(root, column), 0
        while True:
            knots.first_run[bed] = knots.first_base[column] = run
            while run:
                knots.over[lowest(run)] = over
                over |= lowest_only(run)
                run &= run - 1
            if bed == NO_BED:
                break
            run, bed = game.beds[bed].run, game.beds[bed].under
    knots.bits = bits
    if not reserve(budget, &knots.known, sizeof(uint64_t) << bits):
        return False
    memset(knots.known.data, 0, sizeof(uint64_t) << bits)
    return True


cdef inline Cards unmoved(
    const Knots* knots, const Game* game, const State* state, int column
) noexcept nogil:
    cdef int bed = bed_of(state, column)
    cdef Cards first = knots.first_base[column] if bed == NO_BED else knots.first_run[bed]
    return game.beds[bed].cards | state.runs[column] & first


cdef inline Cards without_free_cards(const Cards* over, Cards cards) noexcept nogil:
    """What is left once every card that can has gone home."""
    cdef Cards before = 0, next
    cdef int suit
    while cards != before:
        before = cards
        for suit in range(4):
            next = lowest_only(cards & CLUBS << suit)
            if next and not over[lowest(next)] & cards:
                cards ^= next
    return cards


cdef inline int knot_cost(Knots* knots, Cards cards) noexcept nogil:
    """When no card can go home, one suit's next card must be dug out. It takes the cheapest."""
    cdef uint64_t* known = <uint64_t*>knots.known.data + (scramble(cards) >> (32 - knots.bits))
    if known[0] >> 8 == cards:
        return known[0] & 0xFF
    cdef Cards left = without_free_cards(knots.over, cards), over
    cdef int suit, cost = DECK_SIZE
    if left != cards or not left:
        cost = knot_cost(knots, left) if left else 0
    else:
        for suit in range(4):
            if left & CLUBS << suit:
                over = knots.over[lowest(left & CLUBS << suit)] & left
                if size(over) < cost:
                    cost = min(cost, size(over) + knot_cost(knots, left ^ over))
    known[0] = cards << 8 | cost
    return cost


# The same question of a position as it is, with the cards that have moved since the root.
cdef struct Tangle:
    Knots* knots
    Cards moved
    Cards over[DECK_SIZE]


cdef inline bint untangles(Tangle* tangle, Cards cards, int allowance) noexcept nogil:
    cdef Cards over
    cdef int suit
    if knot_cost(tangle.knots, cards & ~tangle.moved) > allowance:
        return False
    cards = without_free_cards(tangle.over, cards)
    if knot_cost(tangle.knots, cards & ~tangle.moved) + size(cards & tangle.moved) <= allowance:
        return True
    for suit in range(4):
        if cards & CLUBS << suit:
            over = tangle.over[lowest(cards & CLUBS << suit)] & cards
            if size(over) <= allowance and untangles(tangle, cards ^ over, allowance - size(over)):
                return True
    return False
