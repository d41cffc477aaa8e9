# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The score of a position, and a lower bound on the moves that it needs."""

from libc.stdint cimport uint32_t

from freecell.kernel.cards cimport (
    KINGS, Cards, highest, lowest, rank_of, ranks_below, size, suit_of,
)
from freecell.kernel.scorer cimport BedScore, Scorer, lying_cost, moves_due, run_cost
from freecell.kernel.state cimport COLUMNS, Game, State, bed_of, fitting_on, holders_of
from freecell.kernel.terms cimport Weights

cdef enum:
    MOST_WORK_WEIGHED = 16


cdef struct ColumnSurvey:
    const BedScore* bed
    int lying_cost
    int run_cost
    int height
    int cover_cost  # Of one more card here.


# What scoring a position learns, kept for scoring its moves by difference.
cdef struct Survey:
    const Scorer* scorer
    const State* state
    int score  # Without the cost of its room.
    int work  # The moves that its runs cost: no win is shorter.
    uint32_t region  # A hash of what no move undoes: the misfits left, and the foundations.
    ColumnSurvey columns[COLUMNS]
    int cell_discount[4]
    Cards buried
    Cards in_runs
    Cards next_runs
    Cards misfits  # Only those that are free to move with their run.
    Cards settled
    Cards lowest_needed
    Cards wanted  # Cards that fit on a top.
    Cards wanted_holders  # Cards that a misfit or a card in a cell fits on.


cdef inline uint32_t region_of_needed(Cards needed) noexcept nogil:
    return (needed * 0xD6E8FEB86659FD93ULL) >> 32


cdef inline int room_cost(const Survey* survey, int more_cells, int more_columns) noexcept nogil:
    cdef int cells = survey.state.free_cells + more_cells
    cdef int columns = survey.state.empty_columns + more_columns
    return survey.scorer.room[columns][cells] + (
        min(survey.work, <int>MOST_WORK_WEIGHED) * survey.scorer.pinch[columns][cells] >> 3
    )


cdef inline int cell_cost(const Survey* survey, int card) noexcept nogil:
    return survey.scorer.cell_cost[card] - survey.cell_discount[suit_of(card)]


cdef inline void survey_columns(Survey* survey) noexcept nogil:
    cdef const Scorer* scorer = survey.scorer
    cdef const BedScore* bed
    cdef int index, lying, running
    cdef int score = 0, work = 0
    cdef uint32_t region = 0
    cdef Cards run, buried = 0, in_runs = 0, next_runs = 0, misfits = 0, settled = 0
    for index in range(COLUMNS):
        run, bed = survey.state.runs[index], &scorer.beds[bed_of(survey.state, index)]
        lying, running = lying_cost(scorer, bed, run), run_cost(scorer, bed, run)
        survey.columns[index] = ColumnSurvey(bed, lying, running, size(run | bed.cards), 0)
        score += bed.cost + lying + running
        work += bed.work + moves_due(scorer, bed, run)
        region += bed.region
        buried |= bed.cards
        in_runs |= run
        next_runs |= bed.run
        misfits |= bed.misfit
        settled |= 0 if run & bed.blocking else run
    survey.score, survey.work, survey.region = score, work, region
    survey.buried, survey.in_runs, survey.next_runs = buried, in_runs, next_runs
    survey.misfits, survey.settled = misfits, settled


cdef inline int charge_cover(Survey* survey, int card, int weight) noexcept nogil:
    cdef ColumnSurvey* column = &survey.columns[survey.scorer.column_of[card]]
    weight *= (survey.buried >> card) & 1
    column.cover_cost += weight
    return weight * (column.height - survey.scorer.height_of[card])


cdef inline int survey_foundations(Survey* survey) noexcept nogil:
    cdef const Weights* weights = &survey.scorer.weights
    cdef const State* state = survey.state
    cdef int low = rank_of(lowest(state.needed))
    cdef int suit, rank
    cdef int score = (
        weights.not_home * size(survey.buried | survey.in_runs | state.cells)
        + weights.lowest_foundation * (13 - low)
        + weights.highest_foundation * (rank_of(highest(state.needed)) - low)
    )
    for suit in range(4):
        rank = state.home[suit]
        score += charge_cover(
            survey,
            4 * rank + suit,
            weights.covers_needed + weights.covers_lowest_needed * (rank == low),
        )
        score += charge_cover(survey, 4 * rank + 4 + suit, weights.covers_second_needed)
        survey.cell_discount[suit] = (
            weights.cell_above_foundation * rank + weights.cell_above_lowest * low
        )
    survey.lowest_needed = state.needed & ranks_below(low + 1)
    return score


cdef inline int survey_chances(Survey* survey) noexcept nogil:
    cdef const Weights* weights = &survey.scorer.weights
    cdef const Game* game = survey.scorer.game
    cdef Cards cells = survey.state.cells, tops = survey.state.tops
    cdef Cards blockers = survey.scorer.blockers & (survey.buried | survey.misfits)
    cdef Cards wanted = fitting_on(game, tops)
    survey.wanted = wanted
    survey.wanted_holders = holders_of(game, cells | survey.misfits)
    return (
        weights.cell_fits * size(cells & wanted)
        + weights.cell_holders_buried * size(cells & ~fitting_on(game, survey.in_runs | cells))
        + weights.misfit_fits * size(survey.misfits & wanted)
        + weights.blocker_fits_settled * size(
            blockers & survey.misfits & fitting_on(game, tops & survey.settled)
        )
        + weights.next_run_fits * size(survey.next_runs & wanted)
        + weights.blocker_holders_gone * size(
            blockers & ~KINGS & ~fitting_on(game, survey.buried | tops | cells)
        )
        + weights.needed_is_free * size(survey.state.needed & (tops | cells))
    )


cdef inline void take_survey(
    Survey* survey, const Scorer* scorer, const State* state
) noexcept nogil:
    cdef Cards cells = state.cells
    survey.scorer, survey.state = scorer, state
    survey_columns(survey)
    survey.region += region_of_needed(state.needed)
    survey.score += survey_foundations(survey) + survey_chances(survey)
    while cells:
        survey.score += cell_cost(survey, lowest(cells))
        cells &= cells - 1
