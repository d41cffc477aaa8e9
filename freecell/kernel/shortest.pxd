# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Iterative deepening (IDA*), which proves that a win is the shortest or finds the shortest.

Each round searches depth first for a win that costs at most `threshold`, and prunes with a lower
bound. The lowest cost of reaching each position is kept between rounds, so that a round does not
repeat its work. The search can be paused and resumed.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t, uint8_t

from freecell.kernel.budget cimport Budget, Buffer, release, reserve, spend_position
from freecell.kernel.cards cimport lowest, rank_of, suit_of
from freecell.kernel.deadlock_cycles cimport Deadlocks, start_deadlocks
from freecell.kernel.line cimport Line, set_length, steps_of
from freecell.kernel.macro_moves cimport MAX_MACRO_MOVES, MacroMove, list_macro_moves
from freecell.kernel.moves cimport MAX_MOVES, Moves, dominant_cards, list_moves
from freecell.kernel.play cimport Move, move_home, play, step_of
from freecell.kernel.rules cimport SINGLE, is_manual
from freecell.kernel.scorer cimport Scorer, run_min_moves
from freecell.kernel.seen cimport (
    Seen, clear_seen, find_or_add, hash_of, prefetch_slot, release_seen, reserve_keys,
)
from freecell.kernel.state cimport CELL, HOME, Game, State, bed_of, is_won, top_of

cdef enum:
    MAX_PROOF_COST = 120  # No proof is tried for a win that costs this much or more.
    MAX_PATH_LENGTH = MAX_PROOF_COST + 53  # Add the root, and 52 moves home that cost nothing.

cdef enum ShortestEnd:
    PAUSED
    PROVED
    GIVEN_UP


cdef struct Branch:
    State state
    MacroMove macro  # The move that led to this position.
    uint8_t depth
    uint8_t cost


cdef struct Visit:
    uint8_t cost
    uint8_t threshold


cdef struct Shortest:
    const Game* game
    const Scorer* scorer
    State root
    bint uses_macro_moves
    int threshold  # Earlier rounds have proved that no win costs less.
    Deadlocks deadlocks
    Seen seen
    Buffer visits  # For each seen position, its lowest cost and the last round that reached it.
    Buffer branches  # A stack of the positions that have yet to be expanded.
    size_t count  # The height of that stack.
    MacroMove path[MAX_PATH_LENGTH]


cdef inline bint uses_macro_moves(const Game* game) noexcept nogil:
    return game.rules.runs == SINGLE and is_manual(&game.rules) and not game.rules.take_back


cdef inline int lower_bound(const Scorer* scorer, const State* state) noexcept nogil:
    """No win from `state` costs less than this."""
    cdef int column, bed, min_moves = 0
    for column in range(scorer.game.rules.columns):
        bed = bed_of(state, column)
        min_moves += scorer.beds[bed].min_moves + run_min_moves(
            scorer, &scorer.beds[bed], state.runs[column]
        )
    return min_moves


cdef inline void make_move(const Game* game, State* state, Move move, Line* line) noexcept nogil:
    """Play `move`, and append it to `line` unless that is NULL."""
    if line:
        steps_of(line)[line.length] = step_of(state, move)
        line.length += 1
    play(game, state, move)


cdef inline void play_macro_move(
    const Shortest* search, State* state, MacroMove macro, Line* line
) noexcept nogil:
    """Play `macro` and, under a manual policy, send the dominant cards home.

    The steps are appended to `line` unless it is NULL. The caller must have reserved space for
    them.
    """
    cdef const Game* game = search.game
    cdef Move move = macro.move
    cdef int index, column
    for index in range(macro.from_source + macro.from_target):
        column = move.source if index < macro.from_source else move.target
        make_move(game, state, Move(top_of(state, column), column, CELL, 0), line)
    if move.target != HOME or rank_of(move.card) >= state.home[suit_of(move.card)]:
        make_move(game, state, move, line)
    while is_manual(&game.rules) and dominant_cards(game, state):
        make_move(game, state, move_home(state, lowest(dominant_cards(game, state))), line)


cdef inline int list_plain_moves(
    const Game* game, const State* state, MacroMove* macros
) noexcept nogil:
    """List the ordinary moves, each as a macro move of one step, and return their number.

    Under a manual policy a move home costs nothing. A take-back then costs two, because the card
    has to go home a second time.
    """
    cdef Moves moves
    cdef Move move
    cdef int index, cost = 1
    list_moves(game, state, &moves, True)
    for index in range(moves.count):
        move = moves.items[index]
        if is_manual(&game.rules):
            cost = (move.target != HOME) + (move.source == HOME)
        macros[index] = MacroMove(move, 0, 0, cost)
    return moves.count


