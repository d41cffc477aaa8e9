# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""What follows a win: tidying it, shortening it, and proving that it is the shortest."""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint32_t

from freecell.kernel.beam cimport FINISHED, BeamEnd, line_cost, release_beam, run_beam
from freecell.kernel.budget cimport Budget, now
from freecell.kernel.layout cimport Layout, load
from freecell.kernel.line cimport steps_of
from freecell.kernel.play cimport Move, autoplay, move_of, play
from freecell.kernel.rules cimport Rules, folded_policy, is_manual
from freecell.kernel.scorer cimport prepare_root
from freecell.kernel.shortest cimport (
    DEAREST, GIVEN_UP, PAUSED, PROVED, Ending, least_work, release_shortest, run_shortest,
    runs_errands, start_shortest,
)
from freecell.kernel.state cimport HOME, State
from freecell.kernel.workshop cimport Engine, release_if_large

cdef enum:
    TIDY = 100  # A line that costs more is tidied, whatever found it.
    TIDYING_WIDTH = 32
    WIDEST_TIDYING = 1 << 16
    TIDYING_POSITIONS = 600_000  # Beyond the budget: about a tenth of a second at the worst.
    WIDENING = 4
    WIDEST = 1 << 24
    GLANCE = 200  # Positions that `normal` spends on a proof, if the bound is near:
    NEAR = 3
    WITHIN_REACH = 9  # With supermoves or autoplay, a bound further off leads to no proof.


cdef inline BeamEnd shorten(Engine* engine, uint32_t width) noexcept nogil:
    return run_beam(
        &engine.budget, &engine.beam, &engine.short_win, &engine.root, width, &engine.line
    )


cdef inline uint32_t widen_until_tidy(Engine* engine, uint32_t width) noexcept nogil:
    """The width at which it stopped."""
    while (
        shorten(engine, width) == FINISHED
        and line_cost(&engine.game, &engine.line) > TIDY
        and width < WIDEST_TIDYING
    ):
        width *= 2
    return width


cdef inline void tidy(Engine* engine) noexcept nogil:
    """It has a budget of its own, as a win that came at the last moment is the longest of all.

    For `normal`, a line that is still long then gets as much again as it took to find.
    """
    cdef Budget* budget = &engine.budget
    cdef double deadline = budget.deadline
    cdef int64_t max_positions = budget.max_positions, spent = budget.positions
    budget.deadline, budget.max_positions = INFINITY, spent + TIDYING_POSITIONS
    cdef uint32_t width = widen_until_tidy(engine, TIDYING_WIDTH)
    budget.positions = budget.next_check = min(budget.positions, max_positions)
    budget.deadline, budget.max_positions = deadline, min(budget.positions + spent, max_positions)
    if engine.plan.width and not engine.plan.widens and (
        line_cost(&engine.game, &engine.line) > TIDY
    ):
        widen_until_tidy(engine, 2 * width)
    budget.max_positions = max_positions


cdef inline int whole_cost(const Engine* engine) noexcept nogil:
    """As the proof counts: under a manual policy, a card that is taken back goes home again."""
    cdef State state = engine.root
    cdef Move move
    cdef int index, cost = line_cost(&engine.game, &engine.line)
    if engine.game.rules.take_back and is_manual(&engine.game.rules):
        for index in range(engine.line.length):
            move = move_of(&state, steps_of(&engine.line)[index])
            cost += move.source == HOME
            play(&engine.game, &state, move)
    return cost


cdef inline bint start_proving(Engine* engine, const Layout* layout, int near) noexcept nogil:
    """False unless the lower bound is so `near` the win that a proof is worth trying."""
    cdef Rules rules = engine.plan.rules
    cdef State root
    cdef int cost = whole_cost(engine)
    if cost >= DEAREST or cost - least_work(&engine.short_win, &engine.root) > near:
        return False
    load(&engine.whole_game, &root, layout, rules, folded_policy(&rules))
    autoplay(&engine.whole_game, &root)
    prepare_root(&engine.retry, &engine.whole_game, &root, 0)
    return start_shortest(
        &engine.budget, &engine.shortest, &engine.retry, &root, 8 if near == NEAR else 16
    )


cdef inline Ending prove(Engine* engine, int64_t positions) noexcept nogil:
    """A win that was found without take-back is not given up for a shorter one with it."""
    cdef bint same_game = engine.game.rules.take_back == engine.whole_game.rules.take_back
    cdef Ending ending = run_shortest(
        &engine.budget,
        &engine.shortest,
        whole_cost(engine),
        positions,
        &engine.line if same_game else NULL,
    )
    engine.line_is_shortest = ending == PROVED
    if ending == GIVEN_UP:
        release_shortest(&engine.budget, &engine.shortest)
    return ending


cdef inline void shorten_until_spent(Engine* engine, const Layout* layout) noexcept nogil:
    """Ever wider beams take turns with the proof.

    A beam that is cut short yields nothing, so the last one is sized to what is left.
    """
    cdef Budget* budget = &engine.budget
    cdef bint errands = runs_errands(&engine.game) and not engine.plan.rules.take_back
    cdef Ending ending = GIVEN_UP
    cdef bint tried = False
    cdef double width = engine.plan.width
    cdef double started, growth = WIDENING
    cdef int64_t spent
    cdef BeamEnd end = FINISHED
    while end == FINISHED and growth >= 1.1 and width <= WIDEST:
        started, spent = now(), budget.positions
        end = shorten(engine, <uint32_t>width)
        spent = budget.positions - spent
        if not tried and start_proving(engine, layout, DEAREST if errands else WITHIN_REACH):
            tried, ending = True, PAUSED
        if ending == PAUSED:
            ending = prove(engine, spent * 3 if errands else spent // 4 + GLANCE)
        if ending == PROVED:
            return
        growth = min(
            0.7 * (budget.deadline - now()) / (now() - started + 1e-6),
            0.9 * (budget.max_positions - budget.positions) / (spent + 1),
            0.8 * budget.max_bytes / budget.bytes_held,
        )
        width *= growth if growth < 3 * WIDENING else WIDENING
    if ending == PAUSED:
        release_beam(budget, &engine.beam)
        prove(engine, budget.max_positions)


cdef inline void shorten_as_planned(Engine* engine, const Layout* layout) noexcept nogil:
    cdef bint untidy = engine.line_wanders or line_cost(&engine.game, &engine.line) > TIDY
    engine.line_is_shortest = whole_cost(engine) <= (not is_manual(&engine.game.rules))
    if engine.line_is_shortest or not (engine.plan.width or untidy):
        return
    release_if_large(engine)
    prepare_root(&engine.short_win, &engine.game, &engine.root, 0)
    if untidy:
        tidy(engine)
    if engine.plan.widens:
        shorten_until_spent(engine, layout)
    elif engine.plan.width:
        shorten(engine, engine.plan.width)
        if start_proving(engine, layout, NEAR):
            prove(engine, GLANCE)
