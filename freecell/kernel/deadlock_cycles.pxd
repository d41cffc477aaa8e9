# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""A lower bound for the shortest win: the fewest cards that must move aside to break deadlocks.

A card that lies above a lower one of its suit must always move aside. The remaining cards can still
form a *deadlock cycle*, in which each suit's next card is covered by a card of another suit that
cannot go home yet. Breaking a cycle costs moves even with unlimited cells.

`deadlock_cost` considers only cards that have not moved since the root. Its result then depends on
nothing but the set of cards, and can be cached for the whole search.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from freecell.kernel.budget cimport Budget, Buffer, reserve
from freecell.kernel.cards cimport CLUBS, DECK_SIZE, Cards, lowest, lowest_only, size
from freecell.kernel.scorer cimport hash32
from freecell.kernel.state cimport MAX_COLUMNS, NO_BED, Game, State, bed_of


cdef struct Deadlocks:
    Cards over[DECK_SIZE]  # The cards that cover each card at the root.
    Cards root_run[DECK_SIZE + 1]  # The run that lies on each bed at the root.
    Cards root_base[MAX_COLUMNS]  # The bottom run of each column at the root.
    Buffer cache  # Each entry is `cards << 8 | cost`. On a collision the newer entry wins.
    int cache_bits


cdef inline bint start_deadlocks(
    Budget* budget, Deadlocks* deadlocks, const Game* game, const State* root, int cache_bits
) noexcept nogil:
    cdef Cards run, over
    cdef int column, bed
    for column in range(game.rules.columns):
        run, bed, over = root.runs[column], bed_of(root, column), 0
        while True:
            deadlocks.root_run[bed] = deadlocks.root_base[column] = run
            while run:
                deadlocks.over[lowest(run)] = over
                over |= lowest_only(run)
                run &= run - 1
            if bed == NO_BED:
                break
            run, bed = game.beds[bed].run, game.beds[bed].under
    deadlocks.cache_bits = cache_bits
    if not reserve(budget, &deadlocks.cache, sizeof(uint64_t) << cache_bits):
        return False
    memset(deadlocks.cache.data, 0, sizeof(uint64_t) << cache_bits)
    return True


cdef inline Cards unmoved_cards(
    const Deadlocks* deadlocks, const Game* game, const State* state, int column
) noexcept nogil:
    """The cards of `column` that are still where they were at the root."""
    cdef int bed = bed_of(state, column)
    cdef Cards first = deadlocks.root_base[column] if bed == NO_BED else deadlocks.root_run[bed]
    return game.beds[bed].cards | state.runs[column] & first


cdef inline Cards without_free_cards(const Cards* over, Cards cards) noexcept nogil:
    """The cards that remain after sending home every card that needs no other to move aside."""
    cdef Cards before = 0, next
    cdef int suit
    while cards != before:
        before = cards
        for suit in range(4):
            next = lowest_only(cards & CLUBS << suit)
            if next and not over[lowest(next)] & cards:
                cards ^= next
    return cards


cdef inline int deadlock_cost(Deadlocks* deadlocks, Cards cards) noexcept nogil:
    """The fewest of `cards` that must move aside so that all of them can go home.

    When no card can go home, some suit's next card must be dug out. This tries each suit.
    """
    cdef uint32_t slot = hash32(cards) >> (32 - deadlocks.cache_bits)
    cdef uint64_t* cached = <uint64_t*>deadlocks.cache.data + slot
    if cached[0] >> 8 == cards:
        return cached[0] & 0xFF
    cdef Cards left = without_free_cards(deadlocks.over, cards), over
    cdef int suit, cost = DECK_SIZE
    if left != cards or not left:
        cost = deadlock_cost(deadlocks, left) if left else 0
    else:
        for suit in range(4):
            if left & CLUBS << suit:
                over = deadlocks.over[lowest(left & CLUBS << suit)] & left
                if size(over) < cost:
                    cost = min(cost, size(over) + deadlock_cost(deadlocks, left ^ over))
    cached[0] = cards << 8 | cost
    return cost


# Like `Deadlocks`, but for the current position, including the cards that have moved since the
# root.
cdef struct CurrentDeadlocks:
    Deadlocks* deadlocks
    Cards moved
    Cards over[DECK_SIZE]


cdef inline bint can_break_cycles(
    CurrentDeadlocks* current, Cards cards, int max_cost
) noexcept nogil:
    """Whether all of `cards` can go home after at most `max_cost` of them move aside."""
    cdef Cards over
    cdef int suit
    if deadlock_cost(current.deadlocks, cards & ~current.moved) > max_cost:
        return False
    cards = without_free_cards(current.over, cards)
    if (
        deadlock_cost(current.deadlocks, cards & ~current.moved) + size(cards & current.moved)
        <= max_cost
    ):
        return True
    for suit in range(4):
        if cards & CLUBS << suit:
            over = current.over[lowest(cards & CLUBS << suit)] & cards
            if size(over) <= max_cost and can_break_cycles(
                current, cards ^ over, max_cost - size(over)
            ):
                return True
    return False
