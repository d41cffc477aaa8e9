# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The JavaScript interface of the search, built as WebAssembly. The caller checks all input.

Call `begin`, write the weights at `weights_address`, describe the game with `put_rule`, `put_card`
and `put_home`, and then call `search`.
"""

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memset

from freecell.kernel.budget cimport LOST, WON, Outcome, now
from freecell.kernel.cards cimport only
from freecell.kernel.engine_state cimport EngineState, release_engine
from freecell.kernel.layout cimport Layout
from freecell.kernel.line cimport steps_of
from freecell.kernel.plan cimport answer_of, solve
from freecell.kernel.scorer cimport prepare_weights
from freecell.kernel.terms cimport Weights

cdef EngineState engine
cdef Layout layout
cdef Weights weights[2]  # For finding a first win, and for shortening it.


cdef bint never_stop(void* caller) noexcept nogil:
    """JavaScript stops a search by terminating its thread, so there is nothing to poll."""
    return False


cdef public void begin() noexcept nogil:
    """Free the previous search, and start an empty position."""
    release_engine(&engine)
    memset(&engine, 0, sizeof(EngineState))
    memset(&layout, 0, sizeof(Layout))


cdef public void put_rule(int index, int value) noexcept nogil:
    """Set the field number `index` of the rules."""
    (<int*>&engine.plan.rules)[index] = value


cdef public void* weights_address() noexcept nogil:
    return weights


cdef public void put_card(int pile, int card) noexcept nogil:
    """Add a card to the cells (pile 0) or to a column (piles 1 and up)."""
    if pile == 0:
        layout.cells |= only(card)
    else:
        layout.columns[pile - 1][layout.heights[pile - 1]] = card
        layout.heights[pile - 1] += 1


cdef public void put_home(int suit, int rank) noexcept nogil:
    layout.home[suit] = rank


cdef public int search(
    uint32_t width, bint widens, double seconds, double positions, double memory
) noexcept nogil:
    """Solve the position. Returns 1 for a win, -1 for a proved loss and 0 for unknown."""
    engine.plan.width = width
    engine.plan.widens = widens
    prepare_weights(&engine.first_win, &weights[0])
    prepare_weights(&engine.short_win, &weights[1])
    engine.budget.max_bytes = <size_t>memory
    engine.budget.max_positions = <int64_t>positions
    engine.budget.wants_stop = never_stop
    engine.budget.deadline = now() + seconds
    cdef Outcome outcome = solve(&engine, &layout)
    return (outcome == WON) - (outcome == LOST)


cdef public void* line_address() noexcept nogil:
    """The address of the win's steps. Each is two bytes: the card and where it goes."""
    return steps_of(answer_of(&engine))


cdef public int line_length() noexcept nogil:
    return answer_of(&engine).length


cdef public bint line_is_shortest() noexcept nogil:
    return engine.line_is_shortest


cdef public double positions_searched() noexcept nogil:
    return engine.budget.positions
