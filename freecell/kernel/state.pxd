# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The search's representation of a position.

The *root* is the position that a search starts from. A card can only be placed where it fits, so
every later column is the bottom part of a root column, called its *bed*, with one run on top.
`Game` describes all the possible beds once for each search. A `State` then needs only each column's
run, as a set of cards, and the number of its bed.
"""

from libc.stdint cimport uint64_t, uint8_t

from freecell.kernel.cards cimport (
    DECK_SIZE, KINGS, NO_CARD, Cards, lowest, lowest_only, only, other_colour, suit_of,
)
from freecell.kernel.rules cimport BY_SUIT, KINGS_ONLY, Policy, Rules, taken_by

cdef enum:
    MAX_COLUMNS = 10
    CELL = 10  # A move's source and target are a column's index, `CELL` or `HOME`.
    HOME = 11
    FIELD_BITS = 6  # Enough for a card or a bed number, and ten such fields fit in one word.
    NO_BED = 0  # The bed number of a column that is empty or holds just one run.


cdef struct Bed:
    Cards cards
    Cards run  # The bed's own top run.
    int under  # The number of the bed beneath that run.


# Everything that stays the same during one search.
cdef struct Game:
    Rules rules
    Policy policy  # The autoplay that is applied as part of each move.
    int bed_count
    Bed beds[DECK_SIZE + 1]
    uint64_t digit_value[DECK_SIZE]  # The place value of each card's digit in a `Key`.


# Identifies a position exactly, whatever the order of its columns and cells. Each suit is a number
# of 13 digits in base 5, starting with the ace's, and each digit says what its card lies on.
# `AT_HOME` is a sixth digit value. That is still unambiguous, because the cards at home are always
# the leading digits. The largest number, 5^13 + … + 5, fits in 32 bits.
cdef struct Key:
    uint64_t words[2]

cdef enum Digit:
    ON_BED = 0
    IN_CELL = 1
    AS_BASE = 2  # At the bottom of a column.
    ON_HOLDER = 3  # On a card that it fits. There can be two such cards, so 4 is used too.
    AT_HOME = 5


cdef struct State:
    Cards runs[MAX_COLUMNS]  # Those beyond `rules.columns` are empty sets, and are never used.
    Key key
    Cards cells
    Cards tops  # The uncovered card of each column.
    Cards needed  # The next card for each foundation.
    Cards automatic  # The needed cards that autoplay takes as soon as they are uncovered.
    uint64_t top_cards  # Each column's top card, a field for each column.
    uint64_t beds  # Each column's bed number, a field for each column.
    uint8_t home[4]  # The number of cards on each foundation.
    uint8_t free_cells
    uint8_t empty_columns


cdef inline int field_at(uint64_t word, int index) noexcept nogil:
    return (word >> (FIELD_BITS * index)) & 0x3F


cdef inline uint64_t with_field(uint64_t word, int index, uint64_t value) noexcept nogil:
    return (word & ~(0x3FULL << (FIELD_BITS * index))) | value << (FIELD_BITS * index)


cdef inline int bed_of(const State* state, int column) noexcept nogil:
    return field_at(state.beds, column)


cdef inline int top_of(const State* state, int column) noexcept nogil:
    return field_at(state.top_cards, column)


cdef inline int column_topped_by(const State* state, int card) noexcept nogil:
    """The column whose top card is `card`, or with `NO_CARD` the first empty column.

    There must be such a column. All the fields of `top_cards` are compared at once.
    """
    cdef uint64_t ones = 0x041041041041041ULL  # The lowest bit of each field.
    cdef uint64_t others = state.top_cards ^ (ones * card)
    return <unsigned>lowest((others - ones) & ~others & (ones << (FIELD_BITS - 1))) // FIELD_BITS


cdef inline int column_holding(const State* state, Cards card) noexcept nogil:
    """The column whose run contains `card`, a set of one card; column 0 if none does."""
    cdef int column, found = 0
    for column in range(1, MAX_COLUMNS):
        found = column if state.runs[column] & card else found
    return found


cdef inline bint is_won(const State* state) noexcept nogil:
    return (state.tops | state.cells) == 0


cdef inline bint same_key(Key one, Key other) noexcept nogil:
    return one.words[0] == other.words[0] and one.words[1] == other.words[1]


cdef inline Cards fitting_on(const Game* game, Cards holders) noexcept nogil:
    """The cards that fit on any of `holders`."""
    return (holders if game.rules.build == BY_SUIT else other_colour(holders)) >> 4


cdef inline Cards fitting_in_empty(const Game* game, Cards cards) noexcept nogil:
    """Those of `cards` that may go into an empty column."""
    return cards & KINGS if game.rules.empty_columns == KINGS_ONLY else cards


cdef inline Cards holders_of(const Game* game, Cards cards) noexcept nogil:
    """The *holders* of `cards`: the cards that any of them fits on."""
    return (cards if game.rules.build == BY_SUIT else other_colour(cards)) << 4


cdef inline int digit_in_column(Cards run_beneath, int bed) noexcept nogil:
    """The key digit of a card in a column, given the part of its run that lies beneath it."""
    if run_beneath:
        return ON_HOLDER + (suit_of(lowest(run_beneath)) >> 1)
    return AS_BASE if bed == NO_BED else ON_BED


cdef inline void change_digit(const Game* game, Key* key, int card, int change) noexcept nogil:
    """Add `change` to `card`'s digit in `key`."""
    cdef uint64_t amount = game.digit_value[card] * <uint64_t>change
    cdef uint64_t second_word = 0 - <uint64_t>(card & 1)
    key.words[0] += amount & ~second_word
    key.words[1] += amount & second_word


cdef inline void set_run(const Game* game, State* state, int column, Cards run) noexcept nogil:
    """Replace a column's run. If `run` is empty, the bed's top run becomes the column's run."""
    cdef const Bed* bed
    state.tops &= ~state.runs[column]
    state.empty_columns -= state.runs[column] == 0
    if run == 0:
        bed = &game.beds[bed_of(state, column)]
        run = bed.run
        state.beds = with_field(state.beds, column, bed.under)
    state.runs[column] = run
    state.empty_columns += run == 0
    state.tops |= lowest_only(run)
    state.top_cards = with_field(state.top_cards, column, lowest(run | only(NO_CARD)))


cdef inline void change_foundation(
    const Game* game, State* state, int card, int change
) noexcept nogil:
    """Put `card` on its foundation (`change` is 1) or take it off (`change` is -1)."""
    state.home[suit_of(card)] += change
    state.needed ^= only(card) | only(card + 4)
    state.automatic = state.needed & taken_by(game.policy, state.home)
