# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Plays a move, and works out its effects without playing it."""

from libc.stdint cimport uint8_t

from freecell.kernel.cards cimport Cards, lowest, lowest_only, only, up_to
from freecell.kernel.rules cimport is_manual
from freecell.kernel.state cimport (
    AT_HOME, CELL, HOME, IN_CELL, MAX_COLUMNS, Game, Key, State, bed_of, change_digit,
    change_foundation, column_topped_by, digit_in_column, set_run, top_of,
)


cdef struct Move:
    uint8_t card  # The cards that lie on this one move with it.
    uint8_t source
    uint8_t target
    uint8_t padding  # Four bytes are copied in one instruction.


# A move described by cards, not column numbers, so it is valid for any order of the columns.
cdef struct Step:
    uint8_t card
    uint8_t onto  # A card, or one of the three values below.

cdef enum:
    TO_CELL = 61
    TO_HOME = 62
    TO_EMPTY_COLUMN = 63  # Equal to `NO_CARD`, which is the top card of an empty column.


cdef inline Cards cards_moved(const State* state, Move move) noexcept nogil:
    if move.source < MAX_COLUMNS:
        return state.runs[move.source] & up_to(move.card)
    return only(move.card)


cdef inline int digit_at(const State* state, int card, int place) noexcept nogil:
    """The key digit that `card` has, or would have, in `place`."""
    if place < MAX_COLUMNS:
        return digit_in_column(state.runs[place] & ~up_to(card), bed_of(state, place))
    return IN_CELL if place == CELL else AT_HOME


cdef inline Key key_after(const Game* game, const State* state, Move move) noexcept nogil:
    """The key after `move` but before autoplay. Only the digit of `move.card` changes."""
    cdef Key key = state.key
    change_digit(
        game,
        &key,
        move.card,
        digit_at(state, move.card, move.target) - digit_at(state, move.card, move.source),
    )
    return key


cdef inline Cards uncovered_by(const Game* game, const State* state, Move move) noexcept nogil:
    """The set of the one card that `move` uncovers, or the empty set."""
    if move.source >= MAX_COLUMNS:
        return 0
    cdef Cards left = state.runs[move.source] & ~up_to(move.card)
    return lowest_only(left if left else game.beds[bed_of(state, move.source)].run)


cdef inline bint may_send_home(const Game* game, const State* state, Move move) noexcept nogil:
    """False if no card goes home, either by `move` itself or by the autoplay after it."""
    cdef Cards uncovered = uncovered_by(game, state, move) | state.tops | state.cells
    return move.target == HOME or (uncovered & state.automatic) != 0


cdef inline void move_cards(const Game* game, State* state, Move move) noexcept nogil:
    """Move the cards, without updating the key or running autoplay."""
    cdef Cards cards = cards_moved(state, move)
    if move.source < MAX_COLUMNS:
        set_run(game, state, move.source, state.runs[move.source] ^ cards)
    elif move.source == CELL:
        state.cells ^= cards
        state.free_cells += 1
    else:
        change_foundation(game, state, move.card, -1)

    if move.target < MAX_COLUMNS:
        set_run(game, state, move.target, state.runs[move.target] | cards)
    elif move.target == CELL:
        state.cells |= cards
        state.free_cells -= 1
    else:
        change_foundation(game, state, move.card, 1)


cdef inline void play_without_autoplay(const Game* game, State* state, Move move) noexcept nogil:
    state.key = key_after(game, state, move)
    move_cards(game, state, move)


cdef inline Move move_home(const State* state, int card) noexcept nogil:
    """The move that sends `card` home. The card must be in a cell or on top of a column."""
    return Move(card, CELL if state.cells & only(card) else column_topped_by(state, card), HOME, 0)


cdef inline Cards due_home(const State* state) noexcept nogil:
    """The cards that autoplay would take right now."""
    return state.automatic & (state.tops | state.cells)


cdef inline void autoplay(const Game* game, State* state) noexcept nogil:
    while due_home(state):
        play_without_autoplay(game, state, move_home(state, lowest(due_home(state))))


cdef inline void autoplay_at_start(const Game* game, State* state) noexcept nogil:
    """Run the autoplay that comes before the first move, if the rules have any.

    A manual policy always has it here, because most of its cards are the player's own moves home.
    """
    if game.rules.autoplay_at_start or is_manual(&game.rules):
        autoplay(game, state)


cdef inline void play(const Game* game, State* state, Move move) noexcept nogil:
    play_without_autoplay(game, state, move)
    autoplay(game, state)


cdef inline Key key_after_autoplay(const Game* game, const State* state, Move move) noexcept nogil:
    """The key after `play`. Most moves allow a short cut that does not build the position."""
    if not may_send_home(game, state, move):
        return key_after(game, state, move)
    cdef State child = state[0]
    play(game, &child, move)
    return child.key


cdef inline Step step_of(const State* state, Move move) noexcept nogil:
    if move.target < MAX_COLUMNS:
        return Step(move.card, top_of(state, move.target))
    return Step(move.card, TO_CELL if move.target == CELL else TO_HOME)


cdef inline Move move_of(const State* state, Step step) noexcept nogil:
    cdef Move move = Move(step.card, CELL if state.cells & only(step.card) else HOME, HOME, 0)
    cdef int column
    for column in range(MAX_COLUMNS):
        if state.runs[column] & only(step.card):
            move.source = column
    if step.onto == TO_CELL:
        move.target = CELL
    elif step.onto != TO_HOME:
        move.target = column_topped_by(state, step.onto)
    return move


cdef inline void play_step(const Game* game, State* state, Step step) noexcept nogil:
    play(game, state, move_of(state, step))
