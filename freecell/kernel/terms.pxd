# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The terms of a position's score. A lower score is better, and `weights/` holds the values.

A *misfit* is a card that lies on a card that it does not fit. A card's *holders* are the cards that
it fits on. A card *blocks* a lower card beneath it, and a run is *settled* if it blocks nothing. A
column's *base* is its bottom card.
"""

cdef struct Weights:
    # For each misfit.
    int misfit
    int misfit_rank
    int misfit_over_holder
    int misfit_over_both_holders
    int misfit_over_own_suit
    int misfit_blocks
    int misfit_blocks_by_ranks
    int misfit_blocks_cards
    int misfit_king

    # For each column.
    int base
    int base_below_king
    int one_misfit
    int two_misfits
    int three_misfits
    int run_must_move
    int card_blocks_autoplay

    # For the foundations, and for each card that covers one that they need next or second.
    int not_home
    int lowest_foundation
    int highest_foundation
    int covers_needed
    int covers_lowest_needed
    int covers_second_needed

    # For each card in a cell.
    int cell_above_foundation
    int cell_above_lowest
    int cell_king

    # For the room to move. `room` is indexed by the empty columns (0, 1, 2 or more) and then by the
    # free cells (0 to 4 or more). "Moves left" is the lower bound on the remaining moves.
    int room[15]
    int free_cell
    int empty_column
    int full_cells_with_moves_left
    int full_columns_with_moves_left

    # For the cards that can move now or next, and those that have nowhere to go.
    int cell_fits
    int cell_holders_buried
    int misfit_fits
    int blocker_fits_settled
    int next_run_fits
    int blocker_holders_gone
    int needed_is_free

    # For a move that is scored before it is played.
    int splits_run
    int uncovers_fitting
    int uncovers_holder
    int uncovers_harmless
    int leaves_cell
    int lands_on_holder
    int lands_settled
    int offers_holder
    int goes_home
    int raises_lowest
    int raises_last_lowest
    int next_is_in_cell
    int next_is_on_top

    # For the search's own progress.
    int move_made  # For each move from the root, in best-first search only.
    int revisit_penalty  # For earlier visits to the same region: see visit_counts.pxd.
