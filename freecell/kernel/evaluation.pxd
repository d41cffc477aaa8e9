# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Evaluates a position: its score, and a lower bound on the moves that are needed to win it."""

from libc.stdint cimport uint32_t

from freecell.kernel.cards cimport (
    KINGS, Cards, highest, lowest, rank_of, ranks_below, size, suit_of,
)
from freecell.kernel.scorer cimport BedScore, Scorer, placement_cost, run_cost, run_min_moves
from freecell.kernel.state cimport MAX_COLUMNS, Game, State, bed_of, fitting_on, holders_of
from freecell.kernel.terms cimport Weights

cdef enum:
    MIN_MOVES_CAP = 16  # Beyond this many remaining moves, a shortage of room costs no more.


cdef struct ColumnEvaluation:
    const BedScore* bed
    int placement_cost
    int run_cost
    int height
    int cover_cost  # The cost of putting one more card on this column.


# A position's score and the facts behind it, from which children.pxd scores the position's moves.
cdef struct Evaluation:
    const Scorer* scorer
    const State* state
    int score  # Excludes `room_cost`, which is added for each move separately.
    int min_moves  # No win from this position is shorter.
    uint32_t region  # A hash of the foundations and the misfits that are still in place.
    ColumnEvaluation columns[MAX_COLUMNS]
    int cell_discount[4]  # By suit: a card in a cell costs less as the foundations rise.
    Cards buried  # The cards in the beds.
    Cards in_runs
    Cards next_runs  # The top run of each bed.
    Cards misfits  # Only the misfits that lie directly on a bed, and so can move with their run.
    Cards settled  # The cards of the runs that block nothing.
    Cards lowest_needed  # The next cards for the lowest foundations.
    Cards wanted  # The cards that fit on a column's top card.
    Cards wanted_holders  # The cards that one of `misfits`, or a card in a cell, fits on.


cdef inline uint32_t region_of_needed(Cards needed) noexcept nogil:
    return (needed * 0xD6E8FEB86659FD93ULL) >> 32


cdef inline int room_cost(
    const Evaluation* evaluation, int more_cells, int more_columns
) noexcept nogil:
    """The cost of the room to move, after a move that changes the free cells and empty columns."""
    cdef int cells = evaluation.state.free_cells + more_cells
    cdef int columns = evaluation.state.empty_columns + more_columns
    return evaluation.scorer.room[columns][cells] + (
        min(evaluation.min_moves, <int>MIN_MOVES_CAP) * evaluation.scorer.shortage[columns][cells]
        >> 3
    )


cdef inline int cell_cost(const Evaluation* evaluation, int card) noexcept nogil:
    return evaluation.scorer.cell_cost[card] - evaluation.cell_discount[suit_of(card)]


cdef inline void evaluate_columns(Evaluation* evaluation) noexcept nogil:
    cdef const Scorer* scorer = evaluation.scorer
    cdef const BedScore* bed
    cdef int index, placement, of_run
    cdef int score = 0, min_moves = 0
    cdef uint32_t region = 0
    cdef Cards run, buried = 0, in_runs = 0, next_runs = 0, misfits = 0, settled = 0
    for index in range(scorer.game.rules.columns):
        run, bed = evaluation.state.runs[index], &scorer.beds[bed_of(evaluation.state, index)]
        placement, of_run = placement_cost(scorer, bed, run), run_cost(scorer, bed, run)
        evaluation.columns[index] = ColumnEvaluation(
            bed, placement, of_run, size(run | bed.cards), 0
        )
        score += bed.cost + placement + of_run
        min_moves += bed.min_moves + run_min_moves(scorer, bed, run)
        region += bed.region
        buried |= bed.cards
        in_runs |= run
        next_runs |= bed.run
        misfits |= bed.misfit
        settled |= 0 if run & bed.blocking else run
    evaluation.score, evaluation.min_moves, evaluation.region = score, min_moves, region
    evaluation.buried, evaluation.in_runs, evaluation.next_runs = buried, in_runs, next_runs
    evaluation.misfits, evaluation.settled = misfits, settled


cdef inline int add_cover_cost(Evaluation* evaluation, int card, int weight) noexcept nogil:
    """Return `weight` for each card that covers `card`, and add it to the column's `cover_cost`.

    Both apply only if `card` is in a bed.
    """
    cdef ColumnEvaluation* column = &evaluation.columns[evaluation.scorer.column_of[card]]
    weight *= (evaluation.buried >> card) & 1
    column.cover_cost += weight
    return weight * (column.height - evaluation.scorer.height_of[card])


cdef inline int evaluate_foundations(Evaluation* evaluation) noexcept nogil:
    cdef const Weights* weights = &evaluation.scorer.weights
    cdef const State* state = evaluation.state
    cdef int low = rank_of(lowest(state.needed))
    cdef int suit, rank
    cdef int score = (
        weights.not_home * size(evaluation.buried | evaluation.in_runs | state.cells)
        + weights.lowest_foundation * (13 - low)
        + weights.highest_foundation * (rank_of(highest(state.needed)) - low)
    )
    for suit in range(4):
        rank = state.home[suit]
        score += add_cover_cost(
            evaluation,
            4 * rank + suit,
            weights.covers_needed + weights.covers_lowest_needed * (rank == low),
        )
        score += add_cover_cost(evaluation, 4 * rank + 4 + suit, weights.covers_second_needed)
        evaluation.cell_discount[suit] = (
            weights.cell_above_foundation * rank + weights.cell_above_lowest * low
        )
    evaluation.lowest_needed = state.needed & ranks_below(low + 1)
    return score


cdef inline int evaluate_mobility(Evaluation* evaluation) noexcept nogil:
    """Score the cards that can move now or next, and those that have nowhere to go."""
    cdef const Weights* weights = &evaluation.scorer.weights
    cdef const Game* game = evaluation.scorer.game
    cdef Cards cells = evaluation.state.cells, tops = evaluation.state.tops
    cdef Cards blockers = evaluation.scorer.blockers & (evaluation.buried | evaluation.misfits)
    cdef Cards wanted = fitting_on(game, tops)
    evaluation.wanted = wanted
    evaluation.wanted_holders = holders_of(game, cells | evaluation.misfits)
    return (
        weights.cell_fits * size(cells & wanted)
        + weights.cell_holders_buried * size(cells & ~fitting_on(game, evaluation.in_runs | cells))
        + weights.misfit_fits * size(evaluation.misfits & wanted)
        + weights.blocker_fits_settled * size(
            blockers & evaluation.misfits & fitting_on(game, tops & evaluation.settled)
        )
        + weights.next_run_fits * size(evaluation.next_runs & wanted)
        + weights.blocker_holders_gone * size(
            blockers & ~KINGS & ~fitting_on(game, evaluation.buried | tops | cells)
        )
        + weights.needed_is_free * size(evaluation.state.needed & (tops | cells))
    )


cdef inline void evaluate(
    Evaluation* evaluation, const Scorer* scorer, const State* state
) noexcept nogil:
    cdef Cards cells = state.cells
    evaluation.scorer, evaluation.state = scorer, state
    evaluate_columns(evaluation)
    evaluation.region += region_of_needed(state.needed)
    evaluation.score += evaluate_foundations(evaluation) + evaluate_mobility(evaluation)
    while cells:
        evaluation.score += cell_cost(evaluation, lowest(cells))
        cells &= cells - 1
