# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Keys and swaps for searching the shapes of positions. docs/engine.md has the argument.

*Twins* are two cards of the same rank and colour. A card is *loose* if it is in a cell or a run,
unless it is a *fixed head*: the bottom card of a run, lying where no move could have put it.
Positions have the same *shape* if they differ only in which of two loose twins is where.
"""

from libc.stdint cimport uint8_t

from freecell.kernel.cards cimport (
    DECK_SIZE, KING, RED, Cards, highest, lowest, only, rank_of, twins_of,
)
from freecell.kernel.play cimport Move, cards_moved, move_cards, move_home, play
from freecell.kernel.state cimport (
    MAX_COLUMNS, NO_BED, Game, Key, State, bed_of, column_holding, fitting_in_empty, set_run,
)

cdef enum:
    CODE_BITS = 10
    EMPTY_CODE = (1 << CODE_BITS) - 1
    COLUMN_BITS = 4
    COLUMN_MASK = (1 << COLUMN_BITS) - 1
    # The key is full: each of its two words has 8 bits for two foundations, 50 for five of the
    # `MAX_COLUMNS` codes, and 6 for pairs that are told apart.
    MAX_PAIRS_APART = 12


# A position's columns, sorted by a code that says what each holds but not which twins. An entry is
# a code followed by the column's number.
cdef struct Codes:
    int entries[MAX_COLUMNS]
    uint8_t places[MAX_COLUMNS]  # For each column, the index of its entry.


cdef inline Cards fixed_head(const Game* game, Cards run, int bed) noexcept nogil:
    """The set of the run's bottom card if that is a fixed head, or else the empty set."""
    cdef Cards head = run & only(highest(run | 1))
    return head if bed != NO_BED else head ^ fitting_in_empty(game, head)


cdef inline int entry_for(const Game* game, Cards run, int bed, int column) noexcept nogil:
    """The code combines a number for the run's head with the rank of its top card.

    A misfit has its bed's number, and a loose head one of 26 numbers for the pairs of twins.
    A fixed head with no bed exists only in kings-only games. There the numbers of the lower pairs
    are unused, so such a head uses its column's index.
    """
    cdef int head = bed, card
    if not run:
        return EMPTY_CODE << COLUMN_BITS | column
    if bed == NO_BED:
        card, head = highest(run), DECK_SIZE + column
        if fitting_in_empty(game, only(card)):
            head = DECK_SIZE + 2 * rank_of(card) + ((RED >> card) & 1)
    return (head * (KING + 1) + rank_of(lowest(run))) << COLUMN_BITS | column


cdef inline void sort_codes(Codes* codes) noexcept nogil:
    """Insertion sort, as the entries are nearly in order already."""
    cdef int index, place, entry
    for index in range(1, MAX_COLUMNS):
        entry, place = codes.entries[index], index
        if codes.entries[index - 1] > entry:
            while place and codes.entries[place - 1] > entry:
                codes.entries[place] = codes.entries[place - 1]
                place -= 1
            codes.entries[place] = entry


cdef inline Codes codes_of(const Game* game, const State* state) noexcept nogil:
    cdef Codes codes
    cdef int column, place
    for column in range(MAX_COLUMNS):
        codes.entries[column] = entry_for(game, state.runs[column], bed_of(state, column), column)
    sort_codes(&codes)
    for place in range(MAX_COLUMNS):
        codes.places[codes.entries[place] & COLUMN_MASK] = place
    return codes


cdef inline Key pack(const Codes* codes, const State* state) noexcept nogil:
    """Put the foundations and the codes into a key. The cells hold whatever is left."""
    cdef Key key
    cdef int place
    key.words[0] = state.home[0] << 4 | state.home[1]
    key.words[1] = state.home[2] << 4 | state.home[3]
    for place in range(MAX_COLUMNS):
        key.words[place & 1] <<= CODE_BITS
        key.words[place & 1] |= codes.entries[place] >> COLUMN_BITS
    return key


cdef inline void tell_apart(
    Key* key, const Codes* codes, const State* state, Cards apart
) noexcept nogil:
    """Add a bit for each pair in `apart`, which says which twin comes first in the sorted runs.

    A card in a cell counts as last. If neither twin is in a run, the bit is 0.
    """
    cdef Cards run, first = 0, later = 0
    cdef int place, bit = 0
    for place in range(MAX_COLUMNS):
        run = state.runs[codes.entries[place] & COLUMN_MASK]
        first |= run & ~later
        later |= twins_of(run)
    while apart:
        key.words[bit & 1] |= ((first >> lowest(apart)) & 1) << (63 - bit // 2)
        apart ^= only(lowest(apart)) | twins_of(only(lowest(apart)))
        bit += 1


cdef inline Key shape_key(const Game* game, const State* state, Cards apart) noexcept nogil:
    """The exact key of the position's shape, in which the twins in `apart` count as different."""
    cdef Codes codes = codes_of(game, state)
    cdef Key key = pack(&codes, state)
    if apart:
        tell_apart(&key, &codes, state, apart)
    return key


cdef inline Key shape_key_after(
    const Game* game, const State* state, Codes codes, Move move, Cards apart
) noexcept nogil:
    """`shape_key` after a move that changes no foundation, from the `codes` of `state`."""
    cdef Cards run, cards = cards_moved(state, move)
    cdef int bed
    cdef State child
    if move.source < MAX_COLUMNS:
        run, bed = state.runs[move.source] ^ cards, bed_of(state, move.source)
        if not run:
            run, bed = game.beds[bed].run, game.beds[bed].under
        codes.entries[codes.places[move.source]] = entry_for(game, run, bed, move.source)
    if move.target < MAX_COLUMNS:
        run, bed = state.runs[move.target] | cards, bed_of(state, move.target)
        codes.entries[codes.places[move.target]] = entry_for(game, run, bed, move.target)
    sort_codes(&codes)
    cdef Key key = pack(&codes, state)
    if apart:
        child = state[0]
        move_cards(game, &child, move)
        tell_apart(&key, &codes, &child, apart)
    return key


cdef inline Cards swappable(const Game* game, const State* state, Cards apart) noexcept nogil:
    """The needed cards that are loose but covered, and whose twin is loose and uncovered."""
    cdef Cards uncovered = state.tops | state.cells
    cdef Cards cards = state.needed & ~apart & ~uncovered & twins_of(uncovered)
    cdef Cards loose = state.cells
    cdef int column
    if not cards:
        return 0
    for column in range(game.rules.columns):
        loose |= state.runs[column] ^ fixed_head(game, state.runs[column], bed_of(state, column))
    return cards & loose & twins_of(loose)


cdef inline void swap_and_send_home(const Game* game, State* state, int card) noexcept nogil:
    """Exchange a `swappable` card with its twin, and send it home. `state.key` becomes invalid."""
    cdef Cards pair = only(card) | twins_of(only(card))
    cdef Move move = move_home(state, lowest(pair ^ only(card)))
    cdef int column = column_holding(state, only(card))
    state.runs[column] ^= pair
    if move.source < MAX_COLUMNS:
        set_run(game, state, move.source, state.runs[move.source] ^ pair)
    else:
        state.cells ^= pair
    move.card = card
    play(game, state, move)
