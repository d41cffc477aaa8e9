# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The rules, written as a player would check them. A card's code is 4 × (rank − 1) + suit."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

cdef enum:
    CLUBS, DIAMONDS, HEARTS, SPADES

cdef enum:  # Where a step leads, if not onto a card.
    A_CELL = 61
    ITS_FOUNDATION = 62
    AN_EMPTY_COLUMN = 63

cdef enum Autoplay:
    NEVER, ONLY_ACES, UP_TO_TWOS, IF_SAFE, IF_TWO_AHEAD, IF_EITHER, ALWAYS

cdef enum Runs:
    DOUBLING, MULTIPLYING, ADDING, BY_CELLS, ONE_CARD, ANY_RUN

cdef enum Foul:  # Of several in one step, the first here is called.
    NO_FOUL, NO_TAKING_BACK, TAKEN_BACK_AMISS, BROKEN_RUN, MORE_THAN_ONE, NO_SUCH_ROOM, NOT_NEXT,
    NOT_A_KING, NOT_ONE_LOWER, OTHER_SUIT, SAME_COLOUR, TOO_MANY

cdef struct House:
    int cells
    int dealt_to_cells
    bint by_suit
    bint kings_only
    bint take_back
    Autoplay autoplay
    Runs runs

cdef struct PlayingCard:
    uint8_t rank  # From 1.
    uint8_t suit

cdef struct Pile:
    int count
    PlayingCard cards[52]

cdef struct Baize:
    Pile piles[9]  # The columns, and then the cards in the cells.
    int home[4]


