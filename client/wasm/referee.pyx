# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The JavaScript interface of the referee, built as WebAssembly.

The JavaScript package has no copy of the rules, and asks these functions instead.
"""

from libc.stdint cimport uint64_t

from freecell.referee.piles cimport (
    Board, PlayingCard, Rules, add_card, all_are_home, autoplay_takes, clear, deal_cards,
    decode_card, find_column, play_step, run_autoplay, run_limit,
)

cdef Rules rules
cdef Board board


cdef public void begin() noexcept nogil:
    clear(&board)


cdef public void put_rule(int index, int value) noexcept nogil:
    """Set the field number `index` of the rules."""
    (<int*>&rules)[index] = value


cdef public void put_card(int pile, int card) noexcept nogil:
    """Add a card to the cells (pile 0) or to a column (piles 1 and up)."""
    add_card(&board.piles[pile], decode_card(card))


cdef public void put_home(int suit, int rank) noexcept nogil:
    board.home[suit] = rank


cdef public void deal(double number) noexcept nogil:
    deal_cards(&board, &rules, <uint64_t>number)


cdef public int pile_height(int pile) noexcept nogil:
    return board.piles[pile].count


cdef public int card_at(int pile, int depth) noexcept nogil:
    cdef PlayingCard card = board.piles[pile].cards[depth]
    return 4 * (card.rank - 1) + card.suit


cdef public int play(int card, int onto) noexcept nogil:
    """Play one step without autoplay. Returns its `MoveError`, which is 0 for a legal step."""
    return play_step(&board, &rules, card, onto)


cdef public void settle() noexcept nogil:
    """Run autoplay."""
    run_autoplay(&board, &rules)


cdef public bint is_won() noexcept nogil:
    return all_are_home(&board)


cdef public bint is_due_home(int card) noexcept nogil:
    """Whether the game's autoplay would send `card` home if it were uncovered."""
    return autoplay_takes(&rules, board.home, decode_card(card))


cdef public int longest_run(int onto) noexcept nogil:
    """The most cards that one move could carry onto the card or empty column `onto`."""
    return run_limit(&board, &rules, find_column(&board, &rules, onto))
