# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Proves a loss or else finds a win, in one or more *rounds* of depth-first search.

The first round is the cheapest search that can prove a loss. If its result proves nothing, the next
round is more exact. "Why a proof is sound" in docs/engine.md has the argument.
"""

from libc.stdint cimport int64_t

from freecell.kernel.budget cimport LOST, OUT_OF_MEMORY, OUT_OF_MOVES, WON, Budget, Outcome
from freecell.kernel.cards cimport size
from freecell.kernel.depth_first cimport DepthFirst, run_depth_first, start_depth_first
from freecell.kernel.line cimport Line
from freecell.kernel.path cimport read_path
from freecell.kernel.rules cimport (
    ALTERNATE, SAFE_OR_TWO_AHEAD, TWO_AHEAD, autoplay_can_lose, taken_by,
)
from freecell.kernel.shapes cimport MAX_PAIRS_APART
from freecell.kernel.state cimport Game, State


cdef struct Proof:
    const Game* game
    const State* root
    Game relaxed_game  # If `game` has autoplay that can lose: the same game with one that cannot.
    DepthFirst search
    int rounds


cdef inline bint start_round(Budget* budget, Proof* proof) noexcept nogil:
    cdef State root = proof.root[0]
    root.automatic = root.needed & taken_by(proof.search.game.policy, root.home)
    proof.rounds += 1
    return start_depth_first(budget, &proof.search, &root)


cdef inline bint start_proof(
    Budget* budget, Proof* proof, const Game* game, const State* root
) noexcept nogil:
    cdef DepthFirst* search = &proof.search
    cdef Game* relaxed = &proof.relaxed_game
    proof.game, proof.root, proof.rounds = game, root, 0
    search.game, search.by_shape, search.apart = game, game.rules.build == ALTERNATE, 0
    search.counts_all = False
    if autoplay_can_lose(&game.rules):
        relaxed[0] = game[0]
        relaxed.policy = TWO_AHEAD if game.rules.take_back else SAFE_OR_TWO_AHEAD
        relaxed.rules.autoplay = relaxed.policy
        search.game = relaxed
    return start_round(budget, proof)


cdef inline bint needs_another_round(Proof* proof, Outcome outcome) noexcept nogil:
    """If the last round's `outcome` proves nothing, make the search more exact and return True."""
    cdef DepthFirst* search = &proof.search
    if outcome == WON and search.swapped:  # No player can make a swap.
        search.apart |= search.swapped
        search.by_shape = size(search.apart) <= 2 * MAX_PAIRS_APART
    elif outcome == WON and search.game != proof.game:  # The real autoplay might spoil this win.
        search.game = proof.game
    elif outcome == OUT_OF_MOVES and search.by_shape and autoplay_can_lose(&search.game.rules):
        search.by_shape = False  # With such autoplay, a search by shape can miss a win.
    else:
        return False
    return True


cdef inline Outcome run_proof(
    Budget* budget, Proof* proof, int64_t positions, Line* line
) noexcept nogil:
    """Resume the proof for at most `positions` more positions. A win is stored in `line`."""
    cdef int64_t pause_at = budget.positions + positions
    cdef Outcome outcome = run_depth_first(budget, &proof.search, pause_at)
    while needs_another_round(proof, outcome):
        if not start_round(budget, proof):
            return OUT_OF_MEMORY
        outcome = run_depth_first(budget, &proof.search, pause_at)
    if outcome == WON and not read_path(budget, &proof.search.path, line):
        return OUT_OF_MEMORY
    return LOST if outcome == OUT_OF_MOVES else outcome
