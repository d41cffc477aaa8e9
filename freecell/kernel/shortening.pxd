# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Shortens a win and proves it the shortest: steps 8 to 10 of the search in plan.pxd."""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint32_t

from freecell.kernel.beam cimport FINISHED, BeamEnd, line_cost, release_beam, run_beam
from freecell.kernel.budget cimport Budget, is_spent, now
from freecell.kernel.engine_state cimport EngineState
from freecell.kernel.layout cimport Layout, load
from freecell.kernel.line cimport Line, steps_of
from freecell.kernel.neighbourhood cimport release_neighbourhood, search_neighbourhood
from freecell.kernel.play cimport Move, autoplay_at_start, move_of, play
from freecell.kernel.rules cimport ALTERNATE, KINGS_ONLY, Rules, is_manual, search_policy
from freecell.kernel.scorer cimport prepare_root
from freecell.kernel.shortest cimport (
    GIVEN_UP, MAX_PROOF_COST, PAUSED, PROVED, ShortestEnd, lower_bound, release_shortest,
    run_shortest, start_shortest, uses_macro_moves,
)
from freecell.kernel.state cimport HOME, State

cdef enum:
    LONG_WIN = 100  # A win that costs more than this is always cleaned up.
    FREE_CLEANUP_POSITIONS = 600_000  # On top of the budget. At worst, about a fifth of a second.
    MORE_CLEANUP_POSITIONS = 3_000_000  # Within the budget.
    FIRST_NEIGHBOURS = 4  # The positions of the first neighbourhood, for each move of the win.
    NARROW_WIDTH = 32
    MAX_MOVES_FOR_A_BEAM = 500  # A beam costs as much as the win is long, and may gain nothing.
    # For a tight game, once a beam has shortened its win.
    LONG_TIGHT_WIN = 60
    TIGHT_POSITIONS = 50_000
    TIGHT_NEIGHBOURS = 16
    WIDTH_GROWTH = 4
    MAX_WIDTH = 1 << 24
    QUICK_PROOF_POSITIONS = 200  # What effort `normal` spends on proving a win the shortest.
    # A proof is tried only if the win costs at most this much more than the lower bound.
    NORMAL_MAX_GAP = 3
    BEST_MAX_GAP = 9  # The same at effort `best`. With macro moves, any gap is worth trying.


cdef inline BeamEnd shorten(EngineState* engine, uint32_t width) noexcept nogil:
    return run_beam(
        &engine.budget, &engine.beam, &engine.short_win, &engine.root, width, &engine.line
    )


cdef inline uint32_t shorten_in_rounds(
    EngineState* engine, uint32_t neighbours, int goal, int64_t positions
) noexcept nogil:
    """Run rounds until the win costs at most `goal`, or `positions` more have been searched.

    A round searches `neighbours` positions for each move of the win, and then runs a beam of about
    that width. If it gains less than a tenth, the number doubles. Returns the last number.
    """
    cdef Budget* budget = &engine.budget
    cdef Line* line = &engine.line
    cdef int64_t max_positions = budget.max_positions
    cdef int before
    budget.max_positions = min(budget.positions + positions, max_positions)
    while True:
        before = line.length
        if not search_neighbourhood(
            budget, &engine.neighbourhood, &engine.game, &engine.root, neighbours * before, line
        ):
            release_neighbourhood(budget, &engine.neighbourhood)
            break
        if line.length <= MAX_MOVES_FOR_A_BEAM:
            shorten(engine, max(neighbours, <uint32_t>NARROW_WIDTH))
        if line_cost(&engine.game, line) <= goal or neighbours * before > positions:
            break
        if 10 * line.length > 9 * before:
            neighbours *= 2
    budget.max_positions = max_positions
    return neighbours


cdef inline void clean_up(EngineState* engine) noexcept nogil:
    """Remove the detours from a win, at first with a budget of its own.

    That matters because a win that is found just before the limit tends to be the longest of all.
    """
    cdef Budget* budget = &engine.budget
    cdef double deadline = budget.deadline
    cdef int64_t max_positions = budget.max_positions
    budget.deadline, budget.max_positions = INFINITY, budget.positions + FREE_CLEANUP_POSITIONS
    cdef uint32_t neighbours = shorten_in_rounds(
        engine, FIRST_NEIGHBOURS, LONG_WIN, FREE_CLEANUP_POSITIONS
    )
    budget.positions = budget.next_check = min(budget.positions, max_positions)
    budget.deadline, budget.max_positions = deadline, max_positions
    if line_cost(&engine.game, &engine.line) > LONG_WIN and not is_spent(budget):
        shorten_in_rounds(engine, neighbours, LONG_WIN, MORE_CLEANUP_POSITIONS)


