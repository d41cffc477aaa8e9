# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""The rules of the game on plain piles of cards, checked the way that a player would.

A card's code is 4 × (rank − 1) + suit.
"""

from libc.stdint cimport uint8_t, uint32_t, uint64_t

cdef enum:
    CLUBS, DIAMONDS, HEARTS, SPADES

cdef enum:
    MAX_COLUMNS = 10
    IN_CELLS = 0  # The pile that holds all the cards in cells. The columns are piles 1 and up.

cdef enum:  # The targets of a step that are not cards.
    TO_CELL = 61
    TO_FOUNDATION = 62
    TO_EMPTY_COLUMN = 63

cdef enum Autoplay:
    OFF, ACES, ACES_AND_TWOS, SAFE, TWO_AHEAD, SAFE_OR_TWO_AHEAD, ALL

cdef enum Runs:
    STANDARD, LINEAR, ADDITIVE, CELLS, SINGLE, UNLIMITED

cdef enum Build:
    ALTERNATE, SUIT

cdef enum EmptyColumns:
    ANY, KINGS

cdef enum MoveError:  # If a step breaks several rules, the first in this list is reported.
    NO_ERROR, TAKE_BACK_NOT_ALLOWED, BAD_TAKE_BACK, BROKEN_RUN, MORE_THAN_ONE, NO_SUCH_TARGET,
    NOT_NEXT, NOT_A_KING, NOT_ONE_LOWER, OTHER_SUIT, SAME_COLOUR, RUN_TOO_LONG

cdef struct Rules:  # The options of the library's `Rules`, in the same order.
    int cells
    bint take_back
    Autoplay autoplay
    Runs runs
    int columns
    Build build
    EmptyColumns empty_columns
    int dealt_to_cells
    bint autoplay_at_start

cdef struct PlayingCard:
    uint8_t rank  # From 1 (the ace) to 13.
    uint8_t suit

cdef struct Pile:
    int count
    PlayingCard cards[52]

cdef struct Board:
    Pile piles[1 + MAX_COLUMNS]
    int home[4]  # The number of cards on each foundation.


cdef inline PlayingCard decode_card(int code) noexcept nogil:
    return PlayingCard(code // 4 + 1, code % 4)


cdef inline bint is_red(PlayingCard card) noexcept nogil:
    return card.suit == DIAMONDS or card.suit == HEARTS


cdef inline bint is_same(PlayingCard one, PlayingCard other) noexcept nogil:
    return (one.rank == other.rank) & (one.suit == other.suit)


cdef inline void add_card(Pile* pile, PlayingCard card) noexcept nogil:
    pile.cards[pile.count] = card
    pile.count += 1


cdef inline void remove_card(Pile* pile, int at) noexcept nogil:
    """Remove a column's last card, or any card in a cell. The last card fills the gap."""
    pile.count -= 1
    pile.cards[at] = pile.cards[pile.count]


cdef inline void clear(Board* board) noexcept nogil:
    cdef int index
    for index in range(1 + MAX_COLUMNS):
        board.piles[index].count = 0
    for index in range(4):
        board.home[index] = 0


cdef inline void deal_cards(Board* board, const Rules* rules, uint64_t number) noexcept nogil:
    """Deal the cards of the Microsoft deal `number`, with the usual extension beyond 2^31."""
    cdef int deck[52]
    cdef int column = 1
    cdef uint32_t seed = <uint32_t>number, drawn, left
    clear(board)
    for left in range(52):
        deck[left] = left
    for left in range(52, 0, -1):
        seed = 214013U * seed + 2531011U
        if number < 1ULL << 31:
            drawn = (seed >> 16 & 0x7FFF) % left
        else:
            drawn = (seed >> 16 | 0x8000 if number < 1ULL << 32 else (seed >> 16) + 1) % left
        add_card(
            &board.piles[column if <int>left > rules.dealt_to_cells else IN_CELLS],
            decode_card(deck[drawn]),
        )
        column = column + 1 if column < rules.columns else 1
        deck[drawn] = deck[left - 1]


cdef inline MoveError check_on_card(
    const Rules* rules, PlayingCard card, PlayingCard under
) noexcept nogil:
    """Check that `card` fits on the card `under`."""
    if card.rank + 1 != under.rank:
        return NOT_ONE_LOWER
    if rules.build == SUIT:
        return NO_ERROR if card.suit == under.suit else OTHER_SUIT
    return SAME_COLOUR if is_red(card) == is_red(under) else NO_ERROR


cdef inline bint autoplay_takes(
    const Rules* rules, const int* home, PlayingCard card
) noexcept nogil:
    """Whether autoplay would send `card` home if it were uncovered."""
    if card.rank != home[card.suit] + 1:
        return False
    if rules.autoplay <= ACES_AND_TWOS:
        return card.rank <= rules.autoplay
    if rules.build == SUIT or rules.autoplay == ALL:
        return True
    cdef int twin = home[3 - card.suit]
    cdef int other = (
        min(home[CLUBS], home[SPADES]) if is_red(card) else min(home[DIAMONDS], home[HEARTS])
    )
    if rules.autoplay != TWO_AHEAD and (card.rank <= 2 or other >= card.rank - 1):
        return True
    return rules.autoplay != SAFE and other >= card.rank - 2 and twin >= card.rank - 3


