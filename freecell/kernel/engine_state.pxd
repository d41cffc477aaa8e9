# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The state that all the searches for one position share, and the release of its memory."""

from libc.stdint cimport uint32_t

from freecell.kernel.beam cimport Beam, release_beam
from freecell.kernel.best_first cimport BestFirst, release_best_first
from freecell.kernel.budget cimport Budget, release
from freecell.kernel.cards cimport Cards
from freecell.kernel.line cimport Line
from freecell.kernel.neighbourhood cimport Neighbourhood, release_neighbourhood
from freecell.kernel.proof cimport Proof, release_proof
from freecell.kernel.rules cimport Rules
from freecell.kernel.scorer cimport Scorer
from freecell.kernel.shortest cimport Shortest, release_shortest
from freecell.kernel.state cimport Game, State
from freecell.kernel.whole_runs cimport WholeRuns, release_whole_runs

cdef enum:
    KEPT_BYTES = 8 << 20  # Buffers are reused by the next search, unless they hold more than this.


# What the caller asked for.
cdef struct Plan:
    Rules rules
    uint32_t width  # The beam's width, or 0 for no beam (effort `fast`).
    bint widens  # Run ever wider beams until the budget is spent (effort `best`).
    bint in_stages  # Order the win for a player to follow.


cdef struct EngineState:
    Plan plan
    Budget budget
    Game game
    State given  # The caller's position, before autoplay.
    State root  # Where the searches start: `given` after any autoplay before the first move.
    Scorer first_win  # For the first attempt of best-first search.
    Scorer retry  # For the later attempts, and then for the proof of the shortest win.
    Scorer short_win  # For the beam.
    BestFirst best_first
    Proof proof
    WholeRuns whole_runs
    Neighbourhood neighbourhood
    Beam beam
    Shortest shortest
    Game full_game  # Has take-back if the caller's rules do, even when `game` leaves it out.
    Line line  # The best win so far.
    Line answer  # `line` plus the moves home that a manual policy leaves to the player.
    bint line_has_detours  # Depth-first search found `line`, or its supermoves were split up.
    bint line_is_shortest
    Cards ever_needed  # After a loss: each card that was next for its foundation in some position.
    int trapped  # After a loss: a card that no line of play sends home. Otherwise `NO_CARD`.
    bint skips_best_first  # For tests of the proof, which would otherwise see few wins.


cdef inline void release_searches(EngineState* engine) noexcept nogil:
    release_best_first(&engine.budget, &engine.best_first)
    release_proof(&engine.budget, &engine.proof)
    release_whole_runs(&engine.budget, &engine.whole_runs)
    release_neighbourhood(&engine.budget, &engine.neighbourhood)
    release_beam(&engine.budget, &engine.beam)
    release_shortest(&engine.budget, &engine.shortest)


cdef inline void release_if_large(EngineState* engine) noexcept nogil:
    if engine.budget.bytes_held > min(<size_t>KEPT_BYTES, engine.budget.max_bytes // 8):
        release_searches(engine)


cdef inline void release_engine(EngineState* engine) noexcept nogil:
    release_searches(engine)
    release(&engine.budget, &engine.line.steps)
    release(&engine.budget, &engine.answer.steps)