cdef inline PlayingCard card_coded(int code) noexcept nogil:
    return PlayingCard(code // 4 + 1, code % 4)


cdef inline bint is_red(PlayingCard card) noexcept nogil:
    return card.suit == DIAMONDS or card.suit == HEARTS


cdef inline bint is_same(PlayingCard one, PlayingCard other) noexcept nogil:
    return (one.rank == other.rank) & (one.suit == other.suit)


cdef inline void put(Pile* pile, PlayingCard card) noexcept nogil:
    pile.cards[pile.count] = card
    pile.count += 1


cdef inline void take_out(Pile* pile, int at) noexcept nogil:
    """For a column's last card, or any card in a cell."""
    pile.count -= 1
    pile.cards[at] = pile.cards[pile.count]


cdef inline void clear(Baize* baize) noexcept nogil:
    cdef int index
    for index in range(9):
        baize.piles[index].count = 0
    for index in range(4):
        baize.home[index] = 0


cdef inline void deal_out(Baize* baize, const House* house, uint64_t number) noexcept nogil:
    cdef int deck[52]
    cdef uint32_t seed = <uint32_t>number, drawn, left
    clear(baize)
    for left in range(52):
        deck[left] = left
    for left in range(52, 0, -1):
        seed = 214013U * seed + 2531011U
        if number < 1ULL << 31:
            drawn = (seed >> 16 & 0x7FFF) % left
        else:
            drawn = (seed >> 16 | 0x8000 if number < 1ULL << 32 else (seed >> 16) + 1) % left
        put(
            &baize.piles[(52 - left) % 8 if <int>left > house.dealt_to_cells else 8],
            card_coded(deck[drawn]),
        )
        deck[drawn] = deck[left - 1]


cdef inline Foul lay_on(const House* house, PlayingCard card, PlayingCard under) noexcept nogil:
    if card.rank + 1 != under.rank:
        return NOT_ONE_LOWER
    if house.by_suit:
        return NO_FOUL if card.suit == under.suit else OTHER_SUIT
    return SAME_COLOUR if is_red(card) == is_red(under) else NO_FOUL


cdef inline bint leaves_by_itself(
    const House* house, const int* home, PlayingCard card
) noexcept nogil:
    if card.rank != home[card.suit] + 1:
        return False
    if house.autoplay <= UP_TO_TWOS:
        return card.rank <= house.autoplay
    if house.by_suit or house.autoplay == ALWAYS:
        return True
    cdef int twin = home[3 - card.suit]
    cdef int other = (
        min(home[CLUBS], home[SPADES]) if is_red(card) else min(home[DIAMONDS], home[HEARTS])
    )
    if house.autoplay != IF_TWO_AHEAD and (card.rank <= 2 or other >= card.rank - 1):
        return True
    return house.autoplay != IF_SAFE and other >= card.rank - 2 and twin >= card.rank - 3


cdef inline void let_autoplay_run(Baize* baize, const House* house) noexcept nogil:
    cdef bint again = house.autoplay != NEVER
    cdef Pile* pile
    cdef int index, at
    while again:
        again = False
        for index in range(9):
            pile = &baize.piles[index]
            at = pile.count - 1
            while at >= 0:
                if leaves_by_itself(house, baize.home, pile.cards[at]):
                    baize.home[pile.cards[at].suit] += 1
                    take_out(pile, at)
                    again = True
                elif index < 8:
                    break
                at -= 1


cdef inline int most_cards(const Baize* baize, const House* house, Pile* target) noexcept nogil:
    cdef int index, empty = 0, free = house.cells - baize.piles[8].count
    for index in range(0 if house.kings_only else 8):
        empty += baize.piles[index].count == 0 and &baize.piles[index] != target
    if house.runs == DOUBLING:
        return (free + 1) << empty
    if house.runs == MULTIPLYING:
        return (free + 1) * (empty + 1)
    if house.runs == ADDING:
        return free + empty + 1
    if house.runs == BY_CELLS:
        return free + 1
    return 1 if house.runs == ONE_CARD else 52


cdef inline Pile* column_named(Baize* baize, int onto) noexcept nogil:
    cdef Pile* pile
    cdef int index
    for index in range(8):
        pile = &baize.piles[index]
        if pile.count == 0 and onto == AN_EMPTY_COLUMN:
            return pile
        if pile.count and onto < 52 and is_same(pile.cards[pile.count - 1], card_coded(onto)):
            return pile
    return NULL


cdef inline Foul lay_in(const House* house, PlayingCard card, const Pile* column) noexcept nogil:
    if column == NULL:
        return NO_SUCH_ROOM
    if column.count:
        return lay_on(house, card, column.cards[column.count - 1])
    return NOT_A_KING if house.kings_only and card.rank != 13 else NO_FOUL


cdef inline Foul move_from(
    Baize* baize, const House* house, Pile* source, int at, int onto
) noexcept nogil:
    cdef PlayingCard card = source.cards[at]
    cdef bint from_cell = source == &baize.piles[8]
    cdef int index, count = 1 if from_cell else source.count - at
    cdef Pile* target
    cdef Foul foul
    for index in range(at + 1, at + count):
        if lay_on(house, source.cards[index], source.cards[index - 1]):
            return BROKEN_RUN
    if count > 1 and onto in (ITS_FOUNDATION, A_CELL):
        return MORE_THAN_ONE
    if onto == ITS_FOUNDATION:
        if card.rank != baize.home[card.suit] + 1:
            return NOT_NEXT
        baize.home[card.suit] += 1
    elif onto == A_CELL:
        if baize.piles[8].count == house.cells:
            return NO_SUCH_ROOM
        take_out(source, at)
        put(&baize.piles[8], card)
        return NO_FOUL
    else:
        target = column_named(baize, onto)
        foul = NO_SUCH_ROOM if target == source else lay_in(house, card, target)
        if foul:
            return foul
        if count > 1 and count > most_cards(baize, house, target):
            return TOO_MANY
        for index in range(at, at + count):
            put(target, source.cards[index])
    for index in range(at + count - 1, at - 1, -1):
        take_out(source, index)
    return NO_FOUL


cdef inline Foul take_back(
    Baize* baize, const House* house, PlayingCard card, int onto
) noexcept nogil:
    cdef Pile* target = column_named(baize, onto)
    if not house.take_back:
        return NO_TAKING_BACK
    if card.rank != baize.home[card.suit] or onto in (ITS_FOUNDATION, A_CELL):
        return TAKEN_BACK_AMISS
    cdef Foul foul = lay_in(house, card, target)
    if not foul:
        baize.home[card.suit] -= 1
        put(target, card)
    return foul


cdef inline Foul play_step(Baize* baize, const House* house, int code, int onto) noexcept nogil:
    """A foul moves nothing."""
    cdef PlayingCard card = card_coded(code)
    cdef Pile* pile
    cdef int depth, index
    if card.rank <= baize.home[card.suit]:
        return take_back(baize, house, card, onto)
    for depth in range(1, 14):  # From the top down, where it nearly always is.
        for index in range(9):
            pile = &baize.piles[index]
            if depth <= pile.count and is_same(pile.cards[pile.count - depth], card):
                return move_from(baize, house, pile, pile.count - depth, onto)
    return BROKEN_RUN


cdef inline int play_steps(
    Baize* baize, const House* house, const uint8_t* steps, int count
) noexcept nogil:
    """How many are legal. Each is two bytes: the card, and where it goes."""
    cdef int played
    let_autoplay_run(baize, house)
    for played in range(count):
        if play_step(baize, house, steps[2 * played], steps[2 * played + 1]) != NO_FOUL:
            return played
        let_autoplay_run(baize, house)
    return count


cdef inline bint all_are_home(const Baize* baize) noexcept nogil:
    return baize.home[0] == baize.home[1] == baize.home[2] == baize.home[3] == 13
