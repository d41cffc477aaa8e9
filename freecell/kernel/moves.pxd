# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Lists the legal moves of a position, without scores, for the two exhaustive searches.

Empty columns are interchangeable, so only the first is used as a target. Moves that lead back to
the same position are left out.
"""

from freecell.kernel.cards cimport NO_CARD, Cards, highest, lowest, only, rank_of, ranks_below
from freecell.kernel.play cimport TO_CELL, TO_EMPTY_COLUMN, TO_HOME, Move, Step, move_home
from freecell.kernel.rules cimport (
    BY_SUIT, autoplay_can_lose, longest_run, taken_by, two_ahead_cards,
)
from freecell.kernel.state cimport (
    CELL, HOME, MAX_COLUMNS, NO_BED, Game, Key, State, bed_of, column_holding, column_topped_by,
    fitting_in_empty, fitting_on, holders_of, same_key, top_of,
)

cdef enum:
    # Every card into an empty column, two cards onto each top, each top into a cell, and four cards
    # home. One more slot is for code that writes a move before it knows whether to keep it.
    MAX_MOVES = 52 + 2 * MAX_COLUMNS + MAX_COLUMNS + 4 + 1


cdef struct Moves:
    int count
    Move items[MAX_MOVES]


# A step that may not be played in one position, or with `until_home` in any that has its
# foundations.
cdef struct Ban:
    Step step
    bint until_home
    Key key
    Cards needed


cdef inline bint is_banned(const Ban* ban, const State* state, Step step) noexcept nogil:
    if ban == NULL or step.card != ban.step.card or step.onto != ban.step.onto:
        return False
    return state.needed == ban.needed if ban.until_home else same_key(state.key, ban.key)


cdef inline void add_if(
    Moves* moves, bint condition, int card, int source, int target
) noexcept nogil:
    """Add a move if `condition` holds. It avoids a branch, which would often be mispredicted."""
    moves.items[moves.count] = Move(card, source, target, 0)
    moves.count += condition


cdef inline void add_onto_tops(
    const Game* game, const State* state, Moves* moves, Cards cards, int source
) noexcept nogil:
    cdef Cards holders
    cdef int card
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        holders = holders_of(game, only(card)) & state.tops
        while holders:
            add_if(moves, True, card, source, column_topped_by(state, lowest(holders)))
            holders &= holders - 1


cdef inline void add_into_empty(
    const Game* game, const State* state, Moves* moves, Cards cards, int source
) noexcept nogil:
    cdef int target = column_topped_by(state, NO_CARD)
    cards = fitting_in_empty(game, cards)
    while cards:
        add_if(moves, True, lowest(cards), source, target)
        cards &= cards - 1


cdef inline int run_limit(const Game* game, const State* state, int spare_columns) noexcept nogil:
    return longest_run(&game.rules, state.free_cells, spare_columns)


cdef inline Cards movable(const State* state, int column, int limit) noexcept nogil:
    """The cards of a column's run that can lead a move of at most `limit` cards."""
    return state.runs[column] & ranks_below(rank_of(top_of(state, column)) + limit)


cdef inline Cards returnable(const Game* game, const State* state) noexcept nogil:
    """The foundations' top cards, except those that autoplay would send straight home again."""
    return (state.needed >> 4) & ~taken_by(game.policy, state.home)


cdef inline void list_moves(
    const Game* game, const State* state, Moves* moves, bint supermoves
) noexcept nogil:
    cdef Cards wanted = fitting_on(game, state.tops)
    cdef Cards cards = state.needed & (state.tops | state.cells)
    cdef int limit = run_limit(game, state, state.empty_columns) if supermoves else 1
    cdef int column

    moves.count = 0
    if state.free_cells:
        for column in range(game.rules.columns):
            add_if(moves, state.runs[column] != 0, top_of(state, column), column, CELL)
    if state.empty_columns:
        list_moves_into_empty(game, state, moves, supermoves)
    if game.rules.take_back:
        add_onto_tops(game, state, moves, returnable(game, state) & wanted, HOME)
    add_onto_tops(game, state, moves, state.cells & wanted, CELL)
    for column in range(game.rules.columns):
        if state.runs[column] & wanted:
            add_onto_tops(game, state, moves, movable(state, column, limit) & wanted, column)
    while cards:
        moves.items[moves.count] = move_home(state, lowest(cards))
        moves.count += 1
        cards &= cards - 1


cdef inline void list_moves_into_empty(
    const Game* game, const State* state, Moves* moves, bint supermoves
) noexcept nogil:
    cdef int limit = run_limit(game, state, state.empty_columns - 1) if supermoves else 1
    cdef Cards cards
    cdef int column
    for column in range(game.rules.columns):
        cards = movable(state, column, limit)
        if bed_of(state, column) == NO_BED:
            cards &= ~only(highest(state.runs[column] | 1))  # Moving a whole column is pointless.
        add_into_empty(game, state, moves, cards, column)
    add_into_empty(game, state, moves, state.cells, CELL)
    if game.rules.take_back:
        add_into_empty(game, state, moves, returnable(game, state), HOME)


cdef inline Cards dominant_cards(const Game* game, const State* state) noexcept nogil:
    """The cards that can go home now without ever losing a win (Blake and Gent, JAIR 2026).

    Their theorem does not hold if autoplay could then force a losing move, so in such a game there
    are none.
    """
    cdef Cards ready = state.needed & (state.tops | state.cells)
    if not ready or game.rules.build == BY_SUIT:
        return ready
    return 0 if autoplay_can_lose(&game.rules) else ready & two_ahead_cards(state.home)


cdef inline void list_moves_to_win(
    const Game* game, const State* state, Moves* moves, bint supermoves
) noexcept nogil:
    """List enough moves to find a win if there is one, though not always the shortest win."""
    cdef Cards dominant = dominant_cards(game, state)
    if dominant:
        moves.items[0] = move_home(state, lowest(dominant))
        moves.count = 1
    else:
        list_moves(game, state, moves, supermoves)


cdef inline bint can_play(const Game* game, const State* state, Step step) noexcept nogil:
    """Whether `step` is legal. Unlike `list_moves`, this allows a move that changes nothing."""
    cdef Cards card = only(step.card), uncovered = state.tops | state.cells
    cdef bint into_empty = step.onto == TO_EMPTY_COLUMN
    if step.onto == TO_HOME:
        return (card & uncovered & state.needed) != 0
    if step.onto == TO_CELL:
        return card & uncovered and state.free_cells
    if into_empty and not (state.empty_columns and fitting_in_empty(game, card)):
        return False
    if not (into_empty or card & fitting_on(game, only(step.onto) & state.tops)):
        return False
    if card & state.cells or game.rules.take_back and card & state.needed >> 4:
        return True
    cdef int limit = run_limit(game, state, state.empty_columns - into_empty)
    return (card & movable(state, column_holding(state, card), limit)) != 0
