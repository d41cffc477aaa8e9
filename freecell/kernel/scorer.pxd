# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The parts of the score that are fixed for a whole search, worked out once from its root.

A misfit has not moved since the root, so what lies beneath it is known in advance.
"""

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from freecell.kernel.cards cimport (
    DECK, DECK_SIZE, KING, Cards, highest, lowest, only, other_colour, rank_of, ranks_below, size,
)
from freecell.kernel.rules cimport ALL, SAFE, SINGLE, TWO_AHEAD, is_manual
from freecell.kernel.state cimport COLUMNS, NO_BED, Game, State, bed_of, holders_of
from freecell.kernel.terms cimport Weights

cdef enum:
    JITTER = 700  # The most by which a later attempt changes a misfit's cost.


cdef struct BedScore:
    Cards cards
    Cards run
    Cards misfit  # The card that lies on the bed.
    Cards blocking  # Cards that, lying here, block one that autoplay takes before them.
    Cards must_move  # Those whose run then needs a move that counts towards a win's length.
    int misfit_cost
    int cost  # Of the bed itself.
    int work  # The fewest moves that its runs cost.
    uint32_t region  # A hash of the misfits down to the base,
    uint32_t region_change  # and what lifting the top one adds to it.
    int next_misfit_cost  # Of the bed's own top run, if that is a single card.


cdef struct Scorer:
    const Game* game
    Weights weights
    int most_moves_a_run  # One, unless its cards must move one at a time.
    BedScore beds[DECK_SIZE + 1]
    Cards blockers  # Misfits that block.
    int base_cost[DECK_SIZE + 1]  # By card + 1; an empty column costs nothing.
    int cell_cost[64]
    int room[COLUMNS + 2][10]  # By empty columns, then free cells.
    int pinch[COLUMNS + 2][10]
    uint8_t column_of[64]  # At the root, which is where a buried card still is.
    uint8_t height_of[64]


cdef inline int moves_due(const Scorer* scorer, const BedScore* bed, Cards run) noexcept nogil:
    """The fewest moves that `run` costs by lying on `bed`."""
    return min(size(run & bed.must_move), scorer.most_moves_a_run)


cdef inline int run_cost(const Scorer* scorer, const BedScore* bed, Cards run) noexcept nogil:
    return (
        scorer.weights.run_must_move * moves_due(scorer, bed, run)
        + scorer.weights.card_blocks_autoplay * size(run & bed.blocking)
    )


cdef inline int lying_cost(const Scorer* scorer, const BedScore* bed, Cards run) noexcept nogil:
    """What the run's first card costs, as a misfit or as a base."""
    return bed.misfit_cost + scorer.base_cost[highest(run << 1 | 1) * (bed.cards == 0)]


cdef inline int misfit_cost(const Scorer* scorer, const BedScore* bed, int depth) noexcept nogil:
    cdef const Weights* weights = &scorer.weights
    cdef int rank = rank_of(lowest(bed.misfit))
    cdef int holders = size(holders_of(scorer.game, bed.misfit) & bed.cards)
    cdef Cards blocked = bed.cards & ranks_below(rank)
    return (
        weights.misfit
        + weights.misfit_rank * rank
        + weights.misfit_over_holder * (holders > 0)
        + weights.misfit_over_both_holders * (holders > 1)
        + weights.misfit_over_own_suit * ((higher_in_suit(bed.cards) & bed.misfit) != 0)
        + weights.misfit_blocks * (blocked != 0)
        + weights.misfit_blocks_by_ranks * max(rank - rank_of(lowest(bed.cards)), 0)
        + weights.misfit_blocks_cards * size(blocked)
        + weights.misfit_king * (rank == KING)
        + weights.one_misfit * (depth == 1)
        + weights.two_misfits * (depth == 2)
        + weights.three_misfits * (depth == 3)
    )


cdef inline Cards higher_in_suit(Cards cards) noexcept nogil:
    cards <<= 4
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    return (cards | cards << 32) & DECK


cdef inline void find_blocking(const Game* game, BedScore* bed) noexcept nogil:
    cdef Cards by_suit = higher_in_suit(bed.cards)
    bed.blocking = by_suit
    if not game.rules.by_suit and game.rules.autoplay <= SAFE:
        bed.blocking |= other_colour(by_suit) & ~ranks_below(2)
    elif not game.rules.by_suit and game.rules.autoplay != ALL:
        bed.blocking |= other_colour(by_suit) << 4 & DECK
        if game.rules.autoplay == TWO_AHEAD:
            bed.blocking |= other_colour(other_colour(by_suit)) << 8 & DECK
    # A manual policy leaves the same moves home in any win, so only moves aside count.
    bed.must_move = by_suit if is_manual(&game.rules) else bed.blocking


