# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""A position, as the search holds it.

A card only ever lands where it fits, so a column is what is left of the root's column (its
*bed*) under one run. Beds are described once for each search, in `Game`; a `State` holds only
each column's run, as a set, and the number of its bed.
"""

from libc.stdint cimport uint64_t, uint8_t

from freecell.kernel.cards cimport (
    DECK_SIZE, NO_CARD, Cards, lowest, lowest_only, only, other_colour, suit_of,
)
from freecell.kernel.rules cimport Policy, Rules, taken_by

cdef enum:
    COLUMNS = 8
    CELL = 8  # Places after the columns.
    HOME = 9
    NO_BED = 0


cdef struct Bed:
    Cards cards
    Cards run  # The run that lies on top of it,
    int under  # and the bed beneath that run.


cdef struct Game:
    Rules rules
    Policy folded  # These cards go home inside the move that frees them.
    int bed_count
    Bed beds[DECK_SIZE + 1]
    uint64_t digit_value[DECK_SIZE]


# An exact key. Each suit is a number of 13 digits in base 5, the ace's first, and a digit says
# what the card lies on. Home is a sixth digit; that stays unambiguous because the cards at home
# are always the leading ones. The largest number, 5^13 + … + 5, fits 32 bits.
cdef struct Key:
    uint64_t words[2]

cdef enum Digit:
    ON_BED = 0
    IN_CELL = 1
    AS_BASE = 2
    ON_HOLDER = 3  # And 4: a card fits on two others.
    AT_HOME = 5


cdef struct State:
    Cards runs[COLUMNS]
    Key key
    Cards cells
    Cards tops
    Cards needed  # The next card of each foundation.
    Cards automatic  # Those of them that autoplay takes.
    uint64_t top_cards  # A byte for each column.
    uint64_t beds  # Likewise.
    uint8_t home[4]
    uint8_t free_cells
    uint8_t empty_columns


cdef inline int byte_at(uint64_t word, int index) noexcept nogil:
    return (word >> (8 * index)) & 0xFF


cdef inline uint64_t with_byte(uint64_t word, int index, uint64_t value) noexcept nogil:
    return (word & ~(0xFFULL << (8 * index))) | value << (8 * index)


cdef inline int bed_of(const State* state, int column) noexcept nogil:
    return byte_at(state.beds, column)


cdef inline int top_of(const State* state, int column) noexcept nogil:
    return byte_at(state.top_cards, column)


cdef inline int column_topped_by(const State* state, int card) noexcept nogil:
    """Compares all eight bytes at once. `NO_CARD` finds the first empty column."""
    cdef uint64_t ones = 0x0101010101010101ULL
    cdef uint64_t others = state.top_cards ^ (ones * card)
    return lowest((others - ones) & ~others & (ones << 7)) >> 3


cdef inline int column_holding(const State* state, Cards card) noexcept nogil:
    """`card` is in some column's run."""
    cdef int column, found = 0
    for column in range(1, COLUMNS):
        found = column if state.runs[column] & card else found
    return found


cdef inline bint is_won(const State* state) noexcept nogil:
    return (state.tops | state.cells) == 0


cdef inline Cards fitting_on(const Game* game, Cards holders) noexcept nogil:
    return (holders if game.rules.by_suit else other_colour(holders)) >> 4


cdef inline Cards holders_of(const Game* game, Cards cards) noexcept nogil:
    return (cards if game.rules.by_suit else other_colour(cards)) << 4


cdef inline int digit_in_column(Cards run_beneath, int bed) noexcept nogil:
    if run_beneath:
        return ON_HOLDER + (suit_of(lowest(run_beneath)) >> 1)
    return AS_BASE if bed == NO_BED else ON_BED


cdef inline void shift_digit(const Game* game, Key* key, int card, int change) noexcept nogil:
    cdef uint64_t amount = game.digit_value[card] * <uint64_t>change
    cdef uint64_t second_word = 0 - <uint64_t>(card & 1)
    key.words[0] += amount & ~second_word
    key.words[1] += amount & second_word


cdef inline void set_run(const Game* game, State* state, int column, Cards run) noexcept nogil:
    """With no run left, the bed's own top run takes its place."""
    cdef const Bed* bed
    state.tops &= ~state.runs[column]
    state.empty_columns -= state.runs[column] == 0
    if run == 0:
        bed = &game.beds[bed_of(state, column)]
        run = bed.run
        state.beds = with_byte(state.beds, column, bed.under)
    state.runs[column] = run
    state.empty_columns += run == 0
    state.tops |= lowest_only(run)
    state.top_cards = with_byte(state.top_cards, column, lowest(run | only(NO_CARD)))


cdef inline void shift_foundation(
    const Game* game, State* state, int card, int change
) noexcept nogil:
    """`card` arrives at its foundation (+1) or leaves it (-1)."""
    state.home[suit_of(card)] += change
    state.needed ^= only(card) | only(card + 4)
    state.automatic = state.needed & taken_by(game.folded, state.home)