cdef inline bint is_tight(const Rules* rules) noexcept nogil:
    """Whether few lines win such a game, so that the score is a poor guide to a short one."""
    return rules.build == ALTERNATE and (
        rules.columns + rules.cells < 12 or rules.empty_columns == KINGS_ONLY
    )


cdef inline void shorten_tight_win(EngineState* engine) noexcept nogil:
    shorten(engine, min(2 * engine.plan.width, <uint32_t>MAX_WIDTH))
    shorten_in_rounds(engine, TIGHT_NEIGHBOURS, LONG_TIGHT_WIN, TIGHT_POSITIONS)


cdef inline int proof_cost(const EngineState* engine) noexcept nogil:
    """The cost of the current win, counted as shortest.pxd counts it.

    Under a manual policy a take-back costs two, because the card has to go home a second time.
    """
    cdef State state = engine.root
    cdef Move move
    cdef int index, cost = line_cost(&engine.game, &engine.line)
    if engine.game.rules.take_back and is_manual(&engine.game.rules):
        for index in range(engine.line.length):
            move = move_of(&state, steps_of(&engine.line)[index])
            cost += move.source == HOME
            play(&engine.game, &state, move)
    return cost


cdef inline bint start_proving(
    EngineState* engine, const Layout* layout, int max_gap
) noexcept nogil:
    """Set up the proof of the shortest win. False if it is not worth trying, or out of memory.

    It is worth trying if the win costs at most `max_gap` more than the lower bound.
    """
    cdef Rules rules = engine.plan.rules
    cdef State root
    cdef int cost = proof_cost(engine)
    if cost >= MAX_PROOF_COST or cost - lower_bound(&engine.short_win, &engine.root) > max_gap:
        return False
    load(&engine.full_game, &root, layout, rules, search_policy(&rules))
    autoplay_at_start(&engine.full_game, &root)
    prepare_root(&engine.retry, &engine.full_game, &root, 0)
    cdef int cache_bits = 8 if max_gap == NORMAL_MAX_GAP else 16  # A quick proof needs few entries.
    return start_shortest(&engine.budget, &engine.shortest, &engine.retry, &root, cache_bits)


cdef inline ShortestEnd prove(EngineState* engine, int64_t positions) noexcept nogil:
    """Resume the proof of the shortest win for at most `positions` more positions.

    A win that was found without take-back is never replaced by a shorter one that may use it.
    """
    cdef bint same_game = engine.game.rules.take_back == engine.full_game.rules.take_back
    cdef ShortestEnd proof_end = run_shortest(
        &engine.budget,
        &engine.shortest,
        proof_cost(engine),
        positions,
        &engine.line if same_game else NULL,
    )
    engine.line_is_shortest = proof_end == PROVED
    if proof_end == GIVEN_UP:
        release_shortest(&engine.budget, &engine.shortest)
    return proof_end


cdef inline void shorten_until_spent(EngineState* engine, const Layout* layout) noexcept nogil:
    """Alternate ever wider beams with the proof of the shortest win, until the budget is spent.

    A beam that is stopped early gives no result, so the last beam is sized to fit the time,
    positions and memory that are left.
    """
    cdef Budget* budget = &engine.budget
    cdef bint macro_moves = uses_macro_moves(&engine.game) and not engine.plan.rules.take_back
    cdef ShortestEnd proof_end = GIVEN_UP
    cdef bint tried = False
    cdef double width = engine.plan.width
    cdef double started, growth = WIDTH_GROWTH
    cdef int64_t spent
    cdef BeamEnd beam_end = FINISHED
    while beam_end == FINISHED and growth >= 1.1 and width <= MAX_WIDTH:
        started, spent = now(), budget.positions
        beam_end = shorten(engine, <uint32_t>width)
        spent = budget.positions - spent
        if not tried and start_proving(
            engine, layout, MAX_PROOF_COST if macro_moves else BEST_MAX_GAP
        ):
            tried, proof_end = True, PAUSED
        if proof_end == PAUSED:
            proof_end = prove(
                engine, spent * 3 if macro_moves else spent // 4 + QUICK_PROOF_POSITIONS
            )
        if proof_end == PROVED:
            return
        # The factor by which the next beam can grow and still fit the time, positions and memory.
        growth = min(
            0.7 * (budget.deadline - now()) / (now() - started + 1e-6),
            0.9 * (budget.max_positions - budget.positions) / (spent + 1),
            0.8 * budget.max_bytes / budget.bytes_held,
        )
        width *= growth if growth < 3 * WIDTH_GROWTH else WIDTH_GROWTH
    if proof_end == PAUSED:
        release_beam(budget, &engine.beam)
        prove(engine, budget.max_positions)