cdef inline uint32_t scramble(uint64_t value) noexcept nogil:
    value *= 0x9E3779B97F4A7C15ULL
    return ((value ^ value >> 32) * 0xD6E8FEB86659FD93ULL) >> 32


cdef inline void prepare_bed(
    Scorer* scorer, int number, int misfit, int depth, int attempt
) noexcept nogil:
    cdef const Game* game = scorer.game
    cdef BedScore* bed = &scorer.beds[number]
    cdef const BedScore* under = &scorer.beds[game.beds[number].under]
    cdef int noise = scramble(64ULL * attempt + number) % (2 * JITTER)
    bed.cards, bed.run, bed.misfit = game.beds[number].cards, game.beds[number].run, only(misfit)
    find_blocking(game, bed)
    bed.misfit_cost = misfit_cost(scorer, bed, depth) + (noise - JITTER if attempt else 0)
    bed.next_misfit_cost = lying_cost(scorer, under, bed.run) * (size(bed.run) == 1)
    bed.cost = under.cost + lying_cost(scorer, under, bed.run) + run_cost(scorer, under, bed.run)
    bed.work = under.work + moves_due(scorer, under, bed.run)
    bed.region_change = scramble(number)
    bed.region = under.region - bed.region_change
    scorer.blockers |= bed.misfit & bed.blocking


cdef inline void prepare_column(
    Scorer* scorer, const State* root, int column, int attempt
) noexcept nogil:
    """A column's beds are numbered in a row, from the bottom up."""
    cdef const Game* game = scorer.game
    cdef int last = bed_of(root, column)
    cdef int first = last
    cdef int number, misfit
    cdef Cards cards
    while game.beds[first].under != NO_BED:
        first -= 1
    for number in range(max(first, 1), last + 1):
        misfit = highest(root.runs[column] if number == last else game.beds[number + 1].run)
        prepare_bed(scorer, number, misfit, number - first + 1, attempt)
        cards = game.beds[number].run
        while cards:
            scorer.column_of[lowest(cards)] = column
            scorer.height_of[lowest(cards)] = size(game.beds[game.beds[number].under].cards | cards)
            cards &= cards - 1


cdef inline void prepare_root(
    Scorer* scorer, const Game* game, const State* root, int attempt
) noexcept nogil:
    """Each attempt after 0 ranks the misfits differently."""
    cdef int column
    scorer.game = game
    scorer.blockers = 0
    scorer.most_moves_a_run = DECK_SIZE if game.rules.runs == SINGLE else 1
    for column in range(COLUMNS):
        prepare_column(scorer, root, column, attempt)


cdef inline void prepare_weights(Scorer* scorer, const Weights* weights) noexcept nogil:
    cdef int card, cells, columns
    memset(scorer, 0, sizeof(Scorer))
    scorer.weights = weights[0]
    for card in range(DECK_SIZE):
        scorer.base_cost[card + 1] = weights.base + weights.base_below_king * (KING - rank_of(card))
        scorer.cell_cost[card] = (
            (weights.cell_above_foundation + weights.cell_above_lowest) * rank_of(card)
            + weights.cell_king * (rank_of(card) == KING)
        )
    for columns in range(COLUMNS + 2):
        for cells in range(10):
            scorer.room[columns][cells] = (
                weights.room[5 * min(columns, 2) + min(cells, 4)]
                + weights.free_cell * cells
                + weights.empty_column * columns
            )
            scorer.pinch[columns][cells] = (
                weights.full_cells_with_work_left * max(4 - cells, 0)
                + weights.full_columns_with_work_left * max(2 - columns, 0)
            )


cdef inline void prepare_varied_weights(
    Scorer* scorer, const Weights* usual, int attempt
) noexcept nogil:
    """Each weight times 0.4 to 2.6, by chance. The price of room stays, and of crowds doubles."""
    cdef Weights varied = usual[0]
    cdef int* terms = <int*>&varied
    cdef int index, factor
    for index in range(<int>(sizeof(Weights) // sizeof(int))):
        factor = 10 + scramble(<uint64_t>attempt << 32 | index) % 17
        terms[index] = terms[index] * factor * factor // 256
    memcpy(varied.room, usual.room, sizeof(varied.room))
    varied.move_made, varied.crowding = usual.move_made, 2 * usual.crowding
    prepare_weights(scorer, &varied)
