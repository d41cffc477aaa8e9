# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Proves a loss or else finds a win, with two depth-first searches that share the time.

The search of shapes decides most positions far sooner. It runs in *rounds*: if one proves nothing,
the next is more exact. But it also visits positions that no player can reach, so a search of the
real positions runs beside it. "Searching shapes" in docs/engine.md has the argument.
"""

from libc.stdint cimport int64_t

from freecell.kernel.budget cimport (
    LOST, OUT_OF_MEMORY, OUT_OF_MOVES, UNDECIDED, WON, Budget, Outcome,
)
from freecell.kernel.cards cimport Cards, size
from freecell.kernel.depth_first cimport (
    DepthFirst, release_depth_first, run_depth_first, start_depth_first,
)
from freecell.kernel.line cimport Line
from freecell.kernel.path cimport read_path
from freecell.kernel.rules cimport SAFE_OR_TWO_AHEAD, TWO_AHEAD, autoplay_can_lose, taken_by
from freecell.kernel.shapes cimport MAX_PAIRS_APART
from freecell.kernel.state cimport Game, State

cdef enum:
    EXACT_SHARE = 8  # The search of real positions gets one position in this many.


cdef struct Proof:
    const State* root
    Game relaxed_game  # If the game has autoplay that can lose: the same game with one that cannot.
    DepthFirst shapes
    DepthFirst exact
    bint shapes_gave_up
    int rounds
    Cards ever_needed  # That of the search that ran last.


cdef inline bint start_round(Budget* budget, Proof* proof) noexcept nogil:
    cdef State root = proof.root[0]
    root.automatic = root.needed & taken_by(proof.shapes.game.policy, root.home)
    proof.rounds += 1
    return start_depth_first(budget, &proof.shapes, &root)


cdef inline bint start_proof(
    Budget* budget, Proof* proof, const Game* game, const State* root
) noexcept nogil:
    cdef Game* relaxed = &proof.relaxed_game
    proof.root, proof.rounds, proof.shapes_gave_up = root, 0, False
    proof.exact.game, proof.exact.by_shape, proof.exact.counts_all = game, False, False
    proof.shapes.game, proof.shapes.by_shape, proof.shapes.counts_all = game, True, False
    proof.shapes.apart = 0
    if autoplay_can_lose(&game.rules):
        relaxed[0] = game[0]
        relaxed.policy = TWO_AHEAD if game.rules.take_back else SAFE_OR_TWO_AHEAD
        relaxed.rules.autoplay = relaxed.policy
        proof.shapes.game = relaxed
    return start_depth_first(budget, &proof.exact, root) and start_round(budget, proof)


cdef inline Outcome run_rounds(Budget* budget, Proof* proof, int64_t pause_at) noexcept nogil:
    """Resume the search of shapes. An outcome other than `UNDECIDED` holds for the real game."""
    cdef DepthFirst* search = &proof.shapes
    cdef Outcome outcome
    while True:
        outcome = run_depth_first(budget, search, pause_at)
        if outcome == WON and search.swapped:  # No player can make a swap.
            search.apart |= search.swapped
        elif outcome == WON and search.game != proof.exact.game:
            search.game = proof.exact.game  # The real autoplay might spoil this win.
        elif outcome == OUT_OF_MOVES and autoplay_can_lose(&search.game.rules):
            break  # With such autoplay, a search by shape can miss a win.
        else:
            return outcome
        if size(search.apart) > 2 * MAX_PAIRS_APART:
            break
        if not start_round(budget, proof):
            return OUT_OF_MEMORY
    proof.shapes_gave_up = True
    release_depth_first(budget, search)
    return UNDECIDED


cdef inline Outcome run_proof(
    Budget* budget, Proof* proof, int64_t positions, Line* line
) noexcept nogil:
    """Resume the proof for at most `positions` more positions. A win is stored in `line`."""
    cdef int64_t pause_at = budget.positions + positions
    cdef const DepthFirst* last = &proof.shapes
    cdef Outcome outcome = UNDECIDED
    if not proof.shapes_gave_up:
        outcome = run_rounds(budget, proof, pause_at - positions // EXACT_SHARE)
    if outcome == UNDECIDED:
        last, outcome = &proof.exact, run_depth_first(budget, &proof.exact, pause_at)
    proof.ever_needed = last.ever_needed
    if outcome == WON and not read_path(budget, &last.path, line):
        return OUT_OF_MEMORY
    return LOST if outcome == OUT_OF_MOVES else outcome


cdef inline int64_t stored_by(const Proof* proof) noexcept nogil:
    return proof.shapes.seen.count + proof.exact.seen.count


cdef inline void release_proof(Budget* budget, Proof* proof) noexcept nogil:
    release_depth_first(budget, &proof.shapes)
    release_depth_first(budget, &proof.exact)
