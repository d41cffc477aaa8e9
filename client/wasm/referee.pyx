# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The boundary between JavaScript and the referee, which is all that it knows of the rules."""

from libc.stdint cimport uint64_t

from freecell.referee.piles cimport (
    IF_SAFE, Autoplay, Baize, House, PlayingCard, Runs, all_are_home, card_coded, clear,
    column_named, deal_out, leaves_by_itself, let_autoplay_run, most_cards, play_step, put,
)

cdef House house
cdef Baize baize


cdef public void begin(
    int cells, int dealt_to_cells, bint by_suit, bint kings_only, bint take_back, int autoplay,
    int runs,
) noexcept nogil:
    (&house)[0] = House(
        cells, dealt_to_cells, by_suit, kings_only, take_back, <Autoplay>autoplay, <Runs>runs
    )
    clear(&baize)


cdef public void put_card(int pile, int card) noexcept nogil:
    put(&baize.piles[pile], card_coded(card))


cdef public void put_home(int suit, int rank) noexcept nogil:
    baize.home[suit] = rank


cdef public void deal(double number) noexcept nogil:
    deal_out(&baize, &house, <uint64_t>number)


cdef public int pile_height(int pile) noexcept nogil:
    return baize.piles[pile].count


cdef public int card_at(int pile, int depth) noexcept nogil:
    cdef PlayingCard card = baize.piles[pile].cards[depth]
    return 4 * (card.rank - 1) + card.suit


cdef public int play(int card, int onto) noexcept nogil:
    """Gives the `Foul`."""
    return play_step(&baize, &house, card, onto)


cdef public void settle() noexcept nogil:
    let_autoplay_run(&baize, &house)


cdef public bint is_won() noexcept nogil:
    return all_are_home(&baize)


cdef public bint is_due_home(int card) noexcept nogil:
    return leaves_by_itself(&house, baize.home, card_coded(card))


cdef public bint is_harmless(int card) noexcept nogil:
    cdef House careful = house
    careful.autoplay = IF_SAFE
    return leaves_by_itself(&careful, baize.home, card_coded(card))


cdef public int longest_run(int onto) noexcept nogil:
    return most_cards(&baize, &house, column_named(&baize, onto))
