# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The path from the root to the current position of a depth-first search.

A path can be millions of moves long. To save memory it stores every move, but only the most recent
positions and a checkpoint at intervals. Other positions are rebuilt by replaying moves.
"""

from libc.stdint cimport int64_t, uint8_t

from freecell.kernel.budget cimport Budget, Buffer, release, reserve
from freecell.kernel.line cimport Line, set_length, steps_of
from freecell.kernel.play cimport Move, play, step_of
from freecell.kernel.state cimport Game, State

cdef enum:
    CHECKPOINT_EVERY = 32
    RECENT = 2 * CHECKPOINT_EVERY


cdef struct Frame:
    Move move  # The move that led to this position.
    uint8_t moves_left  # How many of this position's moves have not been tried yet.


cdef struct Path:
    const Game* game
    int64_t depth
    int64_t oldest_recent  # The lowest depth whose position is still in `recent`.
    State recent[RECENT]  # A ring buffer, indexed by depth.
    Buffer frames
    Buffer checkpoints


cdef inline State* state_at(Path* path, int64_t depth) noexcept nogil:
    return &path.recent[depth & (RECENT - 1)]


cdef inline Frame* frame_at(const Path* path, int64_t depth) noexcept nogil:
    return <Frame*>path.frames.data + depth


cdef inline State* checkpoint_before(const Path* path, int64_t depth) noexcept nogil:
    return <State*>path.checkpoints.data + depth // CHECKPOINT_EVERY


cdef inline bint reserve_frame(Budget* budget, Path* path) noexcept nogil:
    return reserve(budget, &path.frames, (path.depth + 2) * sizeof(Frame)) and reserve(
        budget, &path.checkpoints, (path.depth // CHECKPOINT_EVERY + 2) * sizeof(State)
    )


cdef inline bint start_path(
    Budget* budget, Path* path, const Game* game, const State* root
) noexcept nogil:
    path.game = game
    path.depth = path.oldest_recent = 0
    if not reserve_frame(budget, path):
        return False
    state_at(path, 0)[0] = checkpoint_before(path, 0)[0] = root[0]
    return True


cdef inline void replay_frame(Path* path, int64_t depth) noexcept nogil:
    state_at(path, depth)[0] = state_at(path, depth - 1)[0]
    play(path.game, state_at(path, depth), frame_at(path, depth).move)


cdef inline void descend(Path* path, Move move) noexcept nogil:
    path.depth += 1
    path.oldest_recent = max(path.oldest_recent, path.depth - RECENT + 1)
    frame_at(path, path.depth).move = move
    replay_frame(path, path.depth)
    if path.depth % CHECKPOINT_EVERY == 0:
        checkpoint_before(path, path.depth)[0] = state_at(path, path.depth)[0]


cdef inline void backtrack(Path* path) noexcept nogil:
    """Go back to the deepest position that has an untried move. There must be one."""
    cdef int64_t depth
    while frame_at(path, path.depth).moves_left == 0:
        path.depth -= 1
    if path.depth < path.oldest_recent:
        path.oldest_recent = path.depth - path.depth % CHECKPOINT_EVERY
        state_at(path, path.oldest_recent)[0] = checkpoint_before(path, path.depth)[0]
        for depth in range(path.oldest_recent + 1, path.depth + 1):
            replay_frame(path, depth)


cdef inline bint read_path(Budget* budget, const Path* path, Line* line) noexcept nogil:
    cdef State state = checkpoint_before(path, 0)[0]
    cdef int64_t depth
    if not set_length(budget, line, path.depth):
        return False
    for depth in range(1, path.depth + 1):
        steps_of(line)[depth - 1] = step_of(&state, frame_at(path, depth).move)
        play(path.game, &state, frame_at(path, depth).move)
    return True


cdef inline void release_path(Budget* budget, Path* path) noexcept nogil:
    release(budget, &path.frames)
    release(budget, &path.checkpoints)
