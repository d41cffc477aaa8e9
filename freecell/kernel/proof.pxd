# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Depth-first search of every reachable position, which proves a loss or else finds a win.

It uses no scores, and stores little besides the positions' keys. It can be paused and resumed.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t

from freecell.kernel.budget cimport (
    LOST, OUT_OF_MEMORY, UNDECIDED, WON, Budget, Buffer, Outcome, release, reserve, spend_position,
)
from freecell.kernel.cards cimport NO_CARD, Cards
from freecell.kernel.line cimport Line
from freecell.kernel.moves cimport MAX_MOVES, Moves, list_moves, list_moves_to_win
from freecell.kernel.path cimport (
    Path, backtrack, descend, frame_at, read_path, release_path, reserve_frame, start_path,
    state_at,
)
from freecell.kernel.play cimport Move, key_after, may_send_home, play
from freecell.kernel.rules cimport UNLIMITED, autoplay_can_lose
from freecell.kernel.seen cimport (
    Seen, add_if_new, clear_seen, find_or_add, hash_of, prefetch_slot, release_seen, reserve_keys,
)
from freecell.kernel.state cimport Game, Key, State, is_won


cdef struct Proof:
    bint counts_all  # For tests: visit every position, and do not stop at a win.
    bint needs_supermoves
    Seen seen
    Path path
    Buffer pending  # A stack of moves whose positions are in `seen` but have not been expanded yet.
    size_t pending_count


cdef inline bint reserve_children(Budget* budget, Proof* proof) noexcept nogil:
    return reserve_keys(budget, &proof.seen, MAX_MOVES) and reserve(
        budget, &proof.pending, (proof.pending_count + MAX_MOVES) * sizeof(Move)
    )


cdef inline Key child_key(const Game* game, const State* state, Move move) noexcept nogil:
    cdef State child
    if not may_send_home(game, state, move):
        return key_after(game, state, move)
    child = state[0]
    play(game, &child, move)
    return child.key


cdef inline int list_worthwhile(
    const Proof* proof, const State* state, int just_moved, Move* worthwhile
) noexcept nogil:
    """List the moves to try, and return their number.

    Moves of the card `just_moved` are skipped, because it could have gone to the same places
    directly from the parent position.
    """
    cdef const Game* game = proof.path.game
    cdef Moves moves
    cdef int index, count = 0
    if proof.counts_all:
        list_moves(game, state, &moves, False)
    else:
        list_moves_to_win(game, state, &moves, proof.needs_supermoves)
    for index in range(moves.count):
        worthwhile[count] = moves.items[index]
        count += moves.items[index].card != just_moved
    return count


cdef inline void mark_children(Proof* proof, int just_moved) noexcept nogil:
    """Add the current position's children to `seen`, and the moves to new ones to `pending`.

    All the keys are computed and prefetched first, so that the cache misses overlap.
    """
    cdef const State* state = state_at(&proof.path, proof.path.depth)
    cdef Move* moves = <Move*>proof.pending.data + proof.pending_count
    cdef int listed = list_worthwhile(proof, state, just_moved, moves)
    cdef Key keys[MAX_MOVES]
    cdef uint64_t hashes[MAX_MOVES]
    cdef uint32_t known
    cdef int index, fresh = 0
    for index in range(listed):
        keys[index] = child_key(proof.path.game, state, moves[index])
        hashes[index] = hash_of(keys[index])
        prefetch_slot(&proof.seen, hashes[index])
    for index in range(listed):
        known = proof.seen.count
        moves[fresh] = moves[index]
        fresh += find_or_add(&proof.seen, keys[index], hashes[index]) == known
    frame_at(&proof.path, proof.path.depth).moves_left = fresh
    proof.pending_count += fresh


cdef inline bint start_proof(
    Budget* budget, Proof* proof, const Game* game, const State* root
) noexcept nogil:
    proof.pending_count = 0
    # A supermove is just a series of single moves, unless its length is unlimited or autoplay could
    # do harm in the middle of the series.
    proof.needs_supermoves = game.rules.runs == UNLIMITED or autoplay_can_lose(&game.rules)
    if not (
        clear_seen(budget, &proof.seen, 0)
        and reserve_children(budget, proof)
        and start_path(budget, &proof.path, game, root)
    ):
        return False
    add_if_new(&proof.seen, root.key)
    mark_children(proof, NO_CARD)
    return True


cdef inline int take_next_move(Proof* proof) noexcept nogil:
    """Play the next pending move, and return the card that need not be moved again at once.

    That is the moved card, or `NO_CARD` if a foundation changed or the rules allow take-back.
    """
    cdef Path* path = &proof.path
    backtrack(path)
    frame_at(path, path.depth).moves_left -= 1
    proof.pending_count -= 1
    cdef Move move = (<Move*>proof.pending.data)[proof.pending_count]
    cdef Cards needed = state_at(path, path.depth).needed
    descend(path, move)
    if path.game.rules.take_back or state_at(path, path.depth).needed != needed:
        return NO_CARD
    return move.card


cdef inline Outcome run_proof(
    Budget* budget, Proof* proof, int64_t positions, Line* line
) noexcept nogil:
    """Resume the search for at most `positions` more positions. A win is stored in `line`."""
    cdef int64_t pause_at = budget.positions + positions
    cdef int just_moved
    while proof.pending_count:
        if budget.positions >= pause_at or not spend_position(budget):
            return UNDECIDED
        if not (
            reserve_children(budget, proof) and reserve_frame(budget, &proof.path)
        ):
            return OUT_OF_MEMORY
        just_moved = take_next_move(proof)
        if is_won(state_at(&proof.path, proof.path.depth)) and not proof.counts_all:
            return WON if read_path(budget, &proof.path, line) else OUT_OF_MEMORY
        mark_children(proof, just_moved)
    return LOST


cdef inline void release_proof(Budget* budget, Proof* proof) noexcept nogil:
    release_seen(budget, &proof.seen)
    release_path(budget, &proof.path)
    release(budget, &proof.pending)
