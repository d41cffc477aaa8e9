# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Cards as numbers, and sets of cards as the bits of one 64-bit word.

A card's number is 4 × rank + suit. Ranks count from 0 (the ace), and the suits are clubs, diamonds,
hearts and spades. Adding 4 to a card, or shifting a set left by 4, gives the next rank.
"""

from libc.stdint cimport uint64_t

ctypedef uint64_t Cards

cdef extern from * nogil:
    int lowest "__builtin_ctzll" (uint64_t)
    int leading_zeros "__builtin_clzll" (uint64_t)
    int size "__builtin_popcountll" (uint64_t)
    void prefetch "__builtin_prefetch" (const void*)

    const Cards DECK "0xFFFFFFFFFFFFFULL"
    const Cards CLUBS "0x1111111111111ULL"
    const Cards BLACK "0x9999999999999ULL"
    const Cards RED "0x6666666666666ULL"
    const Cards KINGS "0xF000000000000ULL"

cdef enum:
    DECK_SIZE = 52
    KING = 12
    NO_CARD = 63


cdef inline Cards only(int card) noexcept nogil:
    """The set that holds only `card`."""
    return 1ULL << card


cdef inline int highest(Cards cards) noexcept nogil:
    """The highest-numbered card of a set that is not empty."""
    return 63 - leading_zeros(cards)


cdef inline Cards lowest_only(Cards cards) noexcept nogil:
    """The set that holds only the lowest of `cards`. Of a run, that is the top card."""
    return cards & (0 - cards)


cdef inline int rank_of(int card) noexcept nogil:
    return card >> 2


cdef inline int suit_of(int card) noexcept nogil:
    return card & 3


cdef inline Cards ranks_below(int rank) noexcept nogil:
    """The set of all cards whose rank is below `rank`."""
    return (1ULL << (4 * min(rank, 15))) - 1


cdef inline Cards up_to(int card) noexcept nogil:
    """The set of all cards numbered up to and including `card`."""
    return (2ULL << card) - 1


cdef inline Cards twins_of(Cards cards) noexcept nogil:
    """The cards that have the same rank and colour as one of `cards`, and the other suit."""
    cdef Cards black = cards & BLACK, red = cards & RED
    return (black << 3 | black >> 3) & BLACK | (red << 1 | red >> 1) & RED


cdef inline Cards other_colour(Cards cards) noexcept nogil:
    """The cards that have the same rank as one of `cards` and the opposite colour."""
    cdef Cards black = (cards | cards >> 3) & CLUBS
    cdef Cards red = (cards >> 1 | cards >> 2) & CLUBS
    return black * 6 | red * 9
