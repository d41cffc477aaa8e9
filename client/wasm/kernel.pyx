# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The JavaScript interface of the kernel, built as WebAssembly. The caller checks all input.

Call `begin`, and describe the game with `put_rule`, `put_card` and `put_home`. To search, write the
weights at `weights_address` and call `search`. For advice about a known line, call `begin_line`,
`put_step` for each move, and then one of the functions below those.
"""

from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memset

from freecell.kernel.advice cimport (
    Adviser, add_finish, add_to_line, avoid_first_move, list_goals, rescue_length,
    split_into_single_cards, start_advice,
)
from freecell.kernel.budget cimport LOST, WON, Outcome, never_stop, now
from freecell.kernel.cards cimport only
from freecell.kernel.engine_state cimport EngineState, release_engine
from freecell.kernel.layout cimport Layout
from freecell.kernel.line cimport Line, steps_of
from freecell.kernel.plan cimport answer_of, solve
from freecell.kernel.play cimport Step
from freecell.kernel.rules cimport autoplay_can_lose
from freecell.kernel.scorer cimport prepare_weights
from freecell.kernel.terms cimport Weights

cdef EngineState engine
cdef Adviser adviser
cdef Layout layout
cdef const Line* line  # The result of the last search or advice.
cdef Weights weights[2]  # For finding a first win, and for shortening it.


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
    global line
    engine.plan.width = width
    engine.plan.widens = widens
    engine.plan.in_stages = True
    line = answer_of(&engine)
    prepare_weights(&engine.first_win, &weights[0])
    prepare_weights(&engine.short_win, &weights[1])
    engine.budget.max_bytes = <size_t>memory
    engine.budget.max_positions = <int64_t>positions
    engine.budget.wants_stop = never_stop  # JavaScript stops a search by ending its thread.
    engine.budget.deadline = now() + seconds
    cdef Outcome outcome = solve(&engine, &layout)
    return (outcome == WON) - (outcome == LOST)


cdef public void* line_address() noexcept nogil:
    """The address of the line's steps. Each is two bytes: the card and where it goes."""
    return steps_of(line)


cdef public int line_length() noexcept nogil:
    return line.length


cdef public bint line_is_shortest() noexcept nogil:
    return engine.line_is_shortest


cdef public double positions_searched() noexcept nogil:
    return engine.budget.positions


cdef public int trapped_card() noexcept nogil:
    return engine.trapped


cdef public bint has_losing_autoplay() noexcept nogil:
    return autoplay_can_lose(&engine.plan.rules)


cdef public void begin_line() noexcept nogil:
    global line
    line = &adviser.line
    start_advice(&adviser, &layout, engine.plan.rules)


cdef public bint put_step(int card, int onto) noexcept nogil:
    return add_to_line(&adviser, Step(card, onto))


cdef public void* goals_address() noexcept nogil:
    """The address of the moves' goals. Each is three integers: kind, card and moves ahead."""
    return <void*>list_goals(&adviser)


cdef public int moves_in_rescue(int count, int max_count, bint counts_harmless) noexcept nogil:
    return rescue_length(&adviser, count, max_count, counts_harmless)


cdef public bint finish() noexcept nogil:
    return add_finish(&adviser)


cdef public bint split() noexcept nogil:
    return split_into_single_cards(&adviser)


cdef public bint avoid_first(int max_length) noexcept nogil:
    return avoid_first_move(&adviser, max_length)