cdef inline void run_autoplay(Board* board, const Rules* rules) noexcept nogil:
    cdef bint moved_any = rules.autoplay != OFF
    cdef Pile* pile
    cdef int index, at
    while moved_any:
        moved_any = False
        for index in range(1 + rules.columns):
            pile = &board.piles[index]
            at = pile.count - 1
            while at >= 0:
                if autoplay_takes(rules, board.home, pile.cards[at]):
                    board.home[pile.cards[at].suit] += 1
                    remove_card(pile, at)
                    moved_any = True
                elif index != IN_CELLS:
                    break
                at -= 1


cdef inline int run_limit(const Board* board, const Rules* rules, Pile* target) noexcept nogil:
    """The most cards that one move may carry to the column `target`."""
    cdef int index, empty = 0, free = rules.cells - board.piles[IN_CELLS].count
    if rules.empty_columns == ANY:
        for index in range(1, 1 + rules.columns):
            empty += board.piles[index].count == 0 and &board.piles[index] != target
    if rules.runs == STANDARD:
        return (free + 1) << empty
    if rules.runs == LINEAR:
        return (free + 1) * (empty + 1)
    if rules.runs == ADDITIVE:
        return free + empty + 1
    if rules.runs == CELLS:
        return free + 1
    return 1 if rules.runs == SINGLE else 52


cdef inline Pile* find_column(Board* board, const Rules* rules, int onto) noexcept nogil:
    """The column whose top card is `onto`, or the first empty one for `TO_EMPTY_COLUMN`.

    Returns NULL if there is no such column.
    """
    cdef Pile* pile
    cdef int index
    for index in range(1, 1 + rules.columns):
        pile = &board.piles[index]
        if pile.count == 0 and onto == TO_EMPTY_COLUMN:
            return pile
        if pile.count and onto < 52 and is_same(pile.cards[pile.count - 1], decode_card(onto)):
            return pile
    return NULL


cdef inline MoveError check_on_column(
    const Rules* rules, PlayingCard card, const Pile* column
) noexcept nogil:
    """Check that `card` may be placed on `column`, which is NULL if there is no such column."""
    if column == NULL:
        return NO_SUCH_TARGET
    if column.count:
        return check_on_card(rules, card, column.cards[column.count - 1])
    return NOT_A_KING if rules.empty_columns == KINGS and card.rank != 13 else NO_ERROR


cdef inline MoveError move_from(
    Board* board, const Rules* rules, Pile* source, int at, int onto
) noexcept nogil:
    """Play the card at index `at` of `source`, together with any cards that lie on it."""
    cdef PlayingCard card = source.cards[at]
    cdef bint from_cell = source == &board.piles[IN_CELLS]
    cdef int index, count = 1 if from_cell else source.count - at
    cdef Pile* target
    cdef MoveError error
    for index in range(at + 1, at + count):
        if check_on_card(rules, source.cards[index], source.cards[index - 1]):
            return BROKEN_RUN
    if count > 1 and onto in (TO_FOUNDATION, TO_CELL):
        return MORE_THAN_ONE
    if onto == TO_FOUNDATION:
        if card.rank != board.home[card.suit] + 1:
            return NOT_NEXT
        board.home[card.suit] += 1
    elif onto == TO_CELL:
        if board.piles[IN_CELLS].count == rules.cells:
            return NO_SUCH_TARGET
        remove_card(source, at)
        add_card(&board.piles[IN_CELLS], card)
        return NO_ERROR
    else:
        target = find_column(board, rules, onto)
        error = NO_SUCH_TARGET if target == source else check_on_column(rules, card, target)
        if error:
            return error
        if count > 1 and count > run_limit(board, rules, target):
            return RUN_TOO_LONG
        for index in range(at, at + count):
            add_card(target, source.cards[index])
    for index in range(at + count - 1, at - 1, -1):
        remove_card(source, index)
    return NO_ERROR


cdef inline MoveError take_back(
    Board* board, const Rules* rules, PlayingCard card, int onto
) noexcept nogil:
    """Move `card` from its foundation to a column."""
    cdef Pile* target = find_column(board, rules, onto)
    if not rules.take_back:
        return TAKE_BACK_NOT_ALLOWED
    if card.rank != board.home[card.suit] or onto in (TO_FOUNDATION, TO_CELL):
        return BAD_TAKE_BACK
    cdef MoveError error = check_on_column(rules, card, target)
    if not error:
        board.home[card.suit] -= 1
        add_card(target, card)
    return error


cdef inline MoveError play_step(
    Board* board, const Rules* rules, int code, int onto
) noexcept nogil:
    """Play one step without autoplay. An illegal step leaves the board unchanged."""
    cdef PlayingCard card = decode_card(code)
    cdef Pile* pile
    cdef int depth, index
    if card.rank <= board.home[card.suit]:
        return take_back(board, rules, card, onto)
    for depth in range(1, 14):  # Look from the top down: the card is nearly always near the top.
        for index in range(1 + rules.columns):
            pile = &board.piles[index]
            if depth <= pile.count and is_same(pile.cards[pile.count - depth], card):
                return move_from(board, rules, pile, pile.count - depth, onto)
    return BROKEN_RUN


cdef inline int play_steps(
    Board* board, const Rules* rules, const uint8_t* steps, int count
) noexcept nogil:
    """Play steps with autoplay until one is illegal, and return how many were played.

    Each step is two bytes: the card and where it goes.
    """
    cdef int played
    if rules.autoplay_at_start:
        run_autoplay(board, rules)
    for played in range(count):
        if play_step(board, rules, steps[2 * played], steps[2 * played + 1]) != NO_ERROR:
            return played
        run_autoplay(board, rules)
    return count


cdef inline bint all_are_home(const Board* board) noexcept nogil:
    return board.home[0] == board.home[1] == board.home[2] == board.home[3] == 13
