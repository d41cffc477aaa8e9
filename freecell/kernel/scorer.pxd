# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Precomputes the parts of the score that stay the same for a whole search.

A *misfit* is a card that lies on one that it does not fit. It has not moved since the root, so the
cards beneath it, and its cost, are known in advance.
"""

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from freecell.kernel.cards cimport (
    DECK, DECK_SIZE, KING, Cards, highest, lowest, only, other_colour, rank_of, ranks_below, size,
)
from freecell.kernel.rules cimport ALL, ALTERNATE, SAFE, SINGLE, TWO_AHEAD, is_manual
from freecell.kernel.state cimport MAX_COLUMNS, NO_BED, Game, State, bed_of, holders_of
from freecell.kernel.terms cimport Weights

cdef enum:
    JITTER = 700  # The most that a restart randomly adds to or takes from a misfit's cost.


cdef struct BedScore:
    Cards cards
    Cards run
    Cards misfit  # The card that lies directly on the bed.
    Cards blocking  # Cards that, on this bed, would cover a card that has to go home before them.
    Cards must_move  # Cards that, on this bed, force a move that counts towards a win's length.
    int misfit_cost
    int cost  # The score of the bed's own cards.
    int min_moves  # A lower bound on the moves that the bed's own runs need.
    uint32_t region  # A hash of the misfit on this bed and all the misfits beneath it.
    uint32_t region_change  # What moving `misfit` away adds to that hash.
    int next_misfit_cost  # The placement cost of the bed's top run, if that run is a single card.


cdef struct Scorer:
    const Game* game
    Weights weights
    int max_moves_per_run  # 1, unless cards must move one at a time.
    BedScore beds[DECK_SIZE + 1]
    Cards blockers  # The misfits that block a card.
    int base_cost[DECK_SIZE + 1]  # Indexed by card + 1. Entry 0, for an empty column, is 0.
    int cell_cost[64]
    int room[MAX_COLUMNS + 2][10]  # Indexed by empty columns, then by free cells.
    int shortage[MAX_COLUMNS + 2][10]  # Indexed like `room`, and multiplied by the remaining moves.
    uint8_t column_of[64]  # Each buried card's column, which has not changed since the root.
    uint8_t height_of[64]


cdef inline int run_min_moves(const Scorer* scorer, const BedScore* bed, Cards run) noexcept nogil:
    """A lower bound on the moves that `run` needs because it lies on `bed`."""
    return min(size(run & bed.must_move), scorer.max_moves_per_run)


cdef inline int run_cost(const Scorer* scorer, const BedScore* bed, Cards run) noexcept nogil:
    return (
        scorer.weights.run_must_move * run_min_moves(scorer, bed, run)
        + scorer.weights.card_blocks_autoplay * size(run & bed.blocking)
    )


cdef inline int placement_cost(const Scorer* scorer, const BedScore* bed, Cards run) noexcept nogil:
    """The cost of the run's bottom card, either as a misfit on `bed` or as a column's base."""
    return bed.misfit_cost + scorer.base_cost[highest(run << 1 | 1) * (bed.cards == 0)]


cdef inline int misfit_cost(const Scorer* scorer, const BedScore* bed, int depth) noexcept nogil:
    """The cost of the misfit on `bed`, which is number `depth` from the bottom of its column."""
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
    """The cards that are higher than one of `cards` in the same suit."""
    cards <<= 4
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    return (cards | cards << 32) & DECK


cdef inline void find_blocking(const Game* game, BedScore* bed) noexcept nogil:
    """Fill in `bed.blocking` and `bed.must_move`, which depend on the autoplay policy."""
    cdef Cards by_suit = higher_in_suit(bed.cards)
    bed.blocking = by_suit
    if game.rules.build == ALTERNATE and game.rules.autoplay <= SAFE:
        bed.blocking |= other_colour(by_suit) & ~ranks_below(2)
    elif game.rules.build == ALTERNATE and game.rules.autoplay != ALL:
        bed.blocking |= other_colour(by_suit) << 4 & DECK
        if game.rules.autoplay == TWO_AHEAD:
            bed.blocking |= other_colour(other_colour(by_suit)) << 8 & DECK
    # Under a manual policy every win has the same moves home, so only the other moves count.
    bed.must_move = by_suit if is_manual(&game.rules) else bed.blocking


cdef inline uint32_t hash32(uint64_t value) noexcept nogil:
    value *= 0x9E3779B97F4A7C15ULL
    return ((value ^ value >> 32) * 0xD6E8FEB86659FD93ULL) >> 32


cdef inline void prepare_bed(
    Scorer* scorer, int number, int misfit, int depth, int attempt
) noexcept nogil:
    cdef const Game* game = scorer.game
    cdef BedScore* bed = &scorer.beds[number]
    cdef const BedScore* under = &scorer.beds[game.beds[number].under]
    cdef int noise = hash32(64ULL * attempt + number) % (2 * JITTER)
    bed.cards, bed.run, bed.misfit = game.beds[number].cards, game.beds[number].run, only(misfit)
    find_blocking(game, bed)
    bed.misfit_cost = misfit_cost(scorer, bed, depth) + (noise - JITTER if attempt else 0)
    bed.next_misfit_cost = placement_cost(scorer, under, bed.run) * (size(bed.run) == 1)
    bed.cost = (
        under.cost + placement_cost(scorer, under, bed.run) + run_cost(scorer, under, bed.run)
    )
    bed.min_moves = under.min_moves + run_min_moves(scorer, under, bed.run)
    bed.region_change = hash32(number)
    bed.region = under.region - bed.region_change
    scorer.blockers |= bed.misfit & bed.blocking


cdef inline void prepare_column(
    Scorer* scorer, const State* root, int column, int attempt
) noexcept nogil:
    """Prepare the beds of one column. They are numbered consecutively, from the bottom up."""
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
    """Prepare `scorer` for a search from `root`. Attempts after 0 add noise to misfits' costs."""
    cdef int column
    scorer.game = game
    scorer.blockers = 0
    scorer.max_moves_per_run = DECK_SIZE if game.rules.runs == SINGLE else 1
    for column in range(game.rules.columns):
        prepare_column(scorer, root, column, attempt)


