# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Depth-first search of every reachable position, or of one position of each shape.

It uses no scores, and stores little besides keys. It can be paused and resumed. proof.pxd decides
what its result proves.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from freecell.kernel.budget cimport (
    OUT_OF_MEMORY, OUT_OF_MOVES, UNDECIDED, WON, Budget, Buffer, Outcome, release, reserve,
    spend_position,
)
from freecell.kernel.cards cimport NO_CARD, Cards, lowest, lowest_only, twins_of
from freecell.kernel.moves cimport MAX_MOVES, Moves, dominant_cards, list_moves, list_moves_to_win
from freecell.kernel.path cimport (
    Path, backtrack, descend, frame_at, release_path, reserve_frame, start_path, state_at,
)
from freecell.kernel.play cimport Move, key_after_autoplay, may_send_home, play
from freecell.kernel.rules cimport UNLIMITED, autoplay_can_lose
from freecell.kernel.seen cimport (
    Seen, add_if_new, clear_seen, find_or_add, hash_of, prefetch_slot, release_seen, reserve_keys,
)
from freecell.kernel.shapes cimport (
    Codes, codes_of, shape_key, shape_key_after, swap_and_send_home, swappable,
)
from freecell.kernel.state cimport HOME, MAX_COLUMNS, NO_BED, Game, Key, State, bed_of, is_won


# A swap that waits until no real move is left.
cdef struct Swap:
    State state  # The position after it.
    Cards swapped


cdef struct DepthFirst:
    # The caller sets these four before `start_depth_first`.
    const Game* game
    bint by_shape  # The keys are those of shapes, and not of positions.
    Cards apart  # The twins that the keys of shapes tell apart.
    bint counts_all  # For tests: visit every position, and do not stop at a win.

    bint needs_supermoves
    Cards swapped  # The twins of every swap on the way to the current position.
    Cards ever_needed  # Each card that was next for its foundation in a position so far.
    Seen seen
    Path path  # From the root, or from the last swap.
    Buffer pending  # A stack of moves whose positions are in `seen` but have not been expanded yet.
    size_t pending_count
    Buffer swaps
    size_t swap_count


cdef inline bint reserve_children(Budget* budget, DepthFirst* search) noexcept nogil:
    return (
        reserve_keys(budget, &search.seen, MAX_MOVES + 1)
        and reserve(budget, &search.pending, (search.pending_count + MAX_MOVES) * sizeof(Move))
        and reserve(budget, &search.swaps, (search.swap_count + 4) * sizeof(Swap))
    )


cdef inline Key key_of(const DepthFirst* search, const State* state) noexcept nogil:
    return shape_key(search.game, state, search.apart) if search.by_shape else state.key


cdef inline Key child_key(
    const DepthFirst* search, const State* state, const Codes* codes, Move move
) noexcept nogil:
    """The key after `move`. Most moves allow a short cut that does not build the position."""
    cdef State child
    if not search.by_shape:
        return key_after_autoplay(search.game, state, move)
    if move.source != HOME and not may_send_home(search.game, state, move):
        return shape_key_after(search.game, state, codes[0], move, search.apart)
    child = state[0]
    play(search.game, &child, move)
    return key_of(search, &child)


cdef inline bint moves_misfit(const State* state, Move move) noexcept nogil:
    """Whether `move` takes a whole run off its bed, which cannot be undone."""
    return (
        move.source < MAX_COLUMNS
        and state.runs[move.source] >> move.card == 1
        and bed_of(state, move.source) != NO_BED
    )


cdef inline int list_worthwhile(
    const DepthFirst* search, const State* state, int just_moved, Move* worthwhile
) noexcept nogil:
    """List the moves to try, and return their number.

    Moves of the card `just_moved` are skipped, because it could have gone to the same places
    directly from the parent position. Moves of misfits are listed last, so that they are tried
    first. That finds a win about twice as soon.
    """
    cdef const Game* game = search.game
    cdef Moves moves
    cdef Move move
    cdef int index, count = 0, misfit_count = 0
    cdef bint is_misfit
    if search.counts_all:
        list_moves(game, state, &moves, False)
    else:
        list_moves_to_win(game, state, &moves, search.needs_supermoves)
    for index in range(moves.count):
        move = moves.items[index]
        is_misfit = moves_misfit(state, move)
        worthwhile[count] = moves.items[misfit_count] = move
        misfit_count += is_misfit
        count += not is_misfit and move.card != just_moved
    for index in range(misfit_count):
        worthwhile[count + index] = moves.items[index]
    return count + misfit_count


