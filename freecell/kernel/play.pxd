# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Making a move, and what can be told about one without making it."""

from libc.stdint cimport uint8_t

from freecell.kernel.cards cimport Cards, lowest, lowest_only, only, up_to
from freecell.kernel.state cimport (
    AT_HOME, CELL, COLUMNS, HOME, IN_CELL, Game, Key, State, bed_of, column_topped_by,
    digit_in_column, set_run, shift_digit, shift_foundation, top_of,
)


cdef struct Move:
    uint8_t card  # With all that lies on it.
    uint8_t source
    uint8_t target
    uint8_t padding  # Four bytes copy in one go.


# A move without column numbers, so it also suits the same position in another order.
cdef struct Step:
    uint8_t card
    uint8_t onto  # A card, or one of these:

cdef enum:
    TO_CELL = 61
    TO_HOME = 62
    TO_EMPTY_COLUMN = 63  # As `NO_CARD`, the top of an empty column.


cdef inline Cards cards_moved(const State* state, Move move) noexcept nogil:
    if move.source < COLUMNS:
        return state.runs[move.source] & up_to(move.card)
    return only(move.card)


cdef inline int digit_at(const State* state, int card, int place) noexcept nogil:
    if place < COLUMNS:
        return digit_in_column(state.runs[place] & ~up_to(card), bed_of(state, place))
    return IN_CELL if place == CELL else AT_HOME


cdef inline Key key_after(const Game* game, const State* state, Move move) noexcept nogil:
    """Before any autoplay. Only the moved run's first card changes what it lies on."""
    cdef Key key = state.key
    shift_digit(
        game,
        &key,
        move.card,
        digit_at(state, move.card, move.target) - digit_at(state, move.card, move.source),
    )
    return key


cdef inline Cards uncovered_by(const Game* game, const State* state, Move move) noexcept nogil:
    if move.source >= COLUMNS:
        return 0
    cdef Cards left = state.runs[move.source] & ~up_to(move.card)
    return lowest_only(left if left else game.beds[bed_of(state, move.source)].run)


cdef inline bint sends_home(const Game* game, const State* state, Move move) noexcept nogil:
    return move.target == HOME or (uncovered_by(game, state, move) & state.automatic) != 0


cdef inline void shift_cards(const Game* game, State* state, Move move) noexcept nogil:
    """All of a move but its key and its autoplay."""
    cdef Cards cards = cards_moved(state, move)
    if move.source < COLUMNS:
        set_run(game, state, move.source, state.runs[move.source] ^ cards)
    elif move.source == CELL:
        state.cells ^= cards
        state.free_cells += 1
    else:
        shift_foundation(game, state, move.card, -1)

    if move.target < COLUMNS:
        set_run(game, state, move.target, state.runs[move.target] | cards)
    elif move.target == CELL:
        state.cells |= cards
        state.free_cells -= 1
    else:
        shift_foundation(game, state, move.card, 1)


cdef inline void play_alone(const Game* game, State* state, Move move) noexcept nogil:
    state.key = key_after(game, state, move)
    shift_cards(game, state, move)


cdef inline Move move_home(const State* state, int card) noexcept nogil:
    """`card` is in a cell or on top of a column."""
    return Move(card, CELL if state.cells & only(card) else column_topped_by(state, card), HOME, 0)


cdef inline Cards due_home(const State* state) noexcept nogil:
    return state.automatic & (state.tops | state.cells)


cdef inline void autoplay(const Game* game, State* state) noexcept nogil:
    while due_home(state):
        play_alone(game, state, move_home(state, lowest(due_home(state))))


cdef inline void play(const Game* game, State* state, Move move) noexcept nogil:
    play_alone(game, state, move)
    autoplay(game, state)


cdef inline Step step_of(const State* state, Move move) noexcept nogil:
    if move.target < COLUMNS:
        return Step(move.card, top_of(state, move.target))
    return Step(move.card, TO_CELL if move.target == CELL else TO_HOME)


cdef inline Move move_of(const State* state, Step step) noexcept nogil:
    cdef Move move = Move(step.card, CELL if state.cells & only(step.card) else HOME, HOME, 0)
    cdef int column
    for column in range(COLUMNS):
        if state.runs[column] & only(step.card):
            move.source = column
    if step.onto == TO_CELL:
        move.target = CELL
    elif step.onto != TO_HOME:
        move.target = column_topped_by(state, step.onto)
    return move
