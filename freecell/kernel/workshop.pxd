# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""All that the searches of one position work with."""

from libc.stdint cimport uint32_t

from freecell.kernel.beam cimport Beam, release_beam
from freecell.kernel.best_first cimport BestFirst, release_best_first
from freecell.kernel.budget cimport Budget, release
from freecell.kernel.line cimport Line
from freecell.kernel.proof cimport Proof, release_proof
from freecell.kernel.rules cimport Rules
from freecell.kernel.scorer cimport Scorer
from freecell.kernel.shortest cimport Shortest, release_shortest
from freecell.kernel.state cimport Game, State

cdef enum:
    KEPT_BYTES = 8 << 20  # More than this is given back between searches.


cdef struct Plan:
    Rules rules
    uint32_t width  # Of the beam; 0 for none.
    bint widens  # Until the budget ends.


cdef struct Engine:
    Plan plan
    Budget budget
    Game game
    State given
    State root  # After autoplay.
    Scorer first_win
    Scorer retry
    Scorer short_win
    BestFirst best_first
    Proof proof
    Beam beam
    Shortest shortest
    Game whole_game  # With take-back, if the rules have it, even where `game` has not.
    Line line
    Line answer  # `line`, with the moves home that a manual policy leaves to the player.
    bint line_wanders  # Depth-first search found it, or its supermoves were split.
    bint line_is_shortest


cdef inline void release_searches(Engine* engine) noexcept nogil:
    release_best_first(&engine.budget, &engine.best_first)
    release_proof(&engine.budget, &engine.proof)
    release_beam(&engine.budget, &engine.beam)
    release_shortest(&engine.budget, &engine.shortest)


cdef inline void release_if_large(Engine* engine) noexcept nogil:
    if engine.budget.bytes_held > min(<size_t>KEPT_BYTES, engine.budget.max_bytes // 8):
        release_searches(engine)


cdef inline void release_engine(Engine* engine) noexcept nogil:
    release_searches(engine)
    release(&engine.budget, &engine.line.steps)
    release(&engine.budget, &engine.answer.steps)