cdef inline void put_swaps_aside(DepthFirst* search, const State* state) noexcept nogil:
    cdef Cards card, cards = swappable(search.game, state, search.apart)
    cdef Swap* swap
    if not cards or dominant_cards(search.game, state):
        return
    while cards:
        card = lowest_only(cards)
        cards ^= card
        swap = <Swap*>search.swaps.data + search.swap_count
        search.swap_count += 1
        swap[0] = Swap(state[0], search.swapped | card | twins_of(card))
        swap_and_send_home(search.game, &swap.state, lowest(card))


cdef inline void mark_children(DepthFirst* search, int just_moved) noexcept nogil:
    """Add the current position's children to `seen`, and the moves to new ones to `pending`.

    All the keys are computed and prefetched first, so that the cache misses overlap.
    """
    cdef const State* state = state_at(&search.path, search.path.depth)
    cdef Move* moves = <Move*>search.pending.data + search.pending_count
    cdef int listed = list_worthwhile(search, state, just_moved, moves)
    cdef Key keys[MAX_MOVES]
    cdef uint64_t hashes[MAX_MOVES]
    cdef Codes codes
    cdef uint32_t known
    cdef int index, fresh = 0
    search.ever_needed |= state.needed
    if search.by_shape:
        codes = codes_of(search.game, state)
        put_swaps_aside(search, state)
    for index in range(listed):
        keys[index] = child_key(search, state, &codes, moves[index])
        hashes[index] = hash_of(keys[index])
        prefetch_slot(&search.seen, hashes[index])
    for index in range(listed):
        known = search.seen.count
        moves[fresh] = moves[index]
        fresh += find_or_add(&search.seen, keys[index], hashes[index]) == known
    frame_at(&search.path, search.path.depth).moves_left = fresh
    search.pending_count += fresh


cdef inline bint start_depth_first(
    Budget* budget, DepthFirst* search, const State* root
) noexcept nogil:
    cdef const Game* game = search.game
    # A supermove is just a series of single moves, unless its length is unlimited or autoplay could
    # do harm in the middle of the series.
    search.needs_supermoves = game.rules.runs == UNLIMITED or autoplay_can_lose(&game.rules)
    search.pending_count = search.swap_count = search.swapped = search.ever_needed = 0
    if not (
        clear_seen(budget, &search.seen, 0)
        and reserve_children(budget, search)
        and start_path(budget, &search.path, game, root)
    ):
        return False
    add_if_new(&search.seen, key_of(search, root))
    mark_children(search, NO_CARD)
    return True


cdef inline int take_next_move(DepthFirst* search) noexcept nogil:
    """Play the next pending move, and return the card whose moves the next position may skip.

    That is the moved card, or `NO_CARD` if a foundation changed or the rules allow take-back.
    """
    cdef Path* path = &search.path
    backtrack(path)
    frame_at(path, path.depth).moves_left -= 1
    search.pending_count -= 1
    cdef Move move = (<Move*>search.pending.data)[search.pending_count]
    cdef Cards needed = state_at(path, path.depth).needed
    descend(path, move)
    if path.game.rules.take_back or state_at(path, path.depth).needed != needed:
        return NO_CARD
    return move.card


cdef inline const State* take_next_swap(DepthFirst* search) noexcept nogil:
    """The position after the next swap, or NULL if its shape has been seen."""
    search.swap_count -= 1
    cdef const Swap* swap = <Swap*>search.swaps.data + search.swap_count
    search.swapped = swap.swapped
    return &swap.state if add_if_new(&search.seen, key_of(search, &swap.state)) else NULL


cdef inline Outcome run_depth_first(
    Budget* budget, DepthFirst* search, int64_t pause_at
) noexcept nogil:
    """Resume the search until `budget` has counted `pause_at` positions.

    After `WON`, `path` leads to the win from the root, or from the last swap.
    """
    cdef int just_moved
    cdef const State* start
    while search.pending_count or search.swap_count:
        if budget.positions >= pause_at or not spend_position(budget):
            return UNDECIDED
        if not (reserve_children(budget, search) and reserve_frame(budget, &search.path)):
            return OUT_OF_MEMORY
        if search.pending_count:
            just_moved = take_next_move(search)
        else:
            just_moved, start = NO_CARD, take_next_swap(search)
            if start == NULL:
                continue
            if not start_path(budget, &search.path, search.game, start):
                return OUT_OF_MEMORY
        if is_won(state_at(&search.path, search.path.depth)) and not search.counts_all:
            return WON
        mark_children(search, just_moved)
    return OUT_OF_MOVES


cdef inline void release_depth_first(Budget* budget, DepthFirst* search) noexcept nogil:
    release_seen(budget, &search.seen)
    release_path(budget, &search.path)
    release(budget, &search.pending)
    release(budget, &search.swaps)
