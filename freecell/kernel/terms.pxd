# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The terms of a position's score. Lower is better; `weights/` holds their values.

A *misfit* lies on a card that it does not fit, and a card's *holders* are those that it fits.
A card *blocks* a lower one beneath it. A run is *settled* if it blocks nothing.
"""

cdef struct Weights:
    # Each misfit.
    int misfit
    int misfit_rank
    int misfit_over_holder
    int misfit_over_both_holders
    int misfit_over_own_suit
    int misfit_blocks
    int misfit_blocks_by_ranks
    int misfit_blocks_cards
    int misfit_king

    # Each column.
    int base
    int base_below_king
    int one_misfit
    int two_misfits
    int three_misfits
    int run_must_move
    int card_blocks_autoplay

    # The foundations, and each card on top of one that they need next or soon.
    int not_home
    int lowest_foundation
    int highest_foundation
    int covers_needed
    int covers_lowest_needed
    int covers_second_needed

    # Each card in a cell.
    int cell_above_foundation
    int cell_above_lowest
    int cell_king

    # Room to move: by 0, 1 or more empty columns, then by 0 to 4 or more free cells.
    int room[15]
    int free_cell
    int empty_column
    int full_cells_with_work_left
    int full_columns_with_work_left

    # Who could move now or next, and who has nowhere to go.
    int cell_fits
    int cell_holders_buried
    int misfit_fits
    int blocker_fits_settled
    int next_run_fits
    int blocker_holders_gone
    int needed_is_free

    # A move, when it is weighed before it is made.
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

    # The search itself.
    int move_made  # Best-first search only.
    int crowding
