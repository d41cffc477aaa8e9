# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The score of a position, and a lower bound on the moves that it needs."""

from freecell.kernel.cards cimport (
    BLACK, CLUBS, DECK, DECK_SIZE, KING, KINGS, RED, Cards, above, highest, lowest, only, rank_of,
    ranks_below, size, suit_of,
)
from freecell.kernel.state cimport (
    COLUMNS, NO_BED, Game, State, bed_of, fitting_on, holders_of,
)
from freecell.kernel.weights cimport Weights


cdef struct BedScore:
    Cards blocking_suit  # Cards that, lying here, block one of their own suit,
    Cards blocking_autoplay  # or any card that autoplay takes before them.
    Cards blockers  # The bed's own misfits that block.
    int cost  # The bed, and the misfit on it.
    int work  # How many of its runs must move.


cdef struct Scorer:
    const Game* game
    const Weights* weights
    BedScore beds[DECK_SIZE + 1]
    int column_of[DECK_SIZE + 8]  # At the root, which is where a buried card still is.
    int height_of[DECK_SIZE + 8]


cdef struct Survey:
    # What scoring a position learns, kept to score its moves by difference.
    int score
    int work  # No win is shorter.
    int lowest_foundation
    int column_cost[COLUMNS]
    int cover_cost[COLUMNS + 2]  # Of one more card on each place.
    Cards heads  # Misfits that are free to move with their run.
    Cards settled  # Cards of runs that block nothing.


cdef inline int run_cost(const Scorer* scorer, Cards run, int bed) noexcept nogil:
    cdef const Weights* weights = scorer.weights
    cdef Cards suit = run & scorer.beds[bed].blocking_suit
    cdef Cards autoplay = run & scorer.beds[bed].blocking_autoplay
    return (
        weights.run_blocks_suit * (suit != 0)
        + weights.run_blocks_autoplay * (autoplay != 0)
        + weights.card_blocks_suit * size(suit)
        + weights.card_blocks_autoplay * size(autoplay)
    )


cdef inline int column_cost(const Scorer* scorer, Cards run, int bed) noexcept nogil:
    cdef const Weights* weights = scorer.weights
    if bed != NO_BED:
        return scorer.beds[bed].cost + run_cost(scorer, run, bed)
    if run:
        return weights.base + weights.base_below_king * (KING - rank_of(highest(run)))
    return 0


cdef inline bint must_move(const Scorer* scorer, Cards run, int bed) noexcept nogil:
    """Whether the run needs a move that counts. Without autoplay, moves home do not."""
    if scorer.game.rules.autoplay:
        return (run & scorer.beds[bed].blocking_autoplay) != 0
    return (run & scorer.beds[bed].blocking_suit) != 0


cdef inline int misfit_cost(const Scorer* scorer, int card, Cards beneath) noexcept nogil:
    cdef const Weights* weights = scorer.weights
    cdef int rank = rank_of(card)
    cdef int holders = size(holders_of(scorer.game, only(card)) & beneath)
    cdef Cards blocked = beneath & ranks_below(rank)
    return (
        weights.misfit
        + weights.misfit_rank * rank
        + weights.misfit_over_holder * (holders > 0)
        + weights.misfit_over_both_holders * (holders > 1)
        + weights.misfit_over_fitter * ((fitting_on(scorer.game, only(card)) & beneath) != 0)
        + weights.misfit_blocks * (blocked != 0)
        + weights.misfit_blocks_by_ranks * max(rank - rank_of(lowest(beneath)), 0)
        + weights.misfit_blocks_cards * size(blocked)
        + weights.misfit_king * (rank == KING)
    )


cdef inline void find_blocking(const Game* game, BedScore* score, Cards bed) noexcept nogil:
    cdef Cards higher = bed << 4
    higher |= higher << 4
    higher |= higher << 8
    higher |= higher << 16
    higher |= higher << 32
    score.blocking_suit = score.blocking_autoplay = higher & DECK
    if not game.rules.by_suit:
        score.blocking_autoplay |= fitting_on(game, higher & DECK) << 4 & ~ranks_below(2)


cdef inline int depth_cost(const Weights* weights, int misfits) noexcept nogil:
    return (
        weights.one_misfit * (misfits == 1)
        + weights.two_misfits * (misfits == 2)
        + weights.three_misfits * (misfits == 3)
    )


cdef inline void prepare_column(Scorer* scorer, const State* root, int column) noexcept nogil:
    """Score the column's beds from the bottom up; they are numbered in that order."""
    cdef const Game* game = scorer.game
    cdef int last = bed_of(root, column)
    cdef int first = last
    cdef int bed, under, misfit
    cdef Cards run, cards
    cdef BedScore* score
    if last == NO_BED:
        return
    while game.beds[first].under != NO_BED:
        first -= 1
    for bed in range(first, last + 1):
        score, run, under = &scorer.beds[bed], game.beds[bed].run, game.beds[bed].under
        misfit = highest(root.runs[column] if bed == last else game.beds[bed + 1].run)
        find_blocking(game, score, game.beds[bed].cards)
        score.work = scorer.beds[under].work + must_move(scorer, run, under)
        score.blockers = scorer.beds[under].blockers | only(misfit) & score.blocking_autoplay
        score.cost = (
            column_cost(scorer, run, under)
            + misfit_cost(scorer, misfit, game.beds[bed].cards)
            + depth_cost(scorer.weights, bed - first + 1)
        )
        cards = run
        while cards:
            scorer.column_of[lowest(cards)] = column
            scorer.height_of[lowest(cards)] = size(game.beds[under].cards | cards)
            cards &= cards - 1


