# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Depth-first search of every reachable position: no scores, and little memory but the keys.

It can be paused, and goes on where it stopped.
"""

from libc.stdint cimport int64_t

from freecell.kernel.budget cimport (
    LOST, OUT_OF_MEMORY, UNDECIDED, WON, Budget, Buffer, Outcome, release, reserve, spend_position,
)
from freecell.kernel.line cimport Line, set_length, steps_of
from freecell.kernel.moves cimport MAX_MOVES, Moves, list_moves, list_moves_to_win
from freecell.kernel.play cimport Move, Step, key_after, play, sends_home, step_of
from freecell.kernel.seen cimport Seen, clear_seen, expect_key, is_new, make_room, release_seen
from freecell.kernel.state cimport Game, Key, State, is_won


cdef struct Frame:
    State state
    Step step  # That led here.
    int moves_left  # Its share of the top of `pending`.


cdef struct Proof:
    const Game* game
    bint counts_all  # Visit every position, with no pruning: a test of moves and keys.
    Seen seen
    Buffer frames
    Buffer pending  # Moves to positions that are marked as seen and wait for their turn.
    size_t depth
    size_t pending_count


cdef inline bint make_room_for_frame(Budget* budget, Proof* proof) noexcept nogil:
    return (
        make_room(budget, &proof.seen, MAX_MOVES)
        and reserve(budget, &proof.frames, (proof.depth + 1) * sizeof(Frame))
        and reserve(budget, &proof.pending, (proof.pending_count + MAX_MOVES) * sizeof(Move))
    )


cdef inline Key child_key(const Game* game, const State* state, Move move) noexcept nogil:
    cdef State child
    if not sends_home(game, state, move):
        return key_after(game, state, move)
    child = state[0]
    play(game, &child, move)
    return child.key


cdef inline void open_frame(Proof* proof, Frame* frame) noexcept nogil:
    """Mark all the children at once: their table look-ups overlap, and the stack stays low."""
    cdef const Game* game = proof.game
    cdef Move* pending = <Move*>proof.pending.data + proof.pending_count
    cdef Key keys[MAX_MOVES]
    cdef Moves moves
    cdef int index, count = 0
    if proof.counts_all:
        list_moves(game, &frame.state, &moves, False)
    else:
        # A supermove is a series of single moves, unless autoplay can cut in to some harm.
        list_moves_to_win(game, &frame.state, &moves, game.rules.take_back and game.rules.autoplay)
    for index in range(moves.count):
        keys[index] = child_key(game, &frame.state, moves.items[index])
        expect_key(&proof.seen, keys[index])
    for index in range(moves.count):
        pending[count] = moves.items[index]
        count += is_new(&proof.seen, keys[index])
    frame.moves_left = count
    proof.pending_count += count
    proof.depth += 1


cdef inline bint start_proof(
    Budget* budget, Proof* proof, const Game* game, const State* root
) noexcept nogil:
    proof.game = game
    proof.depth = proof.pending_count = 0
    if not (clear_seen(budget, &proof.seen, 0) and make_room_for_frame(budget, proof)):
        return False
    cdef Frame* frame = <Frame*>proof.frames.data
    frame.state = root[0]
    is_new(&proof.seen, root.key)
    open_frame(proof, frame)
    return True


cdef inline bint read_stack(Budget* budget, const Proof* proof, Line* line) noexcept nogil:
    cdef size_t index
    if not set_length(budget, line, proof.depth):
        return False
    for index in range(proof.depth):
        steps_of(line)[index] = (<Frame*>proof.frames.data)[index + 1].step
    return True


cdef inline Outcome run_proof(
    Budget* budget, Proof* proof, int64_t positions, Line* line
) noexcept nogil:
    cdef int64_t pause_at = budget.positions + positions
    cdef Frame* parent
    cdef Frame* child
    cdef Move move
    while proof.pending_count:
        if budget.positions >= pause_at or not spend_position(budget):
            return UNDECIDED
        if not make_room_for_frame(budget, proof):
            return OUT_OF_MEMORY
        parent = <Frame*>proof.frames.data + proof.depth - 1
        while parent.moves_left == 0:
            parent -= 1
            proof.depth -= 1
        parent.moves_left -= 1
        proof.pending_count -= 1
        move = (<Move*>proof.pending.data)[proof.pending_count]
        child = parent + 1
        child.state = parent.state
        child.step = step_of(&parent.state, move)
        play(proof.game, &child.state, move)
        if is_won(&child.state) and not proof.counts_all:
            return WON if read_stack(budget, proof, line) else OUT_OF_MEMORY
        open_frame(proof, child)
    return LOST


cdef inline void release_proof(Budget* budget, Proof* proof) noexcept nogil:
    release_seen(budget, &proof.seen)
    release(budget, &proof.frames)
    release(budget, &proof.pending)