cdef inline void prepare_weights(Scorer* scorer, const Weights* weights) noexcept nogil:
    """Reset `scorer`, and fill in the tables that depend only on the weights."""
    cdef int card, cells, columns
    memset(scorer, 0, sizeof(Scorer))
    scorer.weights = weights[0]
    for card in range(DECK_SIZE):
        scorer.base_cost[card + 1] = weights.base + weights.base_below_king * (KING - rank_of(card))
        scorer.cell_cost[card] = (
            (weights.cell_above_foundation + weights.cell_above_lowest) * rank_of(card)
            + weights.cell_king * (rank_of(card) == KING)
        )
    for columns in range(MAX_COLUMNS + 2):
        for cells in range(10):
            scorer.room[columns][cells] = (
                weights.room[5 * min(columns, 2) + min(cells, 4)]
                + weights.free_cell * cells
                + weights.empty_column * columns
            )
            scorer.shortage[columns][cells] = (
                weights.full_cells_with_moves_left * max(4 - cells, 0)
                + weights.full_columns_with_moves_left * max(2 - columns, 0)
            )


cdef inline void prepare_varied_weights(
    Scorer* scorer, const Weights* usual, int attempt
) noexcept nogil:
    """Prepare `scorer` for a restart, with each weight scaled by a random factor of 0.4 to 2.6.

    `room` and `move_made` keep their usual weights, and the penalty for revisiting a region
    doubles. The factors depend only on `attempt`, so a search is repeatable.
    """
    cdef Weights varied = usual[0]
    cdef int* terms = <int*>&varied
    cdef int index, factor
    for index in range(<int>(sizeof(Weights) // sizeof(int))):
        factor = 10 + hash32(<uint64_t>attempt << 32 | index) % 17
        terms[index] = terms[index] * factor * factor // 256
    memcpy(varied.room, usual.room, sizeof(varied.room))
    varied.move_made, varied.revisit_penalty = usual.move_made, 2 * usual.revisit_penalty
    prepare_weights(scorer, &varied)
