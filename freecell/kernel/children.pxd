# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Scores a move by how it changes its parent's score, without building the child."""

from libc.stdint cimport uint64_t

from freecell.kernel.cards cimport Cards, lowest_only, only, size
from freecell.kernel.play cimport Move, cards_moved, play, sends_home, uncovered_by
from freecell.kernel.score cimport (
    Scorer, Survey, cell_cost, column_cost, must_move, room_cost, take_survey,
)
from freecell.kernel.state cimport (
    CELL, COLUMNS, NO_BED, Bed, Game, State, bed_of, fitting_on, with_byte,
)
from freecell.kernel.weights cimport Weights


cdef struct Estimate:
    int score
    int work
    uint64_t region


cdef inline uint64_t region_of(uint64_t beds, Cards needed) noexcept nogil:
    """A hash of what no move undoes: which misfits are gone, and the foundations."""
    return (beds + needed * 0xD6E8FEB86659FD93ULL) * 0x9E3779B97F4A7C15ULL


cdef inline Estimate estimate(
    const Scorer* scorer, const State* state, const Survey* survey, Move move
) noexcept nogil:
    cdef const Game* game = scorer.game
    cdef const Weights* weights = scorer.weights
    cdef State child
    cdef Survey full
    if sends_home(game, state, move):
        child = state[0]
        play(game, &child, move)
        take_survey(scorer, &child, &full)
        return Estimate(
            full.score + weights.sends_home, full.work, region_of(child.beds, child.needed)
        )

    cdef Cards cards = cards_moved(state, move)
    cdef Cards run, top, fitting
    cdef int bed
    cdef int free_cells = state.free_cells, empty_columns = state.empty_columns
    cdef int work = survey.work
    cdef uint64_t beds = state.beds
    cdef int score = survey.score + size(cards) * (
        survey.cover_cost[move.target] - survey.cover_cost[move.source]
    )
    if move.source < COLUMNS:
        run, bed = state.runs[move.source], bed_of(state, move.source)
        work -= must_move(scorer, run, bed)
        run ^= cards
        if run:
            score += weights.splits_run
            work += must_move(scorer, run, bed)
        else:
            run, bed = game.beds[bed].run, game.beds[bed].under
            beds = with_byte(beds, move.source, bed)
            empty_columns += run == 0
        top = lowest_only(run)
        fitting = fitting_on(game, top)
        score += (
            column_cost(scorer, run, bed) - survey.column_cost[move.source]
            + weights.uncovers_needed * ((top & state.needed) != 0)
            + weights.uncovers_for_cell * ((fitting & state.cells) != 0)
            + weights.uncovers_for_head * ((fitting & survey.heads & ~cards) != 0)
            + weights.uncovers_fitting * ((run & fitting_on(game, state.tops)) != 0)
        )
    elif move.source == CELL:
        free_cells += 1
        score += weights.leaves_cell - cell_cost(scorer, state, move.card, survey.lowest_foundation)

    if move.target < COLUMNS:
        run, bed = state.runs[move.target], bed_of(state, move.target)
        empty_columns -= run == 0
        work += must_move(scorer, run | cards, bed) - must_move(scorer, run, bed)
        fitting = fitting_on(game, lowest_only(cards))
        score += (
            column_cost(scorer, run | cards, bed) - survey.column_cost[move.target]
            + weights.goes_to_holder * (run != 0)
            + weights.lands_settled * ((run & survey.settled) != 0)
            + weights.buries_holder * ((fitting & (state.cells | survey.heads)) != 0)
        )
    else:
        free_cells -= 1
        score += cell_cost(scorer, state, move.card, survey.lowest_foundation)

    score += room_cost(scorer, free_cells, empty_columns, work) - room_cost(
        scorer, state.free_cells, state.empty_columns, survey.work
    )
    return Estimate(score, work, region_of(beds, state.needed))
