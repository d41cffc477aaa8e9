# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The terms of a position's score. Lower is better; `freecell/weights` holds their values.

A *misfit* lies on a card that it does not fit. A card *blocks* a lower one beneath it.
"""

cdef struct Weights:
    # Each misfit.
    int misfit
    int misfit_rank
    int misfit_over_holder
    int misfit_over_both_holders
    int misfit_over_fitter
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

    # Each run, by what it blocks.
    int run_blocks_suit
    int run_blocks_autoplay
    int card_blocks_suit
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

    # Room to move: by empty columns, then free cells.
    int room[15]
    int free_cell
    int empty_column
    int full_cells_with_work_left
    int full_columns_with_work_left

    # Chances: who could move now, and who has nowhere to go.
    int cell_fits
    int cell_fits_settled
    int cell_holders_buried
    int head_fits
    int head_fits_settled
    int next_head_fits
    int blocker_holder_settled
    int blocker_holders_gone
    int needed_is_free

    # The move that is weighed before it is made.
    int uncovers_needed
    int uncovers_for_cell
    int uncovers_for_head
    int uncovers_fitting
    int buries_holder
    int splits_run
    int lands_settled
    int leaves_cell
    int goes_to_holder
    int sends_home

    # Best-first search only.
    int move_made
    int crowding