cdef inline void expand(Shortest* search, const Branch* parent) noexcept nogil:
    """Push the children of `parent` that may still win within the threshold.

    All the keys are computed and prefetched first, so that the cache misses overlap.
    """
    cdef MacroMove macros[MAX_MACRO_MOVES + 1]
    cdef uint64_t hashes[MAX_MACRO_MOVES]
    cdef Branch* first = <Branch*>search.branches.data + search.count
    cdef Branch* child = first
    cdef int index, count, max_cost = search.threshold - parent.cost
    if search.uses_macro_moves:
        count = list_macro_moves(search.game, &parent.state, &search.deadlocks, max_cost, macros)
    else:
        count = list_plain_moves(search.game, &parent.state, macros)
    for index in range(count):
        child.state, child.macro = parent.state, macros[index]
        child.depth, child.cost = parent.depth + 1, parent.cost + macros[index].cost
        play_macro_move(search, &child.state, macros[index], NULL)
        if search.uses_macro_moves or child.cost + lower_bound(search.scorer, &child.state) <= (
            search.threshold
        ):
            hashes[child - first] = hash_of(child.state.key)
            prefetch_slot(&search.seen, hashes[child - first])
            child += 1
    for index in range(child - first):
        if record_visit(search, &first[index], hashes[index]):
            (<Branch*>search.branches.data)[search.count] = first[index]
            search.count += 1


cdef inline bint record_visit(
    Shortest* search, const Branch* branch, uint64_t hashed
) noexcept nogil:
    """Record a visit to a position, and return whether the position should be expanded.

    It should not be if it was ever reached at a lower cost, or at the same cost in this round.
    """
    cdef uint32_t known = search.seen.count
    cdef uint32_t number = find_or_add(&search.seen, branch.state.key, hashed)
    cdef Visit* last = <Visit*>search.visits.data + number
    if number < known and last.cost < branch.cost + (last.threshold == search.threshold):
        return False
    last[0] = Visit(branch.cost, search.threshold)
    return True


cdef inline bint reserve_branches(Budget* budget, Shortest* search) noexcept nogil:
    cdef size_t most = MAX_MACRO_MOVES if search.uses_macro_moves else MAX_MOVES
    return (
        reserve_keys(budget, &search.seen, most)
        and reserve(budget, &search.visits, (search.seen.count + most) * sizeof(Visit))
        and reserve(budget, &search.branches, (search.count + most + 1) * sizeof(Branch))
    )


cdef inline void start_round(Shortest* search, int threshold) noexcept nogil:
    cdef Branch* branch = <Branch*>search.branches.data
    branch.state, branch.depth, branch.cost = search.root, 0, 0
    search.threshold, search.count = threshold, 1
    record_visit(search, branch, hash_of(search.root.key))


cdef inline bint start_shortest(
    Budget* budget, Shortest* search, const Scorer* scorer, const State* root, int cache_bits
) noexcept nogil:
    """Set up the first round. `scorer` must have been prepared for `root`."""
    search.game, search.scorer, search.root = scorer.game, scorer, root[0]
    search.uses_macro_moves = uses_macro_moves(scorer.game)
    search.count = 0
    if not (
        clear_seen(budget, &search.seen, 2 * MAX_MACRO_MOVES if search.uses_macro_moves else 0)
        and reserve_branches(budget, search)
        and start_deadlocks(budget, &search.deadlocks, scorer.game, root, cache_bits)
    ):
        return False
    start_round(search, lower_bound(scorer, root))
    return True


cdef inline bint read_win(Budget* budget, Shortest* search, int depth, Line* line) noexcept nogil:
    cdef State state = search.root
    cdef int index
    if line == NULL or not set_length(budget, line, MAX_PROOF_COST + 52):
        return False
    line.length = 0
    for index in range(1, depth + 1):
        play_macro_move(search, &state, search.path[index], line)
    return True


cdef inline ShortestEnd run_shortest(
    Budget* budget, Shortest* search, int cost_to_beat, int64_t positions, Line* line
) noexcept nogil:
    """Resume the search for at most `positions` more positions.

    A win that costs less than `cost_to_beat` replaces `line`. If `line` is NULL, finding such a win
    ends the search with `GIVEN_UP`.
    """
    cdef int64_t pause_at = budget.positions + positions
    cdef Branch branch
    while search.threshold < cost_to_beat:
        if budget.positions >= pause_at:
            return PAUSED
        if not (reserve_branches(budget, search) and spend_position(budget)):
            return GIVEN_UP
        search.count -= 1
        branch = (<Branch*>search.branches.data)[search.count]
        search.path[branch.depth] = branch.macro
        if is_won(&branch.state):
            return PROVED if read_win(budget, search, branch.depth, line) else GIVEN_UP
        expand(search, &branch)
        if not search.count:
            start_round(search, search.threshold + 1)
    return PROVED


cdef inline void release_shortest(Budget* budget, Shortest* search) noexcept nogil:
    release_seen(budget, &search.seen)
    release(budget, &search.visits)
    release(budget, &search.branches)
    release(budget, &search.deadlocks.cache)