cdef inline void prepare_scorer(
    Scorer* scorer, const Game* game, const Weights* weights, const State* root
) noexcept nogil:
    cdef int column
    scorer.game = game
    scorer.weights = weights
    scorer.beds[NO_BED] = BedScore(0, 0, 0, 0, 0)
    for column in range(DECK_SIZE + 8):
        scorer.column_of[column] = scorer.height_of[column] = 0
    for column in range(COLUMNS):
        prepare_column(scorer, root, column)


cdef inline int room_cost(
    const Scorer* scorer, int free_cells, int empty_columns, int work
) noexcept nogil:
    cdef const Weights* weights = scorer.weights
    return (
        weights.room[5 * min(empty_columns, 2) + min(free_cells, 4)]
        + weights.free_cell * free_cells
        + weights.empty_column * empty_columns
        + (
            min(work, 16) * (
                weights.full_cells_with_work_left * max(4 - free_cells, 0)
                + weights.full_columns_with_work_left * max(2 - empty_columns, 0)
            ) >> 3
        )
    )


cdef inline int cell_cost(
    const Scorer* scorer, const State* state, int card, int lowest_foundation
) noexcept nogil:
    cdef const Weights* weights = scorer.weights
    return (
        weights.cell_above_foundation * (rank_of(card) - state.home[suit_of(card)])
        + weights.cell_above_lowest * (rank_of(card) - lowest_foundation)
        + weights.cell_king * (rank_of(card) == KING)
    )


cdef inline void take_survey(
    const Scorer* scorer, const State* state, Survey* survey
) noexcept nogil:
    cdef const Weights* weights = scorer.weights
    cdef const Game* game = scorer.game
    cdef int heights[COLUMNS]
    cdef int column, bed, suit, card, weight
    cdef int score = 0, work = 0
    cdef Cards run, buried = 0, heads = 0, settled = 0, blockers = 0, in_runs = 0, next_heads = 0
    cdef int low = rank_of(lowest(state.needed))

    for column in range(COLUMNS):
        run, bed = state.runs[column], bed_of(state, column)
        survey.column_cost[column] = column_cost(scorer, run, bed)
        survey.cover_cost[column] = 0
        score += survey.column_cost[column]
        work += scorer.beds[bed].work + must_move(scorer, run, bed)
        heights[column] = size(run | game.beds[bed].cards)
        buried |= game.beds[bed].cards
        in_runs |= run
        blockers |= scorer.beds[bed].blockers
        next_heads |= game.beds[bed].run
        heads |= only(highest(run | 1)) & run
        settled |= run * ((run & scorer.beds[bed].blocking_autoplay) == 0)
    survey.cover_cost[COLUMNS] = survey.cover_cost[COLUMNS + 1] = 0

    for suit in range(4):
        card = 4 * state.home[suit] + suit
        weight = weights.covers_needed + weights.covers_lowest_needed * (state.home[suit] == low)
        weight *= (buried >> card) & 1
        survey.cover_cost[scorer.column_of[card]] += weight
        score += weight * (heights[scorer.column_of[card]] - scorer.height_of[card])
        card += 4
        weight = weights.covers_second_needed * ((buried >> card) & 1)
        survey.cover_cost[scorer.column_of[card]] += weight
        score += weight * (heights[scorer.column_of[card]] - scorer.height_of[card])

    run = state.cells
    while run:
        score += cell_cost(scorer, state, lowest(run), low)
        run &= run - 1

    cdef Cards in_play = buried | in_runs | state.cells
    cdef Cards wanted = fitting_on(game, state.tops)
    cdef Cards wanted_settled = fitting_on(game, state.tops & settled)
    score += (
        weights.not_home * size(in_play)
        + weights.lowest_foundation * (13 - low)
        + weights.highest_foundation * (rank_of(highest(state.needed)) - low)
        + room_cost(scorer, state.free_cells, state.empty_columns, work)
        + weights.cell_fits * size(state.cells & wanted)
        + weights.cell_fits_settled * size(state.cells & wanted_settled)
        + weights.cell_holders_buried * size(state.cells & ~fitting_on(game, in_runs | state.cells))
        + weights.head_fits * size(heads & wanted)
        + weights.head_fits_settled * size(heads & blockers & wanted_settled)
        + weights.next_head_fits * size(next_heads & wanted)
        + weights.blocker_holder_settled * size(blockers & wanted_settled)
        + weights.blocker_holders_gone * size(
            blockers & ~fitting_on(game, buried | state.tops | state.cells) & ~KINGS
        )
        + weights.needed_is_free * size(state.needed & (state.tops | state.cells))
    )
    survey.score = score
    survey.work = work
    survey.lowest_foundation = low
    survey.heads = heads
    survey.settled = settled
